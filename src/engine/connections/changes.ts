// Works out what connecting or disconnecting would do to an agent's files, as they are now.
import type { Addition, Link } from "../../agents/kit/link";
import { groupBy } from "../../core/collections";
import { causeOf, inputError } from "../../core/errors";
import { fingerprint } from "../../core/hash";
import type { Machine } from "../machine/machine";
import { bytesOf, pause } from "../platform/disk";
import { statOf } from "../platform/files";
import { conflict, holds, isConflict } from "../platform/write-conflict";
import { type Edit, type FileEditor, type Receipt, wholeFile } from "./edit";
import { jsonFile } from "./json-file";
import { launcherOf } from "./launcher";
import { tomlFile } from "./toml-file";

export type Direction = "connect" | "disconnect";

export interface FileChange extends Edit {
  file: string;
  /** What the edit started from. */
  before: Buffer | null;
  receipt: Receipt;
}

export interface ChangeSet {
  changes: FileChange[];
  /** Where an entry of the user's keeps Leeway's MCP server out. */
  clashes: { file: string; entry: string }[];
}

const EDITORS = { file: wholeFile, "toml-table": tomlFile, item: jsonFile, property: jsonFile, command: jsonFile };
const LONGEST_REWRITE_MS = 200;

export const receiptPath = ({ store }: Machine, file: string): string =>
  store.path("connections", `${fingerprint(file)}.json`);

export function planOf(machine: Machine, link: Link, direction: Direction): ChangeSet {
  const [home] = machine.homes;
  const launcher = launcherOf(machine.store);
  const edits = [...groupBy(link.additions(home, launcher), ({ file }) => file)].map(([file, additions]) => {
    const receipt = { created: [], ...machine.store.readJson<Receipt>(receiptPath(machine, file)) };
    try {
      const edit = editFile(file, (text) => editOf(text, additions as [Addition], direction, launcher.path, receipt));
      return { file, receipt, ...edit };
    } catch (error) {
      if (isConflict(error)) throw error;
      throw inputError(`${file} is left alone, and nothing was changed, because ${causeOf(error)}`);
    }
  });
  return {
    changes: edits.filter(({ shown }) => shown.length),
    clashes: edits.flatMap(({ file, taken = [] }) => taken.map((entry) => ({ file, entry }))),
  };
}

function editFile(file: string, edit: (text: string | undefined) => Edit): Edit & Pick<FileChange, "before"> {
  const before = bytesOf(file);
  if (before?.length === 0) refuseIfHalfWritten(file, before);
  try {
    return { before, ...edit(before ? exactText(before) : undefined) };
  } catch (error) {
    refuseIfHalfWritten(file, before);
    throw error;
  }
}

/** A file that is being rewritten in place looks empty or damaged for a moment. */
function refuseIfHalfWritten(file: string, bytes: Buffer | null): void {
  const age = Date.now() - (statOf(file)?.mtimeMs ?? 0);
  if (age < LONGEST_REWRITE_MS) pause(LONGEST_REWRITE_MS);
  if (!holds(file, bytes)) throw conflict(file);
}

/** A byte-order mark is kept, and bytes that would not survive being written back are refused. */
const exactText = (bytes: Buffer): string => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);

function editOf(
  text: string | undefined,
  additions: [Addition, ...Addition[]],
  direction: Direction,
  launcher: string,
  receipt: Receipt,
): Edit {
  const editor = EDITORS[additions[0].kind] as FileEditor<Addition>;
  if (direction === "disconnect")
    return text?.trim() ? editor.disconnect(text, additions, launcher, receipt) : { text, shown: [] };
  if (!text?.trim()) receipt.blank = text ?? null;
  return editor.connect(text, additions, launcher, receipt);
}
