// The checkpoint of a handoff. No model is called: everything is taken from the transcript.

import { dayKey } from "../core/calendar";
import { estimateTokens } from "../core/estimate/estimate";
import type { Action } from "../core/events";
import type { HandoffFacts } from "../core/handoff/handoff";
import type { Notes } from "../core/handoff/notes";
import type { FollowUp } from "../core/handoff/now";
import { isInterrupted, type Stop } from "../core/handoff/stop";
import { plural } from "../core/text";
import { checkCommand, checksSection } from "./handoff-checks";
import { nextGroups, nextSection } from "./handoff-next";
import { abridged, bullets, code, type Fit, LABELS, line, paragraphs, quoted, SECTIONS } from "./handoff-words";

const HANDOFF_TOKENS = 1500;
const SMALLEST_SCALE = 0.01;
/** People put what they want before a pasted text, and sometimes after it. */
const REQUEST_START = 0.7;
const REPLY_START = 0.2;

/** Its secrets are already redacted. */
export interface HandoffInput extends Notes {
  agentLabel: string;
  /** Where the plan is, or will be, as the next session should write it. */
  planPath?: string;
  transcript: string;
  now: number;
}

/** What matters most gives way last. */
interface Room {
  vital: Fit;
  rest: Fit;
}

export function memoryCheckpoint(input: HandoffInput): string {
  for (let scale = 1; ; scale *= 0.85) {
    const text = compose(input, {
      vital: (full) => Math.ceil(full * scale ** 0.6),
      rest: (full) => Math.ceil(full * scale),
    });
    if (estimateTokens(text, "claude-4.7") <= HANDOFF_TOKENS || scale < SMALLEST_SCALE) return text;
  }
}

function compose(input: HandoffInput, room: Room): string {
  const { title, agentLabel, now, agentNotes, carriedNotes } = input;
  const notes = agentNotes || carriedNotes;
  const sections = [
    [SECTIONS.now, nowSection(input, room)],
    [SECTIONS.instructions, instructionsSection(input, room.vital)],
    [SECTIONS.done, doneSection(input, room.rest)],
    [SECTIONS.state, stateSection(input, room.rest)],
    [SECTIONS.checks, checksSection(input.checks, room.rest)],
    [SECTIONS.stop, stopSection(input, room.vital)],
    [
      SECTIONS.notes,
      notes && paragraphs(!agentNotes && LABELS.carriedNotes, quoted(abridged(notes, room.vital(2400), REQUEST_START))),
    ],
    [SECTIONS.next, nextSection(input, room.rest)],
    [SECTIONS.detail, `Search the transcript for more: ${code(input.transcript)}`],
  ];
  const frontMatter = [
    `name: ${JSON.stringify(title)}`,
    `description: ${JSON.stringify(`Handoff from a ${agentLabel} session, written on ${dayKey(now)}`)}`,
    "type: project",
  ];
  const body = sections.filter(([, text]) => text).map(([heading, text]) => `## ${heading}\n\n${text}`);
  return `---\n${frontMatter.join("\n")}\n---\n\n${body.join("\n\n")}\n`;
}

const request = (text: string, length: number): string => quoted(abridged(text, length, REQUEST_START));

function nowSection({ task, followUps, earlier, goal }: Notes, { vital, rest }: Room): string {
  const followUp = ({ text, occasion, answers }: FollowUp, at: number): string =>
    paragraphs(
      request(text, at === followUps.length - 1 ? vital(800) : rest(400)),
      occasion === "answer" && "(These are answers to the agent’s questions.)",
      occasion === "declining" && "(This was said in declining a call.)",
      answers && `(The agent had asked: ${line(answers, vital(300))})`,
    );
  return paragraphs(
    ...(task ? [LABELS.task, request(task, vital(1500))] : []),
    ...(followUps.length ? [task ? LABELS.followUps : LABELS.task, ...followUps.map(followUp)] : []),
    ...(earlier.length ? [LABELS.earlier, ...earlier.map((text) => request(text, rest(360)))] : []),
    ...(goal ? [LABELS.goal, request(goal, rest(600))] : []),
  );
}

function instructionsSection({ instructions, cutInstructions, declined }: Notes, fit: Fit): string {
  // An "always" or a "never" outlives a "don't", so it is the last to be cut.
  const isFirm = (text: string): number => Number(/\b(?:always|never|from now on)\b/i.test(text));
  const kept = instructions.toSorted((a, b) => isFirm(a) - isFirm(b)).slice(-fit(12));
  const cut = cutInstructions + instructions.length - kept.length;
  return paragraphs(
    kept.length && LABELS.rules,
    bullets(
      ...instructions.filter((text) => kept.includes(text)).map((text) => line(text, 400)),
      ...declined.map((command) => `${LABELS.declined} ${code(line(command, 100))}`),
    ),
    cut && `${plural(cut, "more instruction")} had to be cut. The transcript has all that the user said.`,
  );
}

function doneSection({ commits, ticked }: Notes, fit: Fit): string {
  const latest = (label: string, items: string[], most: number): (string | false)[] => [
    items.length > most && `(at least ${items.length - most} more left out)`,
    ...items.slice(-most).map((item) => `${label} ${line(item, 100)}`),
  ];
  return bullets(...latest(LABELS.ticked, ticked, fit(8)), ...latest(LABELS.committed, commits, fit(8)));
}

function stateSection({ tree, edited, isUncommitted }: Notes, fit: Fit): string {
  const some = (paths: string[], most: number): string =>
    `${paths
      .slice(0, most)
      .map((path) => code(line(path, 200)))
      .join(", ")}${paths.length > most ? ` and ${paths.length - most} more` : ""}`;
  return bullets(
    tree?.branch && `Branch: ${code(tree.branch)}`,
    tree &&
      (tree.uncommitted.length
        ? `Uncommitted: ${some(tree.uncommitted, fit(12))}`
        : "Git shows no uncommitted file outside any submodule."),
    edited.length && `${LABELS.edited} ${some(edited, fit(14))}`,
    !tree && isUncommitted && "The agent made no commit after its last edit.",
  );
}

function callName(call: Action | undefined): string {
  if (call?.type === "command") return `the command ${code(line(call.command, 160))}`;
  if (call?.type === "edit" && call.paths[0]) return `an edit of ${code(call.paths[0])}`;
  if (call?.type === "other") return `a call of ${code(line(call.name, 80))}`;
  return call?.type === "propose-plan" ? "the proposal of a plan" : "a tool call";
}

function ending({ how, call }: Stop): string | undefined {
  if (how === "user") return `Interrupted: the user stopped the turn${call ? ` at ${callName(call)}` : ""}.`;
  if (how === "unanswered") return `Interrupted: ${callName(call)} has no result.`;
  if (how === "finished") return "The agent had ended its turn.";
  if (how === "error") return "The last turn ended in an error.";
  return how === "no-reply" ? "The newest request has no reply yet." : undefined;
}

function stopSection({ stop, carriedReply, priorReply }: Notes, fit: Fit): string {
  const { reply = carriedReply, isReplyOlder, callsAfterReply: calls } = stop;
  const when = !stop.reply
    ? ", in the session before this one"
    : isReplyOlder
      ? ", from before the newest request"
      : calls
        ? `, after which it made at least ${plural(calls, "call")}`
        : "";
  return paragraphs(
    ending(stop),
    isReplyOlder &&
      calls &&
      `The agent has made at least ${plural(calls, "call")} for the newest request, and has not replied.`,
    reply && `${LABELS.reply}${when}:`,
    reply && quoted(abridged(reply, fit(isReplyOlder ? 1200 : 2200), REPLY_START)),
    priorReply && "The agent’s last words before the newest request:",
    priorReply && quoted(abridged(priorReply, fit(700), REPLY_START)),
  );
}

export function handoffFacts(notes: Notes): HandoffFacts {
  const { task, stop, checks } = notes;
  const check = checks.findLast(({ isOpen }) => isOpen) ?? checks.at(-1);
  return {
    goal: task ? abridged(task, 1500, REQUEST_START) : null,
    interrupted: isInterrupted(stop),
    check: check ? { command: checkCommand(check), outcome: check.outcome } : null,
    next: nextGroups(notes).flatMap(({ items }) => items),
  };
}

export const memoryIndexLine = (title: string, file: string, now: number): string =>
  `- [${title.replace(/[[\]\\]/g, "")}](${file}) — handoff of ${dayKey(now)}`;
