// What a check needs beyond its session. All of it comes from small files, so that a quick command can afford it.
import { list } from "../../agents/kit/json";
import { MINUTE } from "../../core/calendar";
import { finishedGrowth } from "../../core/context/forecast";
import { pool, type Sizes, sizesOf } from "../../core/context/growth";
import type { LimitReading, RecentUse } from "../../core/limits/limits";
import type { Session } from "../../core/session/session";
import type { Surroundings } from "../../core/verdict/check";
import type { Store } from "../platform/store";
import type { Machine } from "./machine";
import type { TrackerFile } from "./tracker-file";

export type AgentLimitReading = LimitReading & { agent: string };

/** Written by each update of the ledger. */
export interface Digest {
  recent: RecentUse;
  limitReadings: AgentLimitReading[];
}

const MOST_REMEMBERED_SESSIONS = 50;

export const readDigest = (store: Store): Digest | undefined => store.readCache("digest");

export const writeDigest = (store: Store, digest: Digest): void => store.writeCache("digest", digest);

/** Not a cache: no transcript has these readings, and the status line may be of another build than the editor. */
export const limitReadingsPath = (store: Store): string => store.path("observed", "plan-limits.json");

const sharedReadings = (store: Store): AgentLimitReading[] =>
  list(store.readJson(limitReadingsPath(store))) as unknown as AgentLimitReading[];

/** Subscription limits hold for a whole account, so one session's reading serves the others. */
export function shareLimitReadings(store: Store, readings: AgentLimitReading[]): void {
  const known = sharedReadings(store);
  const isReplaced = (old: AgentLimitReading): boolean =>
    readings.some(({ agent, minutes }) => agent === old.agent && minutes === old.minutes);
  const isNews = (reading: AgentLimitReading): boolean =>
    !known.some(
      (old) =>
        reading.time - old.time < MINUTE && JSON.stringify({ ...old, time: reading.time }) === JSON.stringify(reading),
    );
  if (readings.some(isNews))
    store.writeDisposable(limitReadingsPath(store), [...known.filter((old) => !isReplaced(old)), ...readings]);
}

export function surroundingsOf(
  machine: Machine,
  tracker: TrackerFile,
  now: number,
): (session?: Session) => Surroundings {
  const { store, settings } = machine;
  const digest = readDigest(store);
  const growth = store.readCache<Record<string, Sizes>>("growth") ?? {};
  const limitReadings = [...(digest?.limitReadings ?? []), ...sharedReadings(store)];
  const shared = { now, settings, tracker: tracker.read(now), recent: digest?.recent, limitReadings };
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
