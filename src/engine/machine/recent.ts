// Small files with what other sessions, and the ledger, have shown lately.
import { list } from "../../agents/kit/json";
import type { RecentUse } from "../../core/limits/limits";
import type { AgentLimitReading } from "../../core/limits/readings";
import { latestReadings } from "../../core/limits/readings";
import { isTrail } from "../../core/limits/trail";
import type { SharedFacts } from "../../core/verdict/check";
import type { Store } from "../platform/store";

/** Written by each update of the ledger. */
interface LedgerExtract {
  recentUse: RecentUse;
  limitReadings: AgentLimitReading[];
  answers?: SharedFacts["answers"];
}

export const writeLedgerExtract = (store: Store, extract: LedgerExtract): void => store.writeCache("extract", extract);

const readLedgerExtract = (store: Store): LedgerExtract | undefined => store.readCache("extract");

export const readRecentUse = (store: Store): RecentUse | undefined => readLedgerExtract(store)?.recentUse;

export function readRecentFacts(store: Store): Pick<SharedFacts, "recentUse" | "limitReadings" | "answers"> {
  const extract = readLedgerExtract(store);
  return {
    recentUse: extract?.recentUse,
    limitReadings: [...(extract?.limitReadings ?? []), ...sharedReadings(store)],
    answers: extract?.answers,
  };
}

/** Not a cache: no transcript has these readings, and the status line may be of another build than the editor. */
export const limitReadingsPath = (store: Store): string => store.path("observed", "plan-limits.json");

const sharedReadings = (store: Store): AgentLimitReading[] =>
  list(store.readJson(limitReadingsPath(store))).map((reading) => ({
    ...reading,
    trail: isTrail(reading.trail) ? reading.trail : undefined,
  })) as unknown as AgentLimitReading[];

/** Subscription limits hold for a whole account, so one session's reading serves the others. */
export function shareLimitReadings(store: Store, readings: AgentLimitReading[]): void {
  const known = sharedReadings(store);
  const latest = latestReadings([...known, ...readings]);
  if (JSON.stringify(latest) !== JSON.stringify(known)) store.writeDisposable(limitReadingsPath(store), latest);
}
