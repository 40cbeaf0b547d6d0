import type { Capacity } from "../context/capacity";
import { CONTEXT_MARKS, type Context } from "../context/context";
import type { Forecast } from "../context/forecast";
import { BUDGET_MARKS, type Budget } from "../limits/budget";
import type { Limit } from "../limits/limits";
import type { Prices } from "../pricing/prices";

/** From the gravest down. */
export const VERDICTS = ["stop", "defer", "new-session", "warn", "caution", "go", "unknown"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const isAtLeast = (verdict: Verdict, level: Verdict): boolean =>
  VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(level);

/** All that a decision may rest on. */
export interface Facts {
  now: number;
  context: Context | null;
  budget: Budget;
  forecast: Forecast | null;
  capacity: Capacity | null;
  prices: Prices | null;
  /** The agent is in the middle of a turn. */
  working: boolean;
  /** They come from the start and the end of a transcript whose middle is still to be read. */
  partial: boolean;
}

type Ground =
  | { code: "over-mark"; mark: number }
  | { code: "limit"; limit: Limit }
  /** Above the mark, the context has a reason of its own. */
  | { code: "many-tasks"; isOverMark: boolean }
  | { code: "context" | "lower-bound" | "near-compaction" | "needs-fresh-session" | "fits-nowhere" | "no-evidence" };

export type Reason = Ground & { verdict: Verdict };

export interface Decision {
  verdict: Verdict;
  newSession: boolean;
  /** The gravest first. */
  reasons: Reason[];
}

const MANY_TASKS = 5;
const LAST_ROOM_SHARE = 0.05;

export function decide(facts: Facts): Decision {
  const reasons = [...contextReasons(facts), ...budgetReasons(facts.budget), ...capacityReasons(facts)];
  reasons.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  const [gravest = allClear(facts), ...lesser] = reasons;
  return {
    verdict: gravest.verdict,
    newSession: reasons.some(({ verdict }) => verdict === "stop" || verdict === "new-session"),
    reasons: [gravest, ...lesser],
  };
}

/** Each band of a figure gives its reason once: a context over 85% is not also said to be over 65% and 40%. */
function contextReasons({ context, capacity }: Facts): Reason[] {
  if (!context) return [];
  const { caution, newSession, stop } = CONTEXT_MARKS;
  const { percent } = context;
  const hasManyTasks = percent >= caution && capacity?.origin === "plan" && capacity.tasks >= MANY_TASKS;
  const reasons: Reason[] = [];
  if (percent > stop) reasons.push({ verdict: "stop", code: "over-mark", mark: stop });
  else if (percent > newSession) reasons.push({ verdict: "new-session", code: "over-mark", mark: newSession });
  else if (percent >= caution && !hasManyTasks) reasons.push({ verdict: "caution", code: "context" });
  else if (percent < caution && context.lowerBound) reasons.push({ verdict: "caution", code: "lower-bound" });
  if (context.compactsAt !== null && context.room < LAST_ROOM_SHARE * context.window)
    reasons.push({ verdict: "stop", code: "near-compaction" });
  if (hasManyTasks) reasons.push({ verdict: "new-session", code: "many-tasks", isOverMark: percent > newSession });
  return reasons;
}

function budgetReasons({ daily, weekly }: Budget): Reason[] {
  const reasonsOf = (limit: Limit | null, whenCritical: Verdict): Reason[] => {
    if (!limit || limit.percent < BUDGET_MARKS.caution) return [];
    return [{ verdict: limit.percent >= BUDGET_MARKS.critical ? whenCritical : "caution", code: "limit", limit }];
  };
  return [...reasonsOf(daily, "defer"), ...reasonsOf(weekly, "warn")];
}

function capacityReasons({ capacity }: Facts): Reason[] {
  if (capacity?.fits === "fresh-session") return [{ verdict: "new-session", code: "needs-fresh-session" }];
  return capacity?.fits === "nowhere" ? [{ verdict: "caution", code: "fits-nowhere" }] : [];
}

function allClear({ context, budget }: Facts): Reason {
  const limit = budget.daily ?? budget.weekly;
  if (context) return { verdict: "go", code: "context" };
  return limit ? { verdict: "go", code: "limit", limit } : { verdict: "unknown", code: "no-evidence" };
}
