// The lock that an agent takes to rewrite a file: a folder, which its holder keeps touching.
import { mkdirSync, rmdirSync } from "node:fs";
import { inputError } from "../../core/errors";
import { entryAt, hasCode, pause } from "../platform/disk";

const ABANDONED_AFTER_MS = 10_000;
const GIVE_UP_AFTER_MS = 12_000;
const POLL_MS = 10;

export function whileLocked<T>(lock: string | undefined, work: () => T): T {
  if (!lock) return work();
  const isOurs = acquire(lock);
  try {
    return work();
  } finally {
    if (isOurs) release(lock);
  }
}

/** False where no lock can be made, in which case the agent has none either. */
function acquire(lock: string): boolean {
  const deadline = Date.now() + GIVE_UP_AFTER_MS;
  while (Date.now() < deadline) {
    try {
      mkdirSync(lock);
      return true;
    } catch (error) {
      if (!hasCode(error, "EEXIST")) return false;
    }
    const held = entryAt(lock);
    if (held && !held.isDirectory()) return false;
    if (held && Date.now() - held.mtimeMs > ABANDONED_AFTER_MS) release(lock);
    pause(POLL_MS);
  }
  throw inputError(`Nothing was changed, because the agent holds ${lock}. Try again, or close the agent first`);
}

function release(lock: string): void {
  try {
    rmdirSync(lock);
  } catch {
    // One that stays behind soon counts as abandoned.
  }
}
