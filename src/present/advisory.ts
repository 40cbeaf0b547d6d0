// What an agent is told about its own budget. Every word enters its context, so there are few.

import { clip, listed } from "../core/text";
import type { Check } from "../core/verdict/check";
import { isAtLeast, type Verdict } from "../core/verdict/verdict";
import { contextAmount, promptsLeft } from "./figures";

/** What a session has been told since its last compaction. */
export interface Told {
  fill: string;
  verdict: Verdict;
  /** How often things have become worse, which tells one worsening from the next. */
  round: number;
}

const LONGEST_REASONS = 150;

export function advisory({ headline, reasons, decisive, advice, context, forecast, newSession }: Check): string {
  const figures = [context && contextAmount(context), forecast && promptsLeft(forecast.promptsLeft)]
    .filter(Boolean)
    .join(", ");
  const why = clip(reasons.slice(0, decisive).join(" "), LONGEST_REASONS);
  return [
    `Leeway: ${headline.toUpperCase()}.`,
    why,
    figures && `Context: ${figures}.`,
    advice,
    newSession && "Tell the user.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A verdict that eases a little and comes back is no news. Only an all-clear or a compaction starts again. */
export function afterTelling(told: Told | undefined, fill: string, { verdict, context }: Check): Told {
  const { round = 0 } = told ?? {};
  const isOnlyDoubt = verdict === "caution" && context?.lowerBound && context.status === "ok";
  if (!isAtLeast(verdict, "caution") || isOnlyDoubt) return { fill, verdict: "go", round };
  return told?.fill === fill && isAtLeast(told.verdict, verdict) ? told : { fill, verdict, round: round + 1 };
}

export function secretQuestion(kinds: string[], isHeld: boolean): string {
  const found = `Leeway: this brief holds a secret (${listed(kinds)}).`;
  return `${found} ${isHeld ? "Take it out, or ask the user. If they agree, send the same call again." : "Send it to the subagent anyway?"}`;
}
