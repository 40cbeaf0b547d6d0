// A period's spend over time, for a chart.
import { DAY, startOfDay, startOfMonth, startOfWeek } from "../calendar";
import { sum } from "../collections";
import { spanOf } from "./period";
import type { Account } from "./tally";
import type { Arrangement, Filter, Grouping, Measure, TimeUnit, UsageRow } from "./usage-report";
import { amountOf, groupingsOf, isTimeUnit, TIME_KEYS, usageReport } from "./usage-report";

export interface Series {
  /** One group, or how many of the smallest are taken together. */
  of: { key: string } | { others: number };
  amounts: number[];
}

export interface Trend {
  unit: TimeUnit;
  /** One for each bar, also where nothing was spent. */
  keys: string[];
  /** What the bars are divided by. */
  split: Grouping;
  series: Series[];
}

const START_OF = { day: startOfDay, week: startOfWeek, month: startOfMonth };
const LONGEST = { day: 45 * DAY, week: 200 * DAY };
/** Past this, only the bars with some spend are drawn. */
const MOST_BARS = 400;
/** There are six colours. */
const MOST_SERIES = 6;

/** `groups` are the question's rows by its first grouping. */
export function trendOf(
  accounts: Account[],
  question: Arrangement & Filter & { measure: Measure },
  groups: UsageRow[],
): Trend {
  const { since, until, within, measure } = question;
  const rowsBy = (by: Grouping, only: Filter["within"] = {}): UsageRow[] =>
    usageReport(accounts, { since, until, by, measure, within: { ...within, ...only } }).rows;
  const days = rowsBy("day");
  const { from, to } = spanOf({ since: since ?? days[0]?.key, until: until ?? days.at(-1)?.key });
  const groupings = groupingsOf(question);
  const unit = groupings.find(isTimeUnit) ?? unitFor(to - from);
  const split = groupings.find((grouping) => !isTimeUnit(grouping)) ?? "agent";
  const totals = unit === "day" ? days : rowsBy(unit);
  const keys = keysBetween(from, to, unit) ?? totals.map(({ key }) => key);
  const amountsOf = (rows: UsageRow[]): number[] => {
    const amounts = new Map(rows.map((row) => [row.key, amountOf(row, measure)]));
    return keys.map((key) => amounts.get(key) ?? 0);
  };

  const ranked = (split === question.by ? groups : rowsBy(split)).filter((row) => amountOf(row, measure));
  const named = ranked.length > MOST_SERIES ? ranked.slice(0, MOST_SERIES - 1) : ranked;
  const series: Series[] = named.map(({ key }) => ({
    of: { key },
    amounts: amountsOf(rowsBy(unit, { [split]: key })),
  }));
  // Dollars are whole billionths, and subtracting them leaves crumbs.
  const rest = amountsOf(totals).map(
    (total, bar) => Number((total - sum(series, ({ amounts }) => amounts[bar] ?? 0)).toFixed(9)) || 0,
  );
  const others = ranked.length - named.length;
  return { unit, keys, split, series: others ? [...series, { of: { others }, amounts: rest }] : series };
}

const unitFor = (length: number): TimeUnit =>
  length <= LONGEST.day ? "day" : length <= LONGEST.week ? "week" : "month";

function keysBetween(from: number, to: number, unit: TimeUnit): string[] | undefined {
  if (!Number.isFinite(to - from)) return undefined;
  const keys: string[] = [];
  for (let start = START_OF[unit](from); start < to; start = START_OF[unit](start, 1))
    if (keys.push(TIME_KEYS[unit](start)) > MOST_BARS) return undefined;
  return keys;
}
