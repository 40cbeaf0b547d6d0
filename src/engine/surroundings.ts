// What a check needs beyond its session. All of it comes from small files, so that a quick command can afford it.
import { list } from "../agents/json";
import type { Surroundings } from "../core/budget/check";
import { finishedGrowth } from "../core/budget/forecast";
import { pool, type Sizes, sizesOf } from "../core/budget/growth";
import type { PlanReading, RecentUse } from "../core/budget/limits";
import { MINUTE } from "../core/calendar";
import type { Session } from "../core/session/session";
import type { Machine } from "./machine";
import type { Store } from "./store";
import type { TrackerFile } from "./tracker-file";

export type AgentReading = PlanReading & { agent: string };

/** Written by each update of the ledger. */
export interface Digest {
  recent: RecentUse;
  planReadings: AgentReading[];
}

const MOST_REMEMBERED_SESSIONS = 50;

export const readDigest = (store: Store): Digest | undefined => store.readCache("digest");

export const writeDigest = (store: Store, digest: Digest): void => store.writeCache("digest", digest);

/** Not a cache: no transcript has these readings, and the status line may be of another build than the editor. */
export const planLimitsPath = (store: Store): string => store.path("observed", "plan-limits.json");

const sharedReadings = (store: Store): AgentReading[] =>
  list(store.readJson(planLimitsPath(store))) as unknown as AgentReading[];

/** Plan limits hold for a whole account, so one session's reading serves the others. */
export function sharePlanReadings(store: Store, readings: AgentReading[]): void {
  const known = sharedReadings(store);
  const isReplaced = (old: AgentReading): boolean =>
    readings.some(({ agent, minutes }) => agent === old.agent && minutes === old.minutes);
  const isNews = (reading: AgentReading): boolean =>
    !known.some(
      (old) =>
        reading.time - old.time < MINUTE && JSON.stringify({ ...old, time: reading.time }) === JSON.stringify(reading),
    );
  if (readings.some(isNews))
    store.writeDisposable(planLimitsPath(store), [...known.filter((old) => !isReplaced(old)), ...readings]);
}

export function surroundingsOf(
  machine: Machine,
  tracker: TrackerFile,
  now: number,
): (session?: Session) => Surroundings {
  const { store, settings } = machine;
  const digest = readDigest(store);
  const growth = store.readCache<Record<string, Sizes>>("growth") ?? {};
  const planReadings = [...(digest?.planReadings ?? []), ...sharedReadings(store)];
  const shared = { now, settings, tracker: tracker.read(now), recent: digest?.recent, planReadings };
  return (session) => ({
    ...shared,
    growthHistory: pool(Object.entries(growth).flatMap(([key, sizes]) => (key === session?.key ? [] : sizes))),
  });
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
