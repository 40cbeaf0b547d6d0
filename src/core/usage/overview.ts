// All the figures of the History tab, for one question.
import { groupBy } from "../collections";
import { type HistoryQuestion, inPeriod, keysOpened } from "./history-question";
import { namedPeriod, type PeriodName } from "./period";
import type { Account } from "./tally";
import { type Trend, trendOf } from "./trend";
import type { Arrangement, Filter, Grouping, Measure, Spend, UsageReport, UsageRow } from "./usage-report";
import { isTimeUnit, totalSpend, usageReport } from "./usage-report";

/** A question with nothing left to choose. */
export type SettledQuestion = HistoryQuestion & Required<Pick<HistoryQuestion, "period" | "measure">>;

export interface Overview {
  question: SettledQuestion;
  /** What choosing each of them would show in all. */
  periods: { name: PeriodName; spend: Spend }[];
  /** By the first grouping alone. */
  report: UsageReport;
  /** The rows on show. With two groupings, each of the first has a row of its own, with one key, above its parts. */
  lines: UsageRow[];
  /** Whether more rows can be listed, and how many of the first grouping's are among them. */
  hasMore: boolean;
  groupsLeft: number;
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
  const report = usageReport(accounts, { ...usage, thenBy: undefined });
  const listed = linesOf(accounts, usage, report.rows, question.rows + 1);
  const lines = listed.slice(0, question.rows);
  const periods = OFFERED.map((name) => ({
    name,
    spend: totalSpend(accounts, { ...namedPeriod(name, now), within: keysOpened(inPeriod(question, name)) }),
  }));
  return {
    question,
    periods,
    report,
    lines,
    hasMore: listed.length > lines.length,
    groupsLeft: report.rows.length - lines.filter(({ keys }) => keys.length === 1).length,
    trend: trendOf(accounts, usage, report.rows),
  };
}

/** The list is cut short, so the latest days come first. */
const inListOrder = (rows: UsageRow[], by: Grouping): UsageRow[] => (isTimeUnit(by) ? rows.toReversed() : rows);

/** Only the groups that are listed are divided, since there may be tens of thousands. */
function linesOf(accounts: Account[], usage: Arrangement & Filter, groups: UsageRow[], most: number): UsageRow[] {
  const { by, thenBy } = usage;
  const listed = inListOrder(groups, by).slice(0, most);
  if (!thenBy) return listed;
  const { rows } = usageReport(accounts, usage, new Set(listed.map(({ key }) => key)));
  const parts = groupBy(rows, ({ keys: [key = ""] }) => key);
  return listed.flatMap((group) => [group, ...inListOrder(parts.get(group.key) ?? [], thenBy)]).slice(0, most);
}
