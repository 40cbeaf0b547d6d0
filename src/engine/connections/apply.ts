// Changes an agent's files, all or none, while the agent may be writing them too.
import type { Link } from "../../agents/kit/link";
import { causeOf, inputError, isInputError } from "../../core/errors";
import type { Machine } from "../machine/machine";
import { pause } from "../platform/disk";
import { type FileWrite, writeFiles } from "../platform/write";
import { redoOnConflict } from "../platform/write-conflict";
import { whileLocked } from "./agent-lock";
import { type ChangeSet, type Direction, type FileChange, planOf, receiptPath } from "./changes";
import { launcherWrites } from "./launcher";

const MOST_ROUNDS = 10;
const LONGEST_SETTLING_MS = 500;

export function applyChanges(machine: Machine, link: Link, direction: Direction): ChangeSet {
  const made = new Map<string, FileChange>();
  // An agent that read a file before the change and ignores the lock writes the old content back.
  // So each round is followed by another, until one finds nothing left to do.
  for (let round = 1; ; round++) {
    const startedAt = performance.now();
    const { changes, clashes } = writeRound(machine, link, direction, [...made.keys()]);
    if (!changes[0]) {
      if (direction === "disconnect") for (const file of made.keys()) removeReceipt(machine, file);
      return { changes: [...made.values()], clashes };
    }
    if (round === MOST_ROUNDS)
      throw inputError(`Another program keeps undoing the change to ${changes[0].file}. Close it and try again`);
    for (const change of changes) made.set(change.file, change);
    // The agent needs about as long for a rewrite as Leeway did.
    pause(Math.min(performance.now() - startedAt, LONGEST_SETTLING_MS));
  }
}

function writeRound(machine: Machine, link: Link, direction: Direction, changedSoFar: string[]): ChangeSet {
  const attempt = (): ChangeSet => {
    const { changes, clashes } = planOf(machine, link, direction);
    writeFiles([
      ...(direction === "connect" ? ownWrites(machine, changes) : []),
      ...changes.map(({ file, text, before }) => ({ path: file, content: text ?? null, expected: before })),
    ]);
    return { changes, clashes };
  };
  try {
    return redoOnConflict(() => whileLocked(link.lock?.(machine.homes[0]), attempt));
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    if (changedSoFar.length)
      throw inputError(`The change was made, but another program may have undone it. Run "${direction}" again`);
    throw isInputError(error) ? error : inputError(`Cannot write ${path}: ${causeOf(error)}`);
  }
}

const ownWrites = (machine: Machine, changes: FileChange[]): FileWrite[] => [
  ...launcherWrites(machine.store),
  ...changes.map(({ file, receipt }) => ({ path: receiptPath(machine, file), content: JSON.stringify(receipt) })),
];

/** Trouble with Leeway's own folder must not keep anyone from disconnecting. */
function removeReceipt(machine: Machine, file: string): void {
  const path = receiptPath(machine, file);
  machine.problems.guard(path, "Not removed", () => writeFiles([{ path, content: null }]));
}
