// Keeps Leeway's folder from growing for ever.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../core/calendar";
import { statOf } from "./files";
import { BUILD, type Store } from "./store";

const KEPT_FOR = 30 * DAY;
/** A draft this old was left by a process that was killed. */
const DRAFTS_KEPT_FOR = DAY;

const MARK = "tidied";

/** Costs a command one look at a file, except once a day. */
export function tidyStoreIfDue(store: Store): void {
  const tidiedAt = statOf(store.cachePath(MARK))?.mtimeMs ?? 0;
  if (Math.abs(Date.now() - tidiedAt) > DAY && statOf(store.folder)) tidyStore(store);
}

/** Observations that hold spend are its only record, so they stay until the ledger has it. */
export function tidyStore(store: Store, isInLedger = (path: string): boolean => !holdsSpend(path)): void {
  store.writeCache(MARK, null);
  const build = store.path("cache", BUILD);
  removeOld(store.path("cache"), KEPT_FOR, (path) => path !== build);
  removeOld(build, KEPT_FOR);
  removeOld(store.path("notified"), KEPT_FOR);
  for (const agent of pathsIn(store.path("observed"))) removeOld(agent, KEPT_FOR, isInLedger);
  for (const folder of [store.path("observed"), ...pathsIn(store.path("ledger"))])
    removeOld(folder, DRAFTS_KEPT_FOR, (path) => path.endsWith(".tmp"));
}

const holdsSpend = (path: string): boolean => readFileSync(path).includes('"response"');

function removeOld(folder: string, keptFor: number, mayGo = (_: string): boolean => true): void {
  const now = Date.now();
  for (const path of pathsIn(folder)) {
    try {
      if (now - (statOf(path)?.mtimeMs ?? now) > keptFor && mayGo(path)) rmSync(path, { recursive: true, force: true });
    } catch {
      // It goes another day.
    }
  }
}

function pathsIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
