// Text in the user's role may be a request, a command's echo, or a notice from the agent, a hook or a teammate.
import { isLocalCommand } from "../../core/activity/prompts";
import type { EventBody } from "../../core/events";
import { noticeEvent, promptEvent } from "../kit/prompts";
import { unwrap } from "./prompts";

interface Setting {
  images?: number;
  /** Who sent it, in releases that say. */
  origin?: string;
  afterCaveat?: boolean;
  /** No model has answered yet. */
  isOpening?: boolean;
}

const PEOPLE = ["human", "channel"];
const CAVEAT = /^(?:<local-command-caveat>|Caveat: The messages below)/;
const HOOK_OR_TASK = /^(?:\w+ hook feedback:|\{"task_id":|\[SYSTEM NOTIFICATION)/;
const OTHER_AGENT =
  /^(?:<(?:teammate|cross-session|agent)-message\b|(?:Another Claude session|A peer session|The coordinator) sent a message)/;
/** Local commands whose argument the agent then works on. */
const SETS_TO_WORK = /^\/(?:goal|plan) (?!(?:clear|open)$)/;

function tagged(content: string, tag: string): string {
  const [, after = ""] = content.split(`<${tag}>`, 2);
  return (after.split(`</${tag}>`, 1)[0] ?? "").trim();
}

export const isCaveat = (written: string): boolean => CAVEAT.test(written);

export const summaryEvent = (text: string): EventBody => ({
  kind: "injected",
  text,
  label: "the compaction summary",
  summary: true,
});

const commandEcho = (text: string): EventBody => ({ kind: "injected", text, label: "a command that you ran" });

export function writtenEvent(written: string, setting: Setting): EventBody {
  const opening = written.trimStart().slice(0, 100);
  if (/^<(?:task|agent)-notification>/.test(opening))
    return { kind: "subagent-end", child: tagged(written, "task-id") || tagged(written, "agent-id"), text: written };
  if (opening.startsWith("[Request interrupted")) return { kind: "turn-end", stoppedBy: "user" };
  if (opening.startsWith("This session is being continued from a previous")) return summaryEvent(written);
  if (opening.startsWith("<command-")) return commandEvent(written, setting);
  if (/^<(?:local-command-|bash-|user-memory-)/.test(opening) || isCaveat(opening)) return commandEcho(written);
  if (OTHER_AGENT.test(opening))
    return isBrief(written, setting)
      ? promptEvent(written, unwrap)
      : { kind: "injected", text: written, label: "a message from another agent" };
  if (HOOK_OR_TASK.test(opening) || !PEOPLE.includes(setting.origin ?? "human")) return noticeEvent(written);
  return promptEvent(written, unwrap, setting.images);
}

/** A command that sets the agent to work is echoed with its message first, and a local one follows a caveat. */
function commandEvent(written: string, { afterCaveat, images }: Setting): EventBody {
  const name = tagged(written, "command-name").replace(/^\/?(?=.)/, "/");
  const typed = `${name} ${unwrap(tagged(written, "command-args"))}`.trim();
  const isLocal = !written.trimStart().startsWith("<command-message>") && (afterCaveat || isLocalCommand(name));
  return name && (!isLocal || SETS_TO_WORK.test(typed))
    ? { kind: "prompt", text: written, typed, images }
    : commandEcho(written);
}

/** A teammate's own session has no user. The words that start it, and its lead's, are its requests. */
function isBrief(written: string, { isOpening }: Setting): boolean {
  const isFromLead = /^\s*<teammate-message teammate_id="team-lead"/.test(written);
  return (isOpening || isFromLead) && !unwrap(written).startsWith("{");
}

/** Of a message in the queue. A slash command waits for the turn to end, and is then echoed. */
export const isRequest = (message: string): boolean =>
  /^(?!\/[\w:-]+(?:\s|$))./s.test(message) && writtenEvent(message, {}).kind === "prompt";
