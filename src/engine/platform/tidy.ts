// Keeps Leeway's folder from growing for ever. Where it may be shared, only names of Leeway's own shapes are touched.
import { readdirSync, readFileSync, rmdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../core/calendar";
import { statOf } from "./files";
import { BUILD, type Store } from "./store";

const KEPT_FOR = 30 * DAY;
/** A draft this old was left by a process that was killed. */
const DRAFTS_KEPT_FOR = DAY;

const MARK = "tidied";

const NAMES = {
  build: /^\d+\.\d+\.\d+(-[\w.]+)?-[0-9a-f]{8}$/,
  cache: /^[a-z]+(-[\w.-]+)?\.(json|code)(\.[0-9a-z]+\.tmp)?$/,
  cacheWithWords: /^((?:session|detail)-[0-9a-z]+-[0-9a-z]+|titles|titles-all)\.json(\.[0-9a-z]+\.tmp)?$/,
  claim: /^[0-9a-z]{1,7}-[0-9a-z]{1,7}$/,
  pending: /^[0-9a-z]{1,7}-[0-9a-z]{1,7}\.json(\.[0-9a-z]+\.tmp)?$/,
  agent: /^[a-z][a-z-]*$/,
  observations: /^[\w-]+\.jsonl$/,
  ledgerVersion: /^v\d+$/,
  draft: /\.jsonl?\.[0-9a-z]+\.tmp$/,
};

/** Costs a command one look at a file, except once a day. */
export function tidyStoreIfDue(store: Store): void {
  const tidiedAt = statOf(store.cachePath(MARK))?.mtimeMs ?? 0;
  if (Math.abs(Date.now() - tidiedAt) > DAY && statOf(store.folder)) tidyStore(store);
}

/** Observations that hold spend are its only record, so they stay until the ledger has it. */
export function tidyStore(store: Store, isInLedger = (path: string): boolean => !holdsSpend(path)): void {
  store.writeCache(MARK, null);
  const build = store.path("cache", BUILD);
  removeOld(pathsIn(build, NAMES.cache), KEPT_FOR);
  const ownName = (shape: RegExp): RegExp => (store.mayBeShared ? shape : /./);
  for (const other of pathsIn(store.path("cache"), ownName(NAMES.build))) if (other !== build) tidyOtherBuild(other);
  removeOld(
    pathsIn(store.path("notified"), ownName(NAMES.claim)),
    KEPT_FOR,
    (path) => !store.mayBeShared || isEmpty(path),
  );
  removeOld(pathsIn(store.path("pending"), NAMES.pending), DAY);
  for (const agent of pathsIn(store.path("observed"), NAMES.agent))
    removeOld(pathsIn(agent, NAMES.observations), KEPT_FOR, isInLedger);
  for (const folder of [store.path("observed"), ...pathsIn(store.path("ledger"), NAMES.ledgerVersion)])
    removeOld(pathsIn(folder, NAMES.draft), DRAFTS_KEPT_FOR);
}

function tidyOtherBuild(folder: string): void {
  // These hold parts of prompts, which an earlier build may have redacted less well.
  for (const path of pathsIn(folder, NAMES.cacheWithWords)) attempt(() => unlinkSync(path));
  removeOld(pathsIn(folder, NAMES.cache), KEPT_FOR);
  // This fails while anything is left in it.
  attempt(() => rmdirSync(folder));
}

const holdsSpend = (path: string): boolean => readFileSync(path).includes('"response"');

const isEmpty = (path: string): boolean => statOf(path)?.size === 0;

function removeOld(paths: string[], keptFor: number, mayGo = (_: string): boolean => true): void {
  const now = Date.now();
  for (const path of paths)
    attempt(() => {
      if (now - (statOf(path)?.mtimeMs ?? now) > keptFor && mayGo(path)) unlinkSync(path);
    });
}

function attempt(removal: () => void): void {
  try {
    removal();
  } catch {
    // It goes another day.
  }
}

function pathsIn(folder: string, shape: RegExp): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (shape.test(name) ? join(folder, name) : []));
  } catch {
    return [];
  }
}
