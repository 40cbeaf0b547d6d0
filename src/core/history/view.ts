// History as the History tab and Set Budget show it.
import { type PlanReading, QUARTER_HOUR, usedSince } from "../budget/limits";
import { dayKey, HOUR, MINUTE, startOfDay, startOfWeek } from "../calendar";
import { groupBy, maxBy } from "../collections";
import { roundOutward } from "../estimate/range";
import { budgetTokens } from "../usage";
import type { Account } from "./tally";
import { recentUse, type Spend, type UsageReport, usageReport } from "./usage-report";

export type Period = "day" | "week";
export type Split = "agent" | "project" | "model";

export interface Series extends Spend {
  name: string;
  /** Budget tokens in each of the chart's periods. */
  tokens: number[];
}

export interface PastSession extends Spend {
  agent: string;
  id: string;
  project: string;
  /** Absent when the agent has deleted the transcript. */
  title?: string;
}

export interface LimitSuggestion {
  setting: "budget.fiveHours" | "budget.daily" | "budget.weekly";
  tokens: number;
  why: string;
}

export interface HistoryView {
  periods: Record<Period, { keys: string[]; report: UsageReport; series: Record<Split, Series[]> }>;
  sessions: PastSession[];
  suggestions: LimitSuggestion[];
}

const SHOWN = { day: 14, week: 8, sessions: 40, series: 5 };
const SUGGESTION_DAYS = 35;

export function historyView(
  accounts: Account[],
  planReadings: (PlanReading & { agent: string })[],
  now: number,
): HistoryView {
  const period = (by: Period, startOf: typeof startOfDay): HistoryView["periods"][Period] => {
    const starts = Array.from({ length: SHOWN[by] }, (_, index) => startOf(now, index + 1 - SHOWN[by]));
    const [keys, since] = [starts.map(dayKey), starts[0]];
    const series = (split: Split): Series[] => {
      const ranked = usageReport(accounts, split, { since }).rows.map(({ key }) => key);
      const named = ranked.length > SHOWN.series + 1 ? ranked.slice(0, SHOWN.series) : ranked;
      const groups = groupBy(accounts, (account) =>
        named.includes(account[split] || "unknown") ? account[split] || "unknown" : "",
      );
      return [...named, ""].flatMap((name) => {
        const { rows, totals: usage, by: _, ...spend } = usageReport(groups.get(name) ?? [], by, { since });
        const tokens = keys.map((key) =>
          rows.filter((row) => row.key === key).reduce((all, row) => all + budgetTokens(row.usage), 0),
        );
        return rows.length ? [{ ...spend, usage, name: name || `${ranked.length - named.length} others`, tokens }] : [];
      });
    };
    return {
      keys,
      report: usageReport(accounts, by, { since }),
      series: { agent: series("agent"), project: series("project"), model: series("model") },
    };
  };
  return {
    periods: { day: period("day", startOfDay), week: period("week", startOfWeek) },
    sessions: pastSessions(accounts),
    suggestions: suggestLimits(accounts, planReadings, now),
  };
}

function pastSessions(accounts: Account[]): PastSession[] {
  const bySession = new Map(accounts.toReversed().map((account) => [account.session || "unknown", account]));
  const latest = usageReport(accounts, "session")
    .rows.sort((a, b) => b.lastUsedAt - a.lastUsedAt)
    .slice(0, SHOWN.sessions);
  return latest.map(({ key, ...spend }) => ({
    ...spend,
    id: key,
    agent: bySession.get(key)?.agent ?? "",
    project: bySession.get(key)?.project ?? "",
  }));
}

function suggestLimits(
  accounts: Account[],
  planReadings: (PlanReading & { agent: string })[],
  now: number,
): LimitSuggestion[] {
  const since = startOfDay(now, -SUGGESTION_DAYS);
  const totals = (by: Period): number[] =>
    usageReport(accounts, by, { since }).rows.map(({ usage }) => budgetTokens(usage));
  const { quarters } = recentUse(accounts, now, SUGGESTION_DAYS);
  const upTo = (end: number, length: number, own = quarters): number =>
    usedSince({ asOf: now, quarters: own.filter(([time]) => time <= end) }, end - length);
  const busiestFiveHours = quarters.map(([time], index) =>
    upTo(time + QUARTER_HOUR, 5 * HOUR, quarters.slice(Math.max(0, index - 20), index + 1)),
  );

  const refusal = maxBy(
    planReadings.filter(({ refused, time }) => refused && time > since),
    ({ time }) => time,
  );
  const ofAgent =
    refusal &&
    recentUse(
      accounts.filter(({ agent }) => agent === refusal.agent),
      now,
      SUGGESTION_DAYS + 7,
    ).quarters;
  const suggestions: [LimitSuggestion["setting"], number | undefined, string][] = [
    [
      (refusal?.minutes ?? 0) > 24 * 60 ? "budget.weekly" : "budget.fiveHours",
      refusal &&
        upTo(
          refusal.time,
          refusal.resetsAt ? refusal.time - refusal.resetsAt + refusal.minutes * MINUTE : refusal.minutes * MINUTE,
          ofAgent,
        ),
      `what you had used when you were refused on ${dayKey(refusal?.time ?? now)}`,
    ],
    ["budget.fiveHours", Math.max(0, ...busiestFiveHours), "your busiest five hours lately"],
    ["budget.daily", median(totals("day")), "your typical working day"],
    ["budget.daily", Math.max(0, ...totals("day")), "your busiest day lately"],
    ["budget.weekly", median(totals("week")), "your typical week"],
    ["budget.weekly", Math.max(0, ...totals("week")), "your busiest week lately"],
  ];
  return suggestions.flatMap(([setting, tokens, why], index) => {
    const rounded = roundOutward({ low: tokens ?? 0, mid: 0, high: tokens ?? 0 });
    return tokens ? [{ setting, tokens: index === 0 ? rounded.low : rounded.high, why }] : [];
  });
}

const median = (values: number[]): number | undefined =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
