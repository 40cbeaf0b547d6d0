// A period's spend over time, for a chart.
import { DAY, startOfDay, startOfMonth, startOfWeek } from "../calendar";
import { spanOf } from "./period";
import type { Account } from "./tally";
import type { Arrangement, Filter, Grouping, TimeUnit } from "./usage-report";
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

export function trendOf(
  accounts: Account[],
  question: Required<Pick<Arrangement, "measure">> & Arrangement & Filter,
): Trend {
  const { since, until, within, measure } = question;
  const filter = { since, until, within };
  const days = usageReport(accounts, { ...filter, by: "day" }).rows;
  const { from, to } = spanOf({ since: since ?? days[0]?.key, until: until ?? days.at(-1)?.key });
  const groupings = groupingsOf(question);
  const unit = groupings.find(isTimeUnit) ?? unitFor(to - from);
  const split = groupings.find((grouping) => !isTimeUnit(grouping)) ?? "agent";
  const keys = keysBetween(from, to, unit) ?? usageReport(accounts, { ...filter, by: unit }).rows.map(({ key }) => key);

  const used = usageReport(accounts, { ...filter, by: split, thenBy: unit, measure }).rows.filter((row) =>
    amountOf(row, measure),
  );
  const ranked = [...new Set(used.map((row) => row.keys[0] as string))];
  const named = ranked.length > MOST_SERIES ? ranked.slice(0, MOST_SERIES - 1) : ranked;
  const others = ranked.length - named.length;
  const series = [...named.map((key) => ({ key })), ...(others ? [{ others }] : [])].map((of) => ({
    of,
    amounts: keys.map(() => 0),
  }));
  const bars = new Map(keys.map((key, bar) => [key, bar]));
  for (const row of used) {
    const [group, time] = row.keys as [string, string];
    // The others come last, which is where an index of -1 points.
    const { amounts } = series.at(named.indexOf(group)) as Series;
    const bar = bars.get(time) as number;
    amounts[bar] = (amounts[bar] ?? 0) + amountOf(row, measure);
  }
  return { unit, keys, split, series };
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
