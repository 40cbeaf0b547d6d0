// Recent use by period, and the latest sessions.

import { dayKey, startOfDay, startOfWeek } from "../calendar";
import { groupBy } from "../collections";
import type { AgentsReading, LimitSuggestion } from "./suggestions";
import { suggestLimits } from "./suggestions";
import type { Account } from "./tally";
import { type Spend, usageReport } from "./usage-report";

export type Period = "day" | "week";
export type Split = "agent" | "project" | "model";

export interface Series extends Spend {
  /** One agent, project or model, or how many of the smallest are taken together. */
  of: { name: string } | { others: number };
  /** Budget tokens in each period. */
  tokens: number[];
}

export interface PeriodUse {
  /** The first day of each period. */
  keys: string[];
  totals: number[];
  total: Spend;
  series: Record<Split, Series[]>;
}

export interface PastSession extends Spend {
  agent: string;
  id: string;
  project: string;
  /** Absent when the agent has deleted it. */
  transcript?: { title?: string };
}

export interface HistoryFacts {
  periods: Record<Period, PeriodUse>;
  sessions: PastSession[];
  suggestions: LimitSuggestion[];
}

const PERIODS = { day: { count: 14, startOf: startOfDay }, week: { count: 8, startOf: startOfWeek } };
const MOST_SESSIONS = 40;
const MOST_NAMED_SERIES = 5;

export const historyFacts = (accounts: Account[], limitReadings: AgentsReading[], now: number): HistoryFacts => ({
  periods: { day: periodUse(accounts, "day", now), week: periodUse(accounts, "week", now) },
  sessions: pastSessions(accounts),
  suggestions: suggestLimits(accounts, limitReadings, now),
});

function periodUse(accounts: Account[], by: Period, now: number): PeriodUse {
  const { count, startOf } = PERIODS[by];
  const starts = Array.from({ length: count }, (_, index) => startOf(now, index + 1 - count));
  const keys = starts.map(dayKey);
  const since = keys[0];
  const useOf = (own: Account[]): Omit<Series, "of"> => {
    const { rows, totals: usage, by: _, ...spend } = usageReport(own, by, { since });
    return { ...spend, usage, tokens: keys.map((key) => rows.find((row) => row.key === key)?.budgetTokens ?? 0) };
  };
  const splitBy = (split: Split): Series[] => {
    const ranked = usageReport(accounts, split, { since }).rows.map(({ key }) => key);
    // A single one that is left over keeps its name.
    const named = ranked.length > MOST_NAMED_SERIES + 1 ? ranked.slice(0, MOST_NAMED_SERIES) : ranked;
    const nameOf = (account: Account): string => account[split] || "unknown";
    const byName = groupBy(accounts, nameOf);
    const others = accounts.filter((account) => !named.includes(nameOf(account)));
    return [
      ...named.map((name) => ({ of: { name }, ...useOf(byName.get(name) ?? []) })),
      { of: { others: ranked.length - named.length }, ...useOf(others) },
    ].filter(({ responses }) => responses > 0);
  };
  const { tokens: totals, ...total } = useOf(accounts);
  return {
    keys,
    totals,
    total,
    series: { agent: splitBy("agent"), project: splitBy("project"), model: splitBy("model") },
  };
}

function pastSessions(accounts: Account[]): PastSession[] {
  const bySession = new Map(accounts.toReversed().map((account) => [account.session || "unknown", account]));
  const latest = usageReport(accounts, "session")
    .rows.filter(({ responses, budgetTokens }) => responses + budgetTokens > 0)
    .sort((a, b) => b.lastUsedAt - a.lastUsedAt)
    .slice(0, MOST_SESSIONS);
  return latest.map(({ key, ...spend }) => ({
    ...spend,
    id: key,
    agent: bySession.get(key)?.agent ?? "",
    project: bySession.get(key)?.project ?? "",
  }));
}
