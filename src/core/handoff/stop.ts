// Where a session stopped.

import type { Action } from "../events";
import { type Deed, isDeed, isTurnFinished, type Moment } from "./story";

export interface Stop {
  /** `unanswered` is a call with no result, and `no-reply` a request that the agent has done nothing about. */
  how: "finished" | "user" | "error" | "unanswered" | "no-reply" | "unknown";
  /** The call that was left unanswered, or that the user stopped. */
  call?: Action;
  reply?: string;
  /** The reply came before the newest request. */
  isReplyOlder: boolean;
  callsAfterReply: number;
}

/** A handoff is often asked for by the agent itself, whose call has no result until it is made. */
const asksForHandoff = ({ action }: Deed): boolean =>
  (action.type === "other" && action.name.endsWith("hand_off")) ||
  (action.type === "command" && /\b(?:leeway|cli\.js)\S* handoff\b/.test(action.command));

const isOwnDeed = (moment: Moment): moment is Deed => isDeed(moment) && !moment.bySubagent && !asksForHandoff(moment);
const isWork = (moment: Moment): boolean => isOwnDeed(moment) && moment.action.type !== "bookkeeping";

/** The last reply before a place, with the blocks that came straight before it. */
export function replyBefore(moments: Moment[], end: number): { text?: string; at: number } {
  const earlier = moments.slice(0, end);
  const at = earlier.findLastIndex(({ kind }) => kind === "reply");
  const start = earlier.slice(0, at + 1).findLastIndex((moment) => moment.kind === "prompt" || isWork(moment));
  const blocks = earlier
    .slice(start + 1, at + 1)
    .flatMap((moment) => (moment.kind === "reply" ? moment.text.trim() : []));
  return { text: blocks.join("\n\n") || undefined, at };
}

export function stopOf(moments: Moment[], logsResults: boolean): Stop {
  const { text: reply, at } = replyBefore(moments, moments.length);
  const prompt = moments.findLastIndex(({ kind }) => kind === "prompt");
  return {
    ...endingOf(moments.slice(Math.max(0, prompt, at)), logsResults),
    reply,
    isReplyOlder: at < prompt,
    callsAfterReply: moments.slice(Math.max(at, prompt) + 1).filter(isWork).length,
  };
}

/** `moments` begin with the last reply or prompt. */
function endingOf(moments: Moment[], logsResults: boolean): Pick<Stop, "how" | "call"> {
  const deeds = moments.filter(isOwnDeed);
  const ends = moments.slice(moments.findLastIndex(isOwnDeed) + 1).filter((moment) => moment.kind === "turn-end");
  const unanswered = logsResults ? deeds.findLast(({ result }) => !result) : undefined;
  const last = deeds.at(-1);
  const declined = last?.result?.status === "declined" && !last.result.said ? last : undefined;
  // A stop that follows a finished turn stopped nothing.
  const hasReplied = moments[0]?.kind === "reply" && !deeds.some(isWork);
  if (hasReplied && ends[0] && isTurnFinished(ends[0])) return { how: "finished" };
  const stoppedBy = ends.find((end) => end.stoppedBy)?.stoppedBy ?? (declined && "user");
  if (stoppedBy) return { how: stoppedBy, call: (unanswered ?? declined)?.action };
  if (unanswered) return { how: "unanswered", call: unanswered.action };
  return { how: moments[0]?.kind === "prompt" && !deeds.length ? "no-reply" : "unknown" };
}

export const isInterrupted = ({ how }: Stop): boolean => how === "user" || how === "unanswered";
