// History as the History tab and Set Budget show it.

import { dayKey, HOUR, MINUTE, QUARTER_HOUR, startOfDay, startOfWeek } from "../calendar";
import { groupBy, maxBy } from "../collections";
import { roundOutward } from "../estimate/range";
import { usedSince } from "../limits/limits";
import type { LimitReading } from "../limits/readings";
import type { Account } from "./tally";
import { recentUse, type Spend, usageReport } from "./usage-report";

export type Period = "day" | "week";
export type Split = "agent" | "project" | "model";

export interface Series extends Spend {
  name: string;
  /** Budget tokens in each of the chart's periods. */
  tokens: number[];
}

export interface PastSession extends Spend {
  agent: string;
  agentLabel?: string;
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
  periods: Record<Period, { keys: string[]; totals: number[]; total: Spend; series: Record<Split, Series[]> }>;
  sessions: PastSession[];
  suggestions: LimitSuggestion[];
}

const SHOWN = { day: 14, week: 8, sessions: 40, series: 5 };
const SUGGESTION_DAYS = 35;

export function historyView(
  accounts: Account[],
  limitReadings: (LimitReading & { agent: string })[],
  now: number,
): HistoryView {
  const period = (by: Period, startOf: typeof startOfDay): HistoryView["periods"][Period] => {
    const starts = Array.from({ length: SHOWN[by] }, (_, index) => startOf(now, index + 1 - SHOWN[by]));
    const [keys, since] = [starts.map(dayKey), starts[0]];
    const seriesOf = (name: string, own: Account[]): Series => {
      const { rows, totals: usage, by: _, ...spend } = usageReport(own, by, { since });
      return {
        ...spend,
        usage,
        name,
        tokens: keys.map((key) => rows.find((row) => row.key === key)?.budgetTokens ?? 0),
      };
    };
    const splitBy = (split: Split): Series[] => {
      const ranked = usageReport(accounts, split, { since }).rows.map(({ key }) => key);
      const named = ranked.length > SHOWN.series + 1 ? ranked.slice(0, SHOWN.series) : ranked;
      const others = `${ranked.length - named.length} others`;
      const groups = groupBy(
        accounts,
        (account) => named.find((name) => name === (account[split] || "unknown")) ?? others,
      );
      return [...named, others]
        .map((name) => seriesOf(name, groups.get(name) ?? []))
        .filter(({ responses }) => responses > 0);
    };
    const { tokens: totals, name: _, ...total } = seriesOf("", accounts);
    return {
      keys,
      totals,
      total,
      series: { agent: splitBy("agent"), project: splitBy("project"), model: splitBy("model") },
    };
  };
  return {
    periods: { day: period("day", startOfDay), week: period("week", startOfWeek) },
    sessions: pastSessions(accounts),
    suggestions: suggestLimits(accounts, limitReadings, now),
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
  limitReadings: (LimitReading & { agent: string })[],
  now: number,
): LimitSuggestion[] {
  const since = startOfDay(now, -SUGGESTION_DAYS);
  const totals = (by: Period): number[] =>
    usageReport(accounts, by, { since }).rows.map(({ budgetTokens }) => budgetTokens);
  const { quarters } = recentUse(accounts, now, SUGGESTION_DAYS);
  const upTo = (end: number, length: number, own = quarters): number =>
    usedSince({ asOf: now, quarters: own.filter(([time]) => time <= end) }, end - length);
  const busiestFiveHours = quarters.map(([time], index) =>
    upTo(time + QUARTER_HOUR, 5 * HOUR, quarters.slice(Math.max(0, index - 20), index + 1)),
  );

  const refusal = maxBy(
    limitReadings.filter(({ refused, time }) => refused && time > since),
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
