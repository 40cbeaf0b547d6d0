// When a hook has something to tell the agent. Every word enters its context, so that is seldom.

import type { Task } from "../plan/task";
import { unfinished } from "../plan/task";
import type { Check } from "./check";
import { MOMENTS } from "./notices";
import type { Verdict } from "./verdict";
import { isAtLeast } from "./verdict";

/** The gravest verdict that a session has been told since its last compaction. */
export interface LastWarning {
  fill: string;
  verdict: Verdict;
  /** How often things have become worse, which tells one worsening from the next. */
  round: number;
}

/** A verdict that eases a little and comes back is no news. Only an all-clear or a compaction starts again. */
export function nextWarning(last: LastWarning | undefined, fill: string, { verdict, context }: Check): LastWarning {
  const { round = 0 } = last ?? {};
  const isOnlyDoubt = verdict === "caution" && context?.lowerBound && context.status === "ok";
  if (!isAtLeast(verdict, "caution") || isOnlyDoubt) return { fill, verdict: "go", round };
  return last?.fill === fill && isAtLeast(last.verdict, verdict) ? last : { fill, verdict, round: round + 1 };
}

export const isLargePlan = (tasks: Task[]): boolean => unfinished(tasks).length >= MOMENTS.tasks;
