// Keeps limits current where no editor runs. A hook cannot afford a scan, so another process makes it.
import { join } from "node:path";
import { MINUTE, SECOND } from "../../core/calendar";
import { sum } from "../../core/collections";
import { fingerprint } from "../../core/hash";
import { ageOf, hasOwnLimits, smallestOwnLimit } from "../../core/limits/limits";
import type { Session } from "../../core/session/session";
import { usageByModel } from "../../core/session/session";
import { budgetTokens } from "../../core/tokens";
import type { Machine } from "./machine";
import { readRecentUse } from "./recent";

/** Other sessions spend too, which only time can stand for. */
const DUE = { after: MINUTE, shareOfLimit: 0.01 };
/** Enough for any scan but the first, which goes on alone. */
const LONGEST_WAIT = 1.5 * SECOND;
const SCAN_PRESUMED_DEAD_AFTER = MINUTE;

interface Recount {
  waitBriefly(): Promise<void>;
}

export function recountIfDue(machine: Machine, session: Session | undefined, now: number): Recount | undefined {
  const { store, settings } = machine;
  if (!hasOwnLimits(settings)) return undefined;
  const recentUse = readRecentUse(store);
  const countedName = `counted-${fingerprint(session?.key ?? "")}`;
  const spent = sum(session ? usageByModel(session) : [], ({ usage }) => budgetTokens(usage));
  const uncounted = spent - (store.readCache<number>(countedName) ?? 0);
  if (ageOf(recentUse, now) < DUE.after && uncounted < DUE.shareOfLimit * smallestOwnLimit(settings)) return undefined;

  const begun = recount(machine, now, recentUse);
  if (begun) store.writeCache(countedName, spent);
  return begun;
}

/** Nothing if a scan is under way already. */
export function recount(
  { store, options }: Machine,
  now: number,
  recentUse = readRecentUse(store),
): Recount | undefined {
  const last = store.readCache<{ at: number; from?: number }>("recount");
  const isUnderWay = last && last.from === recentUse?.asOf && Math.abs(now - last.at) < SCAN_PRESUMED_DEAD_AFTER;
  if (isUnderWay) return undefined;
  store.writeCache("recount", { at: now, from: recentUse?.asOf });
  // Where nothing can be saved, no scan's result would come back.
  if (store.readCache<{ at: number }>("recount")?.at !== now) return undefined;
  return scanInBackground(options.env);
}

function scanInBackground(env: NodeJS.ProcessEnv): Recount {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const command = [join(__dirname, "cli.js"), "usage"];
  const scan = spawn(process.execPath, command, { env, detached: true, stdio: "ignore", windowsHide: true });
  const ended = new Promise((resolve) => scan.once("exit", resolve).once("error", resolve));
  scan.unref();
  return {
    waitBriefly: () =>
      new Promise((resolve) => {
        const patience = setTimeout(resolve, LONGEST_WAIT);
        void ended.then(() => resolve(clearTimeout(patience)));
      }),
  };
}
