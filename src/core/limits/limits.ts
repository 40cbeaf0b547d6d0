// The three sources of a spending limit, each turned into the same shape.
import { DAY, HOUR, MINUTE, startOfDay, startOfWeek } from "../calendar";
import { groupBy, maxBy, sum } from "../collections";
import type { EventOf } from "../events";
import type { Settings } from "../settings/schema";
import type { Tracker } from "./tracker";

export interface Limit {
  /** Whose limit it is: the tracker file, an agent's plan, or the user's own. */
  source: string;
  label: string;
  /** How the status bar names the period. */
  brief: string;
  period: "short" | "week";
  used: number;
  limit: number;
  /** Plans reveal only a percentage. */
  unit: "tokens" | "percent";
  percent: number;
  resetsAt?: number;
  resetText?: string;
  /** When the limit will be reached at the present pace, if that is before it resets. */
  reachedAt?: number;
  /** The figure dates from then and says nothing about now. */
  staleSince?: number;
}

export type LimitReading = Pick<EventOf<"subscription-limit">, "time" | "minutes" | "percent" | "resetsAt" | "refused">;

/** Budget tokens from the ledger, in quarter hours. */
export interface RecentUse {
  asOf: number;
  quarters: [start: number, tokens: number][];
}

export const QUARTER_HOUR = 15 * MINUTE;
const FIVE_HOURS = 5 * HOUR;
const TODAY = { label: "Today", brief: "today", period: "short" } as const;
const WEEK = { label: "Week", brief: "week", period: "week" } as const;
const LAST_FIVE_HOURS = { label: "5 hours", brief: "of 5 h", period: "short" } as const;

const inTokens = (used: number, limit: number): Pick<Limit, "used" | "limit" | "unit" | "percent"> => ({
  used,
  limit,
  unit: "tokens",
  percent: (100 * used) / limit,
});

export function trackerLimits(tracker: Tracker, now: number): Limit[] {
  const { day, week, changedAt, weekReset } = tracker;
  const source = "tracker file";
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
      source,
      ...inTokens(day.used, day.limit),
      ...(changedAt < startOfDay(now) ? { staleSince: changedAt } : { resetsAt: startOfDay(now, 1) }),
    },
    week && {
      ...WEEK,
      source,
      ...inTokens(week.used, week.limit),
      ...(weekEnds <= now ? { staleSince: changedAt } : { resetsAt: reset?.at }),
      ...(weekReset && "text" in weekReset && { resetText: weekReset.text }),
    },
  ];
  return limits.filter((limit) => limit !== undefined);
}

export function subscriptionLimits(readings: LimitReading[], agentLabel: string, now: number): Limit[] {
  const latest = [...groupBy(readings, ({ minutes }) => String(minutes)).values()].map(
    (group) => maxBy(group.toReversed(), ({ time }) => time) as LimitReading,
  );
  return latest
    .filter(({ resetsAt, time, minutes }) => (resetsAt || time + minutes * MINUTE) > now)
    .sort((a, b) => a.minutes - b.minutes)
    .map(({ minutes, percent, resetsAt, time }) => {
      const length = minutes * MINUTE;
      const elapsed = time - (resetsAt - length);
      // Early in a period, or long after the reading, the pace so far says little.
      const hasPace = resetsAt > 0 && elapsed > length / 10 && now - time < HOUR;
      return {
        ...periodOfLength(length),
        source: `${agentLabel} plan`,
        used: percent,
        limit: 100,
        unit: "percent",
        percent,
        resetsAt: resetsAt || undefined,
        reachedAt: hasPace ? reachedAt(100 - percent, percent / elapsed, now, resetsAt) : undefined,
      };
    });
}

function periodOfLength(length: number): Pick<Limit, "label" | "brief" | "period"> {
  const [hours, days] = [Math.round(length / HOUR), Math.round(length / DAY)];
  if (hours <= 24) return { label: `${hours} hours`, brief: `of ${hours} h`, period: "short" };
  return days === 7 ? WEEK : { label: `${days} days`, brief: `of ${days} d`, period: "week" };
}

function reachedAt(left: number, perMs: number, now: number, resetsAt: number): number | undefined {
  const time = Math.round(now + left / perMs);
  return left > 0 && time < resetsAt ? time : undefined;
}

/** A quarter hour counts while any part of it lies in the period. */
export const usedSince = ({ quarters }: RecentUse, start: number): number =>
  sum(quarters, ([time, tokens]) => (time + QUARTER_HOUR > start ? tokens : 0));

export interface UseSoFar {
  fiveHours: number;
  today: number;
  week: number;
  asOf: number;
}

export const useSoFar = (recent: RecentUse, now: number): UseSoFar => ({
  fiveHours: usedSince(recent, now - FIVE_HOURS),
  today: usedSince(recent, startOfDay(now)),
  week: usedSince(recent, startOfWeek(now)),
  asOf: recent.asOf,
});

export const hasOwnLimits = (settings: Settings): boolean =>
  settings["budget.fiveHours"] + settings["budget.daily"] + settings["budget.weekly"] > 0;

export function ownLimits(recent: RecentUse, settings: Settings, now: number): Limit[] {
  const used = useSoFar(recent, now);
  const paceOver = (span: number): number => usedSince(recent, now - span) / (span + (now % QUARTER_HOUR));
  const oldestCounted = recent.quarters.find(
    ([time, tokens]) => tokens > 0 && time + QUARTER_HOUR > now - FIVE_HOURS,
  )?.[0];
  const periods = [
    {
      ...LAST_FIVE_HOURS,
      spent: used.fiveHours,
      limit: settings["budget.fiveHours"],
      pace: paceOver(HOUR),
      resetsAt: (oldestCounted ?? now) + FIVE_HOURS + QUARTER_HOUR,
    },
    {
      ...TODAY,
      spent: used.today,
      limit: settings["budget.daily"],
      pace: paceOver(HOUR),
      resetsAt: startOfDay(now, 1),
    },
    { ...WEEK, spent: used.week, limit: settings["budget.weekly"], pace: paceOver(DAY), resetsAt: startOfWeek(now, 1) },
  ];
  return periods
    .filter(({ limit }) => limit > 0)
    .map(({ spent, limit, pace, ...period }) => ({
      ...period,
      source: "your limit",
      ...inTokens(spent, limit),
      reachedAt: reachedAt(limit - spent, pace, now, period.resetsAt),
    }));
}
