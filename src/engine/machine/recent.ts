// Small files with what other sessions, and the ledger, have shown lately.
import { list } from "../../agents/kit/json";
import { finishedGrowth } from "../../core/context/forecast";
import { type Sizes, sizesOf } from "../../core/context/growth";
import type { RecentUse } from "../../core/limits/limits";
import type { AgentLimitReading } from "../../core/limits/readings";
import { latestReadings } from "../../core/limits/readings";
import { isTrail } from "../../core/limits/trail";
import type { Session } from "../../core/session/session";
import type { SharedFacts } from "../../core/verdict/check";
import type { Store } from "../platform/store";

/** Written by each update of the ledger. */
interface LedgerExtract {
  recentUse: RecentUse;
  limitReadings: AgentLimitReading[];
  answers?: SharedFacts["answers"];
}

const MOST_REMEMBERED_SESSIONS = 50;

export const writeLedgerExtract = (store: Store, extract: LedgerExtract): void => store.writeCache("extract", extract);

const readLedgerExtract = (store: Store): LedgerExtract | undefined => store.readCache("extract");

export const readRecentUse = (store: Store): RecentUse | undefined => readLedgerExtract(store)?.recentUse;

export function readRecentFacts(store: Store): Pick<SharedFacts, "recentUse" | "limitReadings" | "answers" | "growth"> {
  const extract = readLedgerExtract(store);
  return {
    recentUse: extract?.recentUse,
    limitReadings: [...(extract?.limitReadings ?? []), ...sharedReadings(store)],
    answers: extract?.answers,
    growth: store.readCache("growth") ?? {},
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

/** Keeps how fast these sessions grew, for the forecasts of later ones. */
export function rememberGrowth(store: Store, sessions: Session[], now: number): void {
  const known = store.readCache<Record<string, Sizes>>("growth") ?? {};
  const latest = sessions.map((session) => [session.key, sizesOf(finishedGrowth(session, now))] as const);
  const news = latest.filter(([key, { count }]) => count > (known[key]?.count ?? 0));
  if (news.length)
    store.writeCache(
      "growth",
      Object.fromEntries([...Object.entries(known), ...news].slice(-MOST_REMEMBERED_SESSIONS)),
    );
}
