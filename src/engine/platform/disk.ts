// The file system's calls, with the quirks that a safe write has to allow for.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  ftruncateSync,
  linkSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  renameSync,
  type Stats,
  statSync,
  writeSync,
} from "node:fs";
import { dirname, isAbsolute, sep } from "node:path";
import { errorCode } from "../../core/errors";
import { system } from "./system";

const RENAME_WAITS_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

export const fileError = (code: string, message: string): Error => Object.assign(new Error(message), { code });

export const hasCode = (error: unknown, ...codes: string[]): boolean => codes.includes(errorCode(error) ?? "");

export const entryAt = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

export const pause = (milliseconds: number): void =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

export function refuseUnlessFile(stats: Stats): void {
  if (stats.isDirectory()) throw fileError("EISDIR", "it is a folder");
  if (stats.isSymbolicLink()) throw fileError("ESYMLINK", "it is a symbolic link");
  if (!stats.isFile()) throw fileError("EFTYPE", "it is not a regular file");
}

export function refuseUnlessPermitted(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
  }
}

/** Null if there is no such file. */
export function bytesOf(path: string): Buffer | null {
  try {
    refuseUnlessFile(statSync(path));
    return readFileSync(path);
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return null;
    throw error;
  }
}

/** Where a chain of symbolic links ends, whether or not a file is there. */
export function endOfLinks(link: string): string {
  // This throws if the links form a loop.
  statSync(link, { throwIfNoEntry: false });
  let path = link;
  while (entryAt(path)?.isSymbolicLink()) {
    const next = readlinkSync(path);
    // Not `join`, which would resolve ".." wrongly below a linked folder.
    path = isAbsolute(next) ? next : dirname(path) + sep + next;
  }
  return path;
}

/** The innermost first. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function withOpenFile<T>(path: string, use: (file: number) => T, flags = "r"): T {
  const file = openSync(path, flags, 0o600);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

/** Windows refuses a rename while a virus scanner, an indexer or a reader has either file open. */
export function rename(from: string, to: string, beforeEachTry?: () => void): void {
  for (let tries = 0; ; tries++) {
    beforeEachTry?.();
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const wait = RENAME_WAITS_MS[tries];
      if (!system().locksOpenFiles || !wait || !hasCode(error, "EPERM", "EACCES", "EBUSY")) throw error;
      pause(wait);
    }
  }
}

/** Unlike a rename, a link replaces nothing. False if the name is taken, or the file system has no hard links. */
export function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch {
    return false;
  }
}

/** Keeps the inode. What the file grows by is written first, so a full disk shows before an old byte is touched. */
export function overwrite(path: string, content: Buffer, oldLength: number): void {
  const write = (file: number): void => {
    const writeRange = (start: number, end: number): void => {
      for (let at = start; at < end;) at += writeSync(file, content, at, end - at, at);
    };
    writeRange(oldLength, content.length);
    writeRange(0, Math.min(oldLength, content.length));
    ftruncateSync(file, content.length);
    fsyncSync(file);
  };
  withOpenFile(path, write, "r+");
}

export function flushFolder(folder: string): void {
  try {
    withOpenFile(folder, fsyncSync);
  } catch (error) {
    // Windows and some network file systems cannot flush a folder.
    if (hasCode(error, "EIO", "ENOSPC", "EDQUOT")) throw error;
  }
}
