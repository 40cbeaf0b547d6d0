// Noticing that someone else has written a file since it was read, and trying again.
import { statSync } from "node:fs";
import { bytesOf, fileError, hasCode, pause } from "./disk";

const ATTEMPTS = 20;
const LONGEST_PAUSE_MS = 50;

export const conflict = (path: string): Error =>
  Object.assign(fileError("ECONFLICT", "another program is changing it"), { path });

export const isConflict = (error: unknown): boolean => hasCode(error, "ECONFLICT");

function versionOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.size}:${stats.ctimeMs}`;
}

/** Null stands for no file. Comparing a large file takes long enough for it to change meanwhile, which counts too. */
export function holds(path: string, expected: Buffer | null): boolean {
  const version = versionOf(path);
  const found = bytesOf(path);
  const isEqual = found && expected ? found.equals(expected) : found === expected;
  return isEqual && versionOf(path) === version;
}

/** `change` must read its files afresh each time. */
export function redoOnConflict<T>(change: () => T): T {
  for (let attempt = 1; ; attempt++) {
    try {
      return change();
    } catch (error) {
      if (!isConflict(error) || attempt === ATTEMPTS) throw error;
      // At random, so as not to fall into step with the other writer.
      pause(Math.random() * LONGEST_PAUSE_MS);
    }
  }
}
