// History as the History tab and Set Budget show it.

import { dayKey } from "../core/calendar";
import { sessionKey } from "../core/session/session";
import { fileName } from "../core/text";
import type { HistoryFacts, PastSession, Period, PeriodUse, Split } from "../core/usage/overview";
import type { LimitSuggestion } from "../core/usage/suggestions";
import type { Spend } from "../core/usage/usage-report";
import { counted, dotted, listPrice, sessionTitle, short } from "./format";
import { marksExplained } from "./usage";

export interface SpendRow {
  label: string;
  /** In full, where the label is only a folder's name. */
  name: string;
  budgetTokens: string;
  cacheReads: string;
  price: string;
}

interface PeriodView {
  caption: string;
  keys: string[];
  /** The user's own, or 0. */
  limit: number;
  /** The chart as text. */
  description: string;
  series: Record<Split, (SpendRow & { tokens: number[] })[]>;
  total: SpendRow;
  /** What the marks in the table mean. */
  notes: string[];
}

export interface PastSessionView {
  title: string;
  /** Null once the transcript is gone. */
  opens: { key: string; folder: string } | null;
  budgetTokens: string;
  origin: string;
  lastUsedAt: number;
}

export interface HistoryView {
  periods: Record<Period, PeriodView>;
  sessions: PastSessionView[];
  suggestions: (Pick<LimitSuggestion, "setting" | "tokens"> & { label: string; why: string })[];
}

type AgentLabel = (agent: string) => string;

export function historyView(
  { periods, sessions, suggestions }: HistoryFacts,
  limits: Record<Period, number>,
  agentLabel: AgentLabel,
): HistoryView {
  return {
    periods: {
      day: periodView(periods.day, "day", limits.day, agentLabel),
      week: periodView(periods.week, "week", limits.week, agentLabel),
    },
    sessions: sessions.map((session) => pastSessionView(session, agentLabel)),
    suggestions: suggestions.map((suggestion) => ({
      setting: suggestion.setting,
      tokens: suggestion.tokens,
      label: `${short(suggestion.tokens)} tokens`,
      why: basisText(suggestion),
    })),
  };
}

function periodView(
  { keys, totals, total, series }: PeriodUse,
  period: Period,
  limit: number,
  agentLabel: AgentLabel,
): PeriodView {
  const rows = (split: Split): PeriodView["series"][Split] =>
    series[split].map(({ of, tokens, ...spend }) => {
      const name = "others" in of ? `${of.others} others` : split === "agent" ? agentLabel(of.name) : of.name;
      return { name, label: split === "project" ? fileName(name) : name, tokens, ...spendCells(spend) };
    });
  const figures = keys.map((key, index) => `${key} ${short(totals[index] ?? 0)}`).join(", ");
  return {
    caption: `Last ${keys.length} ${period}s`,
    keys,
    limit,
    description: `Tokens by ${period}${limit ? `, against a limit of ${short(limit)}` : ""}: ${figures}.`,
    series: { agent: rows("agent"), project: rows("project"), model: rows("model") },
    total: { name: "", label: "Total", ...spendCells(total) },
    notes: marksExplained(total),
  };
}

const spendCells = (spend: Spend): Omit<SpendRow, "label" | "name"> => ({
  budgetTokens: counted(spend.budgetTokens, spend.usage),
  cacheReads: counted(spend.usage.cacheRead, spend.usage),
  price: listPrice(spend),
});

function pastSessionView(
  { agent, id, project, transcript, usage, budgetTokens, lastUsedAt }: PastSession,
  agentLabel: AgentLabel,
): PastSessionView {
  return {
    title: transcript ? sessionTitle(transcript.title) : "Transcript deleted",
    opens: transcript ? { key: sessionKey(agent, id), folder: project } : null,
    budgetTokens: counted(budgetTokens, usage),
    origin: dotted([fileName(project), agentLabel(agent)]),
    lastUsedAt,
  };
}

const SPANS: Record<LimitSuggestion["setting"], Record<"busiest" | "typical", string>> = {
  "budget.fiveHours": { busiest: "five hours", typical: "five hours" },
  "budget.daily": { busiest: "day", typical: "working day" },
  "budget.weekly": { busiest: "week", typical: "week" },
};

function basisText({ setting, basis }: LimitSuggestion): string {
  if (basis.code === "refusal") return `what you had used when you were refused on ${dayKey(basis.time)}`;
  const span = SPANS[setting][basis.code];
  return basis.code === "busiest" ? `your busiest ${span} lately` : `your typical ${span}`;
}
