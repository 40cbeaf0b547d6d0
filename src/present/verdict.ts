// The words for a decision.

import { oneLine, plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Reason, Verdict } from "../core/verdict/verdict";
import { assumedWindowNote, contextPercent, PARTIAL_NOTE } from "./context";
import { range, short } from "./format";
import { limitSentence, resetOf } from "./limits";

export const HEADLINES: Record<Verdict, string> = {
  stop: "Stop",
  defer: "Wait",
  "new-session": "New session",
  warn: "Near the limit",
  caution: "Caution",
  go: "Go",
  unknown: "Unknown",
};

export interface VerdictView {
  verdict: Verdict;
  newSession: boolean;
  headline: string;
  advice: string;
  reasons: string[];
  /** How many of the reasons, from the first, led to the verdict. The rest belong to lesser rows. */
  decisive: number;
  partial: boolean;
}

export function verdictView(check: Check): VerdictView {
  const { verdict, newSession, reasons, partial } = check;
  return {
    verdict,
    newSession,
    headline: HEADLINES[verdict],
    advice: adviceOf(check),
    reasons: reasons.map((reason) => reasonText(reason, check)),
    decisive: reasons.filter((reason) => reason.verdict === verdict).length,
    partial,
  };
}

function reasonText(reason: Reason, { context, capacity, now }: Check): string {
  const used = context && `${contextPercent(context)} of the context is used`;
  const need = capacity && `The work left needs ${range(capacity.need)}`;
  const room = context?.room ?? 0;
  switch (reason.code) {
    case "context":
      return `${used}.`;
    case "over-mark":
      return `${used}, over the ${reason.mark}% mark.`;
    case "lower-bound":
      return `${used}. The log leaves out tool results, so it may be far more.`;
    case "near-compaction":
      return room > 0
        ? `Only ${short(room)} tokens are left before the agent compacts by itself.`
        : "The agent is due to compact by itself.";
    case "many-tasks":
      return reason.isOverMark
        ? `The plan has ${capacity?.tasks} tasks left.`
        : `${used}, with ${capacity?.tasks} tasks left.`;
    case "needs-fresh-session":
      return `${need}, and only ${short(room)} is free here.`;
    case "fits-nowhere":
      return `${need}, more than any one session holds.`;
    case "limit":
      return limitSentence(reason.limit, now);
    case "no-evidence":
      return "There is no session and no budget to judge by.";
  }
}

export function adviceOf({ verdict, budget, working, now }: Check): string {
  const reset = budget.daily && resetOf(budget.daily, now);
  const advice: Record<Verdict, string> = {
    stop: "Hand off now.",
    defer: reset ? `Wait until the budget ${reset}.` : "Wait for the budget to reset.",
    "new-session": working ? "Hand off when this turn ends." : "Save the plan and start afresh.",
    warn: (budget.weekly?.percent ?? 0) < 100 ? "The spending limit is near." : "The spending limit is reached.",
    caution: "Go on, and watch.",
    go: "Run it in this session.",
    unknown: "Prompt an agent in this folder.",
  };
  return advice[verdict];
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
  const { headline, reasons, advice } = verdictView(check);
  return oneLine(`${headline.toUpperCase()}: ${reasons.join(" ")} ${advice}`);
}
