import { contextPercent, resetOf } from "../../present/figures";
import { percent, range, short } from "../../present/format";
import type { Capacity } from "../context/capacity";
import { CONTEXT_MARKS, type Context } from "../context/context";
import { BUDGET_MARKS, type Budget } from "../limits/budget";
import type { Limit } from "../limits/limits";

/** From the gravest down. */
export const VERDICTS = ["stop", "defer", "new-session", "warn", "caution", "go", "unknown"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const isAtLeast = (verdict: Verdict, level: Verdict): boolean =>
  VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(level);

export interface Decision {
  verdict: Verdict;
  newSession: boolean;
  headline: string;
  advice: string;
  reasons: string[];
  /** How many of the reasons, from the first, led to the verdict. The rest belong to lesser rows. */
  decisive: number;
}

export interface Facts {
  context: Context | null;
  budget: Budget;
  capacity: Capacity | null;
  /** The agent is in the middle of a turn. */
  working: boolean;
  now: number;
}

const MANY_TASKS = 5;
const LAST_ROOM_SHARE = 0.05;

const HEADLINES: Record<Verdict, string> = {
  stop: "Stop",
  defer: "Wait",
  "new-session": "New session",
  warn: "Near the limit",
  caution: "Caution",
  go: "Go",
  unknown: "Unknown",
};

export function decide(facts: Facts): Decision {
  const rows = VERDICTS.flatMap((verdict) =>
    reasonsFor(verdict, facts)
      .filter(Boolean)
      .map((reason) => ({ verdict, reason: reason as string })),
  );
  const applying = [...new Set(rows.map(({ verdict }) => verdict))];
  const verdict = applying[0] ?? (facts.context || facts.budget.status !== "unknown" ? "go" : "unknown");
  return {
    verdict,
    newSession: applying.includes("stop") || applying.includes("new-session"),
    headline: HEADLINES[verdict],
    advice: adviceFor(verdict, facts),
    reasons: rows.length ? rows.map(({ reason }) => reason) : [allClear(facts)],
    decisive: rows.filter((row) => row.verdict === verdict).length || 1,
  };
}

/** Each band of a figure gives its reason once: a context over 85% is not also said to be over 65% and 40%. */
function reasonsFor(verdict: Verdict, { context, budget, capacity, now }: Facts): (string | false | null)[] {
  const { caution, newSession, stop } = CONTEXT_MARKS;
  const level = context?.percent ?? 0;
  const used = context && `${contextPercent(context)} of the context is used`;
  const tasks = capacity?.origin === "plan" ? capacity.tasks : 0;
  const need = capacity && `The work left needs ${range(capacity.need)}`;
  const within = (limit: Limit | null, least: number, below = Number.POSITIVE_INFINITY): string | false =>
    limit !== null && limit.percent >= least && limit.percent < below && describeLimit(limit, now);

  switch (verdict) {
    case "stop":
      return [
        level > stop && `${used}, over the ${stop}% mark.`,
        context?.compactsAt != null &&
          context.room < LAST_ROOM_SHARE * context.window &&
          (context.room > 0
            ? `Only ${short(context.room)} tokens are left before the agent compacts by itself.`
            : "The agent is due to compact by itself."),
      ];
    case "defer":
      return [within(budget.daily, BUDGET_MARKS.critical)];
    case "new-session":
      return [
        level > newSession && level <= stop && `${used}, over the ${newSession}% mark.`,
        level >= caution &&
          tasks >= MANY_TASKS &&
          (level > newSession ? `The plan has ${tasks} tasks left.` : `${used}, with ${tasks} tasks left.`),
        capacity?.fits === "in a fresh session" && `${need}, and only ${short(context?.room ?? 0)} is free here.`,
      ];
    case "warn":
      return [within(budget.weekly, BUDGET_MARKS.critical)];
    case "caution":
      return [
        level >= caution && level <= newSession && tasks < MANY_TASKS && `${used}.`,
        level < caution &&
          Boolean(context?.lowerBound) &&
          `${used}. The log leaves out tool results, so it may be far more.`,
        within(budget.daily, BUDGET_MARKS.caution, BUDGET_MARKS.critical),
        within(budget.weekly, BUDGET_MARKS.caution, BUDGET_MARKS.critical),
        capacity?.fits === "in no one session" && `${need}, more than any one session holds.`,
      ];
    default:
      return [];
  }
}

function describeLimit(limit: Limit, now: number): string {
  const period =
    limit.label === "Today"
      ? "today’s budget"
      : limit.label === "Week"
        ? "this week’s budget"
        : `the budget for ${limit.label}`;
  const reset = resetOf(limit, now);
  return `${percent(limit.percent)} of ${period} is used (${limit.source})${reset ? `; it ${reset}` : ""}.`;
}

function allClear({ context, budget, now }: Facts): string {
  if (context) return `${contextPercent(context)} of the context is used.`;
  const limit = budget.daily ?? budget.weekly;
  return limit ? describeLimit(limit, now) : "There is no session and no budget to judge by.";
}

function adviceFor(verdict: Verdict, { budget, working, now }: Facts): string {
  const reset = budget.daily && resetOf(budget.daily, now);
  const advice: Record<Verdict, string> = {
    stop: "Hand off now.",
    defer: reset ? `Wait until the budget ${reset}.` : "Wait for the budget to reset.",
    "new-session": working ? "Hand off when this turn ends." : "Save the plan and start afresh.",
    warn: "The spending limit is near.",
    caution: "Go on, and watch.",
    go: "Run it in this session.",
    unknown: "Prompt an agent in this folder.",
  };
  return advice[verdict];
}
