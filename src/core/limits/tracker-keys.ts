// What a key that the tracker does not define may have been meant for.
import type { Node } from "jsonc-parser";
import { likelyKey } from "../input/keys";
import { parseTokenCount } from "../input/token-count";

export const FIELDS = ["current_day", "current_week", "daily_limit", "weekly_limit", "week_reset"] as const;
export type Field = (typeof FIELDS)[number];

export interface Period {
  name: string;
  count: Field;
  limit: Field;
  defaultLimit: number;
  word: RegExp;
}

export const DAILY: Period = {
  name: "day",
  count: "current_day",
  limit: "daily_limit",
  defaultLimit: 200_000,
  word: /day|daily/i,
};
export const WEEKLY: Period = {
  name: "week",
  count: "current_week",
  limit: "weekly_limit",
  defaultLimit: 250_000,
  word: /week/i,
};

const LIMIT_WORD = /limit|max|cap|budget|quota|allow/i;
const TIME_WORD = /time|date|reset|modified|start|[_-]at$/i;
/** A smaller number is a version or a count of something else. */
const SMALLEST_LIKELY_LIMIT = 1000;

function periodIn(key: string): Period | undefined {
  const named = [DAILY, WEEKLY].filter(({ word }) => word.test(key));
  return named.length === 1 ? named[0] : undefined;
}

export function likelyField(key: string): string | undefined {
  const period = periodIn(key);
  const misspelt = likelyKey(key, FIELDS);
  if (misspelt) return misspelt;
  if (/reset/i.test(key)) return period === DAILY ? undefined : "week_reset";
  if (TIME_WORD.test(key)) return undefined;
  return LIMIT_WORD.test(key) ? period?.limit : period?.count;
}

function holdsAmount({ value, children }: Node): boolean {
  return children?.some(holdsAmount) ?? (parseTokenCount(String(value)) ?? 0) >= SMALLEST_LIKELY_LIMIT;
}

export function mayBeLimit(key: string, value: Node, period: Period): boolean {
  if ((periodIn(key) ?? period) !== period) return false;
  return LIMIT_WORD.test(key) || likelyField(key) === period.limit || (holdsAmount(value) && !TIME_WORD.test(key));
}
