// Limits that would suit the user, judging by recent use.

import { DAY, dayKey, HOUR, MINUTE, QUARTER_HOUR, startOfDay } from "../calendar";
import { maxBy, median } from "../collections";
import { roundOutward } from "../estimate/range";
import { usedSince } from "../limits/limits";
import type { LimitReading } from "../limits/readings";
import { recentUse } from "./recent-use";
import type { Account } from "./tally";
import { usageReport } from "./usage-report";

export interface LimitSuggestion {
  setting: "budget.fiveHours" | "budget.daily" | "budget.weekly";
  tokens: number;
  basis: { code: "busiest" | "typical" } | { code: "refusal"; time: number };
}

export type AgentsReading = LimitReading & { agent: string };

const RECENT_DAYS = 35;
const QUARTERS_IN_FIVE_HOURS = 20;

export function suggestLimits(accounts: Account[], limitReadings: AgentsReading[], now: number): LimitSuggestion[] {
  const since = startOfDay(now, -RECENT_DAYS);
  const totalsBy = (by: "day" | "week"): number[] =>
    usageReport(accounts, { by, since: dayKey(since) }).rows.flatMap(({ budgetTokens }) => budgetTokens || []);
  const days = totalsBy("day");
  const weeks = totalsBy("week");
  const refusal = maxBy(
    limitReadings.filter(({ refused, time, minutes, model }) => refused && minutes && !model && time > since),
    ({ time }) => time,
  );
  const suggestions: LimitSuggestion[] = [
    ...(refusal ? [usedBeforeRefusal(accounts, refusal, now)] : []),
    { setting: "budget.fiveHours", tokens: busiestFiveHours(accounts, now), basis: { code: "busiest" } },
    { setting: "budget.daily", tokens: median(days), basis: { code: "typical" } },
    { setting: "budget.daily", tokens: Math.max(0, ...days), basis: { code: "busiest" } },
    { setting: "budget.weekly", tokens: median(weeks), basis: { code: "typical" } },
    { setting: "budget.weekly", tokens: Math.max(0, ...weeks), basis: { code: "busiest" } },
  ];
  return suggestions.filter(({ tokens }) => tokens > 0).map(rounded);
}

/** Down from a refusal, so that the limit comes before the next one, and up from use that went through. */
function rounded(suggestion: LimitSuggestion): LimitSuggestion {
  const { tokens, basis } = suggestion;
  const { low, high } = roundOutward({ low: tokens, mid: tokens, high: tokens });
  return { ...suggestion, tokens: basis.code === "refusal" ? low : high };
}

function usedBeforeRefusal(accounts: Account[], refusal: AgentsReading, now: number): LimitSuggestion {
  const { agent, time, minutes, resetsAt } = refusal;
  const ofAgent = accounts.filter((account) => account.agent === agent);
  // The window of the oldest refusal that counts can begin a week before it.
  const quarters = recentUse(ofAgent, now, RECENT_DAYS + 7).quarters.filter(([start]) => start <= time);
  return {
    setting: minutes * MINUTE > DAY ? "budget.weekly" : "budget.fiveHours",
    tokens: usedSince({ quarters }, (resetsAt || time) - minutes * MINUTE),
    basis: { code: "refusal", time },
  };
}

function busiestFiveHours(accounts: Account[], now: number): number {
  const { quarters } = recentUse(accounts, now, RECENT_DAYS);
  const totals = quarters.map(([start], index) => {
    const latest = quarters.slice(Math.max(0, index - QUARTERS_IN_FIVE_HOURS), index + 1);
    return usedSince({ quarters: latest }, start + QUARTER_HOUR - 5 * HOUR);
  });
  return Math.max(0, ...totals);
}
