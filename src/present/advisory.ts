// What an agent is told about its own budget. Every word enters its context, so there are few.

import { clip, listed } from "../core/text";
import type { Check } from "../core/verdict/check";
import { contextAmount, PARTIAL_NOTE, promptsLeft } from "./context";
import { verdictView } from "./verdict";

const LONGEST_REASONS = 150;

export function advisory(check: Check): string {
  const { context, forecast } = check;
  const { headline, reasons, decisive, advice, newSession, partial } = verdictView(check);
  const figures = [context && contextAmount(context), forecast && promptsLeft(forecast.promptsLeft)]
    .filter(Boolean)
    .join(", ");
  const why = clip(reasons.slice(0, decisive).join(" "), LONGEST_REASONS);
  return [
    `Leeway: ${headline.toUpperCase()}.`,
    why,
    figures && `Context: ${figures}.`,
    partial && PARTIAL_NOTE,
    advice,
    newSession && "Tell the user.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function secretQuestion(kinds: string[], isHeld: boolean): string {
  const found = `Leeway: this brief holds a secret (${listed(kinds)}).`;
  return `${found} ${isHeld ? "Take it out, or ask the user. If they agree, send the same call again." : "Send it to the subagent anyway?"}`;
}
