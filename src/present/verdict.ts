// The words for a decision. They lead with the move.

import type { Move } from "../core/cost/options";
import { oneLine, plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import { awaitedLimit, type Reason, type Verdict } from "../core/verdict/verdict";
import { compactCommand } from "./compact-command";
import { assumedWindowNote, PARTIAL_NOTE } from "./context";
import { resetOf } from "./limits";
import { reasonText } from "./reasons";

export interface VerdictView {
  verdict: Verdict;
  newSession: boolean;
  move: Move;
  headline: string;
  /** The decisive reason, and then any limit that it must not hide. */
  lead: string[];
  advice: string;
  reasons: string[];
  action: MoveAction | null;
  partial: boolean;
}

/** The one button that makes the move. */
export type MoveAction = { kind: "hand-off" } | { kind: "copy"; label: string; command: string };

export function moveAction(check: Check): MoveAction | null {
  const { move, newSession, compaction, inHand, sessionKey } = check;
  if (move === "compact" && compaction)
    return { kind: "copy", label: `Copy ${compaction.command}`, command: compactCommand(compaction, inHand) };
  return newSession && sessionKey ? { kind: "hand-off" } : null;
}

export function verdictView(check: Check): VerdictView {
  const { verdict, newSession, move, reasons, partial } = check;
  return {
    verdict,
    newSession,
    move,
    headline: headlineOf(check),
    lead: leadingReasons(check).map((reason) => reasonText(reason, check)),
    advice: adviceOf(check),
    reasons: reasons.map((reason) => reasonText(reason, check)),
    action: moveAction(check),
    partial,
  };
}

export function leadingReasons(check: Check): Check["reasons"] {
  const { reasons } = check;
  const awaited = mustWait(check) ? awaitedLimit(check) : undefined;
  const decisive = reasons.find((reason) => reason.code === "limit" && reason.limit === awaited) ?? reasons[0];
  const mustShow = ({ code, verdict }: Reason): boolean =>
    code === "fits-nowhere" || (code === "limit" ? verdict !== "caution" : code === "pace" && decisive.code !== "pace");
  return [decisive, ...reasons.filter((reason) => reason !== decisive && mustShow(reason))];
}

/** A full context is said first even then, since it can be handed off while waiting. */
const mustWait = (check: Check): boolean => check.verdict !== "stop" && awaitedLimit(check) !== undefined;

export function headlineOf(check: Check): string {
  const { verdict, move, working } = check;
  if (mustWait(check)) return "Wait";
  // Which is better depends on how the turn ends.
  if (move !== "continue" && working)
    return `${move === "compact" ? "Compact or restart" : "Start afresh"} after this turn`;
  if (move !== "continue")
    return `${move === "compact" ? "Compact" : "Start afresh"}${verdict === "stop" ? " now" : ""}`;
  if (verdict === "new-session") return "Finish up here";
  if (verdict === "warn") return "Near the limit";
  return verdict === "unknown" ? "No session" : verdict === "caution" ? "Go on, with care" : "Go on";
}

/** What to do about the context alone. */
export function contextAdvice({ move, newSession, working, compaction }: Check): string | undefined {
  if (move === "continue")
    return newSession ? "Finish this thread here, and start afresh before the next task." : undefined;
  if (move === "restart") return working ? "Let the agent finish, then hand off." : "Hand off to a new session.";
  return working
    ? `Let the agent finish. Then send ${compaction?.command}, or hand off if the task is done.`
    : `Send ${compaction?.command} to keep the thread.`;
}

export function adviceOf(check: Check): string {
  const { verdict, now } = check;
  const [aboutContext, awaited] = [contextAdvice(check), awaitedLimit(check)];
  if (awaited)
    return [`Wait until the budget ${resetOf(awaited, now) ?? "resets"}.`, aboutContext].filter(Boolean).join(" ");
  if (aboutContext) return aboutContext;
  if (verdict === "warn") return "Keep what is left for what matters.";
  if (verdict === "caution")
    return check.reasons[0].code === "fits-nowhere" ? "Do the first part here." : "Keep the next task small.";
  return verdict === "go" && check.context ? "Run it in this session." : "Prompt an agent in this folder.";
}

/** Nothing where the headline and its button have said it all. */
export function furtherAdvice(check: Check): string | null {
  const isPlain = check.verdict === "go" || (check.move === "restart" && !check.working && !awaitedLimit(check));
  return isPlain ? null : adviceOf(check);
}

export function notesOn({ context, capacity, partial }: Check): string[] {
  return [
    partial ? PARTIAL_NOTE : "",
    context ? assumedWindowNote(context) : "",
    context?.compactions ? `The agent has compacted this conversation ${plural(context.compactions, "time")}.` : "",
    capacity?.error ? `No waves can be planned. ${capacity.error}.` : "",
  ].filter(Boolean);
}

export function verdictLine(check: Check): string {
  const { headline, lead, advice } = verdictView(check);
  return oneLine(`${headline.toUpperCase()}: ${lead.join(" ")} ${advice}`);
}
