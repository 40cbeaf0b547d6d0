// The three sources of a spending limit, each turned into the same shape.
import { DAY, HOUR, MINUTE, QUARTER_HOUR, startOfDay, startOfWeek } from "../calendar";
import { sum } from "../collections";
import type { Settings } from "../settings/schema";
import { type Pace, paceOf, type SessionUse } from "./pace";
import type { LimitReading } from "./readings";
import { isShortPeriod } from "./readings";
import type { Tracker } from "./tracker";
import { type Quarters, risesIn, type Trail } from "./trail";

export interface Limit {
  owner:
    | { kind: "user" }
    | { kind: "tracker"; path?: string }
    | { kind: "subscription"; agentLabel: string; model?: string };
  span: { kind: "today" | "week" | "unnamed" } | { kind: "hours" | "days"; count: number };
  period: "short" | "week";
  used: number;
  limit: number;
  /** Subscriptions reveal only a percentage. */
  unit: "tokens" | "percent";
  percent: number;
  resetsAt?: number;
  resetText?: string;
  /** When it will be full at the present pace. Only set if that is soon, and before it resets. */
  pace?: Pace;
  /** When the figure was counted or reported, if that is long enough ago for it to have changed. */
  asOf?: number;
  /** The figure dates from then and says nothing about now. */
  staleSince?: number;
  /** It was counted a while ago, or from logs that lack some counts, so more may have been used. */
  lowerBound?: boolean;
}

/** Budget tokens from the ledger, in quarter hours. */
export interface RecentUse {
  asOf: number;
  quarters: Quarters;
  /** The start of the latest quarter hour whose logs lack some counts. */
  lastLowerBound?: number;
  /** In the quarter hours that a pace rests on. */
  sessions: SessionUse[];
}

const COUNT_HOLDS_FOR = 2 * MINUTE;
const FIVE_HOURS = 5 * HOUR;
const TODAY = { span: { kind: "today" }, period: "short" } as const;
const WEEK = { span: { kind: "week" }, period: "week" } as const;
const LAST_FIVE_HOURS = { span: { kind: "hours", count: 5 }, period: "short" } as const;

const inTokens = (used: number, limit: number): Pick<Limit, "used" | "limit" | "unit" | "percent"> => ({
  used,
  limit,
  unit: "tokens",
  percent: (100 * used) / limit,
});

export const datedIfOld = (asOf: number, now: number): Pick<Limit, "asOf"> =>
  now - asOf > COUNT_HOLDS_FOR ? { asOf } : {};

function withPace(limit: Limit, trail: Trail | undefined, now: number): Limit {
  const { resetsAt } = limit;
  if (!resetsAt) return limit;
  return { ...limit, pace: paceOf({ left: limit.limit - limit.used, spent: risesIn(trail), ends: { resetsAt } }, now) };
}

export function trackerLimits(tracker: Tracker, now: number): Limit[] {
  const { day, week, changedAt, weekReset, trails } = tracker;
  const owner = { kind: "tracker", path: tracker.path } as const;
  const reset = weekReset && "at" in weekReset ? weekReset : undefined;
  // A bare date names no hour, so a figure written on that day may still hold until the day ends.
  const weekEnds = !reset
    ? changedAt + 7 * DAY
    : reset.wholeDay && changedAt >= reset.at
      ? startOfDay(reset.at, 1)
      : reset.at;
  const limits: (Limit | undefined)[] = [
    day && {
      ...TODAY,
      owner,
      ...inTokens(day.used, day.limit),
      ...(changedAt < startOfDay(now) ? { staleSince: changedAt } : { resetsAt: startOfDay(now, 1) }),
    },
    week && {
      ...WEEK,
      owner,
      ...inTokens(week.used, week.limit),
      ...(weekEnds <= now ? { staleSince: changedAt } : { resetsAt: reset?.at }),
      ...(weekReset && "text" in weekReset && { resetText: weekReset.text }),
    },
  ];
  return limits.flatMap((limit) =>
    limit ? withPace({ ...limit, ...datedIfOld(changedAt, now) }, trails?.[limit.period], now) : [],
  );
}

export function subscriptionLimits(readings: LimitReading[], agentLabel: string, now: number): Limit[] {
  return readings
    .toSorted((a, b) => a.minutes - b.minutes)
    .map((reading) => {
      const { minutes, percent, resetsAt, model, trail } = reading;
      const limit: Limit = {
        span: spanOfLength(minutes * MINUTE),
        period: isShortPeriod(reading) ? "short" : "week",
        owner: { kind: "subscription", agentLabel, model },
        used: percent,
        limit: 100,
        unit: "percent",
        percent,
        resetsAt: resetsAt || undefined,
        ...datedIfOld(reading.time, now),
      };
      return withPace(limit, trail, now);
    });
}

function spanOfLength(length: number): Limit["span"] {
  const [hours, days] = [Math.round(length / HOUR), Math.round(length / DAY)];
  if (!length) return { kind: "unnamed" };
  if (hours <= 24) return { kind: "hours", count: hours };
  return days === 7 ? WEEK.span : { kind: "days", count: days };
}

/** A quarter hour counts while any part of it lies in the period. */
export const usedSince = ({ quarters }: Pick<RecentUse, "quarters">, start: number): number =>
  sum(quarters, ([time, tokens]) => (time + QUARTER_HOUR > start ? tokens : 0));

export interface UseSoFar {
  fiveHours: number;
  today: number;
  week: number;
  /** The periods whose logs lack some counts. */
  lowerBounds: ("fiveHours" | "today" | "week")[];
  asOf: number;
}

const lacksCountsSince = ({ lastLowerBound = 0 }: RecentUse, start: number): boolean =>
  lastLowerBound + QUARTER_HOUR > start;

export function useSoFar(recent: RecentUse, now: number): UseSoFar {
  const starts = { fiveHours: now - FIVE_HOURS, today: startOfDay(now), week: startOfWeek(now) };
  return {
    fiveHours: usedSince(recent, starts.fiveHours),
    today: usedSince(recent, starts.today),
    week: usedSince(recent, starts.week),
    lowerBounds: (["fiveHours", "today", "week"] as const).filter((period) => lacksCountsSince(recent, starts[period])),
    asOf: recent.asOf,
  };
}

/** Infinite where the user has set none. */
export const smallestOwnLimit = (settings: Settings): number =>
  Math.min(...[settings["budget.fiveHours"], settings["budget.daily"], settings["budget.weekly"]].filter(Boolean));

export const hasOwnLimits = (settings: Settings): boolean => Number.isFinite(smallestOwnLimit(settings));

/** A count from the future was made before the clock was set back. */
export const ageOf = (recent: RecentUse | undefined, now: number): number => Math.abs(now - (recent?.asOf ?? 0));

export function ownLimits(recent: RecentUse, settings: Settings, now: number): Limit[] {
  const oldestCounted = recent.quarters.find(
    ([time, tokens]) => tokens > 0 && time + QUARTER_HOUR > now - FIVE_HOURS,
  )?.[0];
  const periods = [
    {
      ...LAST_FIVE_HOURS,
      start: now - FIVE_HOURS,
      limit: settings["budget.fiveHours"],
      resetsAt: (oldestCounted ?? now) + FIVE_HOURS + QUARTER_HOUR,
    },
    {
      ...TODAY,
      start: startOfDay(now),
      limit: settings["budget.daily"],
      resetsAt: startOfDay(now, 1),
    },
    {
      ...WEEK,
      start: startOfWeek(now),
      limit: settings["budget.weekly"],
      resetsAt: startOfWeek(now, 1),
    },
  ];
  return periods
    .filter(({ limit }) => limit > 0)
    .map(({ start, limit, ...period }) => {
      const spent = usedSince(recent, start);
      const lowerBound = ageOf(recent, now) > COUNT_HOLDS_FOR || lacksCountsSince(recent, start);
      const ends = period.span.kind === "hours" ? { rollsOver: FIVE_HOURS } : { resetsAt: period.resetsAt };
      return {
        ...period,
        owner: { kind: "user" },
        ...inTokens(spent, limit),
        pace: paceOf({ left: limit - spent, spent: recent.quarters, ends }, now),
        ...(lowerBound && { lowerBound }),
        ...datedIfOld(recent.asOf, now),
      };
    });
}
