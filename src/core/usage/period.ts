// A stretch of whole days, as people name it. Days are cut in the process's time zone.
import { dayKey, parseDay, startOfDay, startOfMonth, startOfWeek } from "../calendar";

/** Days as `YYYY-MM-DD`, both included. An end that is left out is open. */
export interface Period {
  since?: string;
  until?: string;
}

/** Each unit's start, and how many units lie between it and the present one. */
const NAMED = {
  today: [startOfDay, 0],
  yesterday: [startOfDay, -1],
  "this-week": [startOfWeek, 0],
  "last-week": [startOfWeek, -1],
  "this-month": [startOfMonth, 0],
  "last-month": [startOfMonth, -1],
} as const;

export type PeriodName = keyof typeof NAMED | "all";
export const PERIOD_NAMES = [...Object.keys(NAMED), "all"] as PeriodName[];

type StartOf = (time: number, unitsLater?: number) => number;

const unitAt = (time: number, startOf: StartOf, unitsLater = 0): Required<Period> => ({
  since: dayKey(startOf(time, unitsLater)),
  until: dayKey(startOf(time, unitsLater + 1) - 1),
});

export function namedPeriod(name: PeriodName, now: number): Period {
  if (name === "all") return {};
  const [startOf, unitsLater] = NAMED[name];
  return unitAt(now, startOf, unitsLater);
}

/** A name such as `last-month`, a day or a month. Nothing if it is none of them. */
export function parsePeriod(typed: string, now: number): Period | undefined {
  const name = PERIOD_NAMES.find((each) => each === typed.toLowerCase().replace(" ", "-"));
  if (name) return namedPeriod(name, now);
  const [, year, month, day] = /^(\d{4})[-/]?(\d\d)(?:[-/]?(\d\d))?$/.exec(typed) ?? [];
  const start = parseDay(`${year}-${month}-${day ?? "01"}`);
  return start === undefined ? undefined : unitAt(start, day ? startOfDay : startOfMonth);
}

export const isBackwards = ({ since, until }: Period): boolean => Boolean(since && until && since > until);

/** The period's first moment, and the first that comes after it. */
export function spanOf({ since, until }: Period): { from: number; to: number } {
  const [first, last] = [since, until].map((day) => (day ? parseDay(day) : undefined));
  return { from: first ?? -Infinity, to: last === undefined ? Infinity : startOfDay(last, 1) };
}
