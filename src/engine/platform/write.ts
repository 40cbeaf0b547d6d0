// The one way in which Leeway writes a file. The usual libraries take a short write on a full disk for a whole one.
import { causeOf } from "../../core/errors";
import { fileError } from "./disk";
import { StagedWrite } from "./staged-write";

export interface FileWrite {
  path: string;
  /** Null removes the file. */
  content: string | Buffer | null;
  /** It can be made again, so it need not survive a power cut. */
  disposable?: boolean;
  /** What the file held when it was read, or null if it must not exist. Anything else there is a conflict. */
  expected?: Buffer | null;
  /** Otherwise a file keeps its mode, and a new one is private. */
  mode?: number;
  /** Refuses a symbolic link, which is otherwise kept and written through. */
  noFollow?: boolean;
}

/** Changes all the files, in order, or none. An error has a `code`, and the `path` that was asked for. */
export function writeFiles(writes: FileWrite[]): void {
  const files = writes.map((write) => new StagedWrite(write));
  try {
    forEachFile(files, (file) => file.stage({ undoable: file !== files.at(-1) }));
    // A conflict that is found now spares the earlier files a change and its undoing.
    forEachFile(files.slice(1), (file) => file.refuseConflict());
    forEachFile(files, (file) => file.commit());
  } catch (error) {
    rollBack(files, error);
    throw error;
  }
  for (const file of files) file.removeDrafts();
  forEachFile(files, (file) => file.flushFolders());
}

function rollBack(files: StagedWrite[], cause: unknown): void {
  const stuck: string[] = [];
  for (const file of files.toReversed()) if (!file.rollBack()) stuck.push(file.write.path);
  if (!stuck.length) return;
  const message = `${causeOf(cause)}, and ${stuck.join(" and ")} could not be put back. Any old content is beside it in a .tmp file`;
  throw Object.assign(fileError("EPARTIAL", message), { path: (cause as NodeJS.ErrnoException).path });
}

function forEachFile(files: StagedWrite[], step: (file: StagedWrite) => void): void {
  for (const file of files) {
    try {
      step(file);
    } catch (error) {
      throw Object.assign(error as Error, { path: file.write.path });
    }
  }
}
