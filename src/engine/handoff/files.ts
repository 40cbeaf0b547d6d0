// Saves a handoff that the user has seen.
import { join } from "node:path";
import { causeOf, inputError } from "../../core/errors";
import type { Handoff } from "../../core/handoff/handoff";
import { bytesOf, entryAt } from "../platform/disk";
import { type FileWrite, writeFiles } from "../platform/write";
import { redoOnConflict } from "../platform/write-conflict";
import { underFreeNames } from "./names";

/** Writes all of it or nothing, overwrites no file and follows no link. Returns it with the names that it got. */
export function writeHandoff(handoff: Handoff): Handoff {
  try {
    return redoOnConflict(() => {
      const named = underFreeNames(handoff);
      writeFiles(writesOf(named).map((write) => ({ ...write, noFollow: true })));
      return named;
    });
  } catch (error) {
    const { path = handoff.folder } = error as NodeJS.ErrnoException;
    throw inputError(`Cannot write the handoff in ${path}: ${causeOf(error)}`);
  }
}

function writesOf({ folder, ignored, checkpoint, plan, indexLine }: Handoff): FileWrite[] {
  const index = join(folder, "MEMORY.md");
  for (const path of [folder, index])
    if (entryAt(path)?.isSymbolicLink()) throw inputError(`${path} is a symbolic link`);
  return [
    ...(ignored ? keptOutOfGit(folder) : []),
    ...(plan?.text === undefined ? [] : [newFile(plan.path, plan.text)]),
    newFile(checkpoint.path, checkpoint.text),
    withLineAdded(index, indexLine),
  ];
}

/** A .gitignore that says anything is the user's choice. An empty one is what a full disk left. */
function keptOutOfGit(folder: string): FileWrite[] {
  const path = join(folder, ".gitignore");
  const entry = entryAt(path);
  if (entry && (entry.size || !entry.isFile())) return [];
  return [{ path, content: "*\n", expected: entry ? Buffer.alloc(0) : null }];
}

const newFile = (path: string, content: string): FileWrite => ({ path, content, expected: null });

function withLineAdded(path: string, line: string): FileWrite {
  const expected = bytesOf(path);
  const before = expected ?? Buffer.alloc(0);
  if (before.includes(0)) throw inputError(`${path} is not UTF-8, so a line cannot be added to it`);
  const newline = before.includes("\r\n") ? "\r\n" : "\n";
  const added = `${before.length && before.at(-1) !== 10 ? newline : ""}${line}${newline}`;
  return { path, content: Buffer.concat([before, Buffer.from(added)]), expected };
}
