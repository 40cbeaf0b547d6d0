// What an agent is told about its own budget. Every word enters its context, so there are few.

import type { Cost } from "../core/cost/options";
import { listed } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Reason } from "../core/verdict/verdict";
import { contextAmount, PARTIAL_NOTE, promptsLeft } from "./context";
import { cacheLoss } from "./cost";
import { coldComparison, reasonText } from "./reasons";
import { adviceOf, headlineOf, leadingReasons } from "./verdict";

const LONGEST_REASONS = 200;

export function advisory(check: Check): string {
  const { context, forecast, move, newSession, partial } = check;
  const lead = leadingReasons(check).map((reason) => reasonText(withoutTitle(reason), check));
  const figures = [context && contextAmount(context), forecast && promptsLeft(forecast.promptsLeft)]
    .filter(Boolean)
    .join(", ");
  // Only the user can compact or start a session.
  const request = `${move === "compact" ? `send ${check.compaction?.command} or ` : ""}hand off to a new session`;
  return [
    `Leeway: ${headlineOf(check).toUpperCase()}.`,
    ...lead.filter((_, index) => !index || lead.slice(0, index + 1).join(" ").length <= LONGEST_REASONS),
    figures && `Context: ${figures}.`,
    partial && PARTIAL_NOTE,
    move === "continue" ? adviceOf(check) : `Finish the step in hand, then tell the user to ${request}.`,
    move === "continue" && newSession && "Tell the user.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Another session's title is the user's words from elsewhere, which are not for this model. */
function withoutTitle(reason: Reason): Reason {
  if (reason.code !== "pace" || !reason.limit.pace?.spender) return reason;
  const pace = { ...reason.limit.pace, spender: { ...reason.limit.pace.spender, title: undefined } };
  return { ...reason, limit: { ...reason.limit, pace } };
}

/** What the user is told as they send a prompt into a cold and costly session. */
export function coldPromptWarning(
  check: Check,
  cost: Cost,
  { isHeld, canClear }: { isHeld: boolean; canClear: boolean },
): string {
  const wayOut = canClear
    ? "save a handoff (Hand Off in the editor, or leeway handoff --write) and type /clear"
    : "save a handoff (Hand Off in the editor, or leeway handoff --copy) and paste its prompt into a new session";
  const next = isHeld
    ? `This prompt was not sent. Send it again to go on, or ${wayOut}.`
    : `Next time, first ${wayOut}.`;
  return `Leeway: ${cacheLoss(check.cache)} ${coldComparison(cost)} ${next}`;
}

export function secretQuestion(kinds: string[], isHeld: boolean): string {
  const found = `Leeway: this brief holds a secret (${listed(kinds)}).`;
  return `${found} ${isHeld ? "Take it out, or ask the user. If they agree, send the same call again." : "Send it to the subagent anyway?"}`;
}
