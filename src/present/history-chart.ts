import { sum } from "../core/collections";
import { keysOpened } from "../core/usage/history-question";
import type { Overview } from "../core/usage/overview";
import type { Measure, TimeUnit } from "../core/usage/usage-report";
import { dollars, short } from "./format";
import type { GroupNamer } from "./history-names";

export interface ChartView {
  measure: Measure;
  labels: string[];
  series: { label: string; amounts: number[]; isRest: boolean }[];
  /** The series that no row of the table stands for, by their places. */
  legend: { label: string; series: number }[];
  limit: { amount: number; label: string } | null;
  /** The chart as text. */
  description: string;
}

const amountText = (amount: number, measure: Measure): string =>
  measure === "tokens" ? short(amount) : dollars(amount);

/** One bar would say no more than the total does. */
export function chartView(
  { question, trend, limits }: Overview & { limits: Partial<Record<TimeUnit, number>> },
  nameOf: GroupNamer,
): ChartView | null {
  const { unit, keys, split } = trend;
  const { measure, by, thenBy, opened } = question;
  const { day, session } = keysOpened(question);
  if (keys.length < 2 || !trend.series.length || (day ?? session) !== undefined) return null;
  const series = trend.series.map(({ of, amounts }) => ({
    label: "key" in of ? nameOf(split, of.key).label : `The other ${of.others}`,
    amounts,
    isRest: "others" in of,
  }));
  const isListed = by === split && !thenBy;
  // A limit is on all tokens, so it says nothing of dollars or of one project.
  const limit = measure === "tokens" && !opened.length ? limits[unit] : 0;
  const figures = keys.map(
    (key, bar) =>
      `${key} ${amountText(
        sum(series, ({ amounts }) => amounts[bar] ?? 0),
        measure,
      )}`,
  );
  return {
    measure,
    labels: keys.map((key) => (unit === "month" ? key : key.slice("YYYY-".length))),
    series,
    legend: series.flatMap(({ label, isRest }, place) => (isListed && !isRest ? [] : { label, series: place })),
    limit: limit ? { amount: limit, label: "Your limit" } : null,
    description: `Spend by ${unit}${limit ? `, against a limit of ${short(limit)}` : ""}: ${figures.join(", ")}.`,
  };
}
