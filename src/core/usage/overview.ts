// All the figures of the History tab, for one question.
import { type HistoryQuestion, inPeriod, keysOpened } from "./history-question";
import { namedPeriod, type PeriodName } from "./period";
import type { Account } from "./tally";
import { type Trend, trendOf } from "./trend";
import type { Arrangement, Filter, Measure, Spend, UsageReport, UsageRow } from "./usage-report";
import { isTimeUnit, totalSpend, usageReport } from "./usage-report";

/** A question with nothing left to choose. */
export type SettledQuestion = HistoryQuestion & Required<Pick<HistoryQuestion, "period" | "measure">>;

export interface Overview {
  question: SettledQuestion;
  /** What choosing each of them would show in all. */
  periods: { name: PeriodName; spend: Spend }[];
  report: UsageReport;
  /** The rows on show. With two groupings, each of the first has a row of its own, with one key, above its parts. */
  lines: UsageRow[];
  linesLeft: number;
  trend: Trend;
}

const OFFERED: PeriodName[] = ["today", "this-week", "this-month", "all", "last-week", "last-month"];
const SHOWN_FIRST: PeriodName[] = ["this-week", "this-month", "last-month"];

export function settled(accounts: Account[], question: HistoryQuestion, now: number): SettledQuestion {
  const hasSpend = (name: PeriodName): boolean => totalSpend(accounts, namedPeriod(name, now)).budgetTokens > 0;
  return {
    ...question,
    period: question.period ?? SHOWN_FIRST.find(hasSpend) ?? "all",
    measure: question.measure ?? (totalSpend(accounts, {}).cost ? "dollars" : "tokens"),
  };
}

export function usageQuestionOf(
  question: HistoryQuestion & { measure: Measure },
  now: number,
): Arrangement & Filter & { measure: Measure } {
  const { period, by, thenBy, measure } = question;
  const days = typeof period === "string" ? namedPeriod(period, now) : period;
  return { ...days, by, thenBy, measure, within: keysOpened(question) };
}

export function overviewOf(accounts: Account[], asked: HistoryQuestion, now: number): Overview {
  const question = settled(accounts, asked, now);
  const usage = usageQuestionOf(question, now);
  const report = usageReport(accounts, usage);
  const groups = usage.thenBy ? usageReport(accounts, { ...usage, thenBy: undefined }).rows : report.rows;
  const lines = linesOf(report, groups, question.rows);
  const periods = OFFERED.map((name) => ({
    name,
    spend: totalSpend(accounts, { ...namedPeriod(name, now), within: keysOpened(inPeriod(question, name)) }),
  }));
  const linesLeft = groups.length + (usage.thenBy ? report.rows.length : 0) - lines.length;
  return { question, periods, report, lines, linesLeft, trend: trendOf(accounts, usage) };
}

/** The list is cut short, so the latest days come first. */
function linesOf({ by, thenBy, rows }: UsageReport, groups: UsageRow[], most: number): UsageRow[] {
  const lines: UsageRow[] = [];
  for (const group of isTimeUnit(by) ? groups.toReversed() : groups) {
    if (lines.push(group) >= most) break;
    const parts = thenBy ? rows.filter(({ keys }) => keys[0] === group.key) : [];
    for (const part of thenBy && isTimeUnit(thenBy) ? parts.reverse() : parts) lines.push(part);
  }
  return lines.slice(0, most);
}
