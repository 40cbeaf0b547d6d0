// When a hook has something to tell the agent. Every word enters its context, so that is seldom.

import type { Task } from "../plan/task";
import { unfinished } from "../plan/task";
import type { Check } from "./check";
import { MOMENTS } from "./notices";
import type { Verdict } from "./verdict";
import { isAtLeast } from "./verdict";

/** The gravest verdict that a session has been told since its last compaction. */
export interface LastWarning {
  /** Unknown while the transcript is only partly read, as its last compaction then is. */
  fill?: string;
  verdict: Verdict;
  /** How often things have become worse, which tells one worsening from the next. */
  round: number;
}

/** A verdict that eases a little and comes back is no news. Only an all-clear or a compaction starts again. */
export function nextWarning(last: LastWarning | undefined, seen: string, check: Check): LastWarning {
  const { reasons, context, partial } = check;
  // What the context costs is the user's matter, and no reason to interrupt the work.
  const verdict = reasons.find(({ code }) => code !== "payback" && code !== "cold-cache")?.verdict ?? "go";
  const { round = 0 } = last ?? {};
  const fill = partial ? last?.fill : seen;
  const isOnlyDoubt = verdict === "caution" && context?.lowerBound && context.status === "ok";
  if (!isAtLeast(verdict, "caution") || isOnlyDoubt) return { fill, verdict: "go", round };
  const isKnown = last !== undefined && (last.fill ?? fill) === fill && isAtLeast(last.verdict, verdict);
  return isKnown ? { ...last, fill } : { fill, verdict, round: round + 1 };
}

/** Going on must cost this many restarts for every pause to be worth a word. Below that, one in each fill is. */
const RESTARTS_WORTH_REPEATING = 1.5;

/** For a prompt into a cold and costly session. The warning is due if all of them are new. */
export function coldPromptOccasions(check: Check, fill: string, isHeld: boolean): string[] {
  const { cache, cost, reasons, sessionKey, partial } = check;
  if (!cost || cache.state !== "cold" || !reasons.some(({ code }) => code === "cold-cache")) return [];
  const isDear = cost.nextRequest.cold >= RESTARTS_WORTH_REPEATING * cost.options.restart.first.mid;
  const pause = `cold ${sessionKey} until ${cache.expiresAt}`;
  return isHeld || isDear || partial ? [pause] : [pause, `cold ${fill}`];
}

export const isLargePlan = (tasks: Task[]): boolean => unfinished(tasks).length >= MOMENTS.tasks;
