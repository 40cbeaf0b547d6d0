// The headings and labels of a checkpoint, by which it is both written and read back, and how it quotes.

import { clip, oneLine, printable } from "../core/text";

export const SECTIONS = {
  now: "Now",
  instructions: "Standing instructions",
  done: "Done",
  state: "State",
  checks: "Checks",
  stop: "Where it stopped",
  notes: "The agent’s notes",
  next: "Next",
  detail: "Detail",
};

export const LABELS = {
  task: "The user wrote:",
  followUps: "After that the user said, the newest last:",
  earlier: "Before that, the newest last:",
  goal: "The work began with:",
  rules:
    "The user’s own words, the newest last, and then any commands that were declined. A later request may have lifted one.",
  declined: "The user declined to run",
  committed: "Committed:",
  ticked: "Ticked:",
  edited: "Edited, not counting shell commands, the latest first:",
  reply: "The agent’s last reply",
  carriedNotes: "From the handoff before this one:",
  plan: "The plan is in",
  sources: {
    queued: "Queued by the user:",
    reply: "The last reply says that this remains:",
    summary: "The last compaction’s summary listed:",
    checkpoint: "The handoff before this one listed:",
    todo: "Open in the agent’s task list:",
    staleTodo: "Unticked in the agent’s task list, which it did not update after its latest work:",
    oldTodo: "Left open in a task list from earlier requests:",
  },
};

const GAP = " […] ";
const tidy = (text: string): string =>
  printable(text)
    .trim()
    .replace(/[ \t]+$/gm, "")
    .replace(/\n{3,}/g, "\n\n");

/** Keeps the start and the end of a long text. `startShare` of the length goes to the start. */
export function abridged(written: string, length: number, startShare: number): string {
  const text = tidy(written);
  if (text.length <= length + GAP.length) return text;
  const startLength = Math.ceil(length * startShare);
  const end = text.slice(startLength - length).replace(/^[\udc00-\udfff]/, "");
  const boundary = [/\n/, /[.!?] /, /\s/].map((mark) => end.search(mark)).find((at) => at >= 0 && at < end.length / 4);
  return `${clip(text, startLength).slice(0, -1).trimEnd()}${GAP}${end.slice((boundary ?? -1) + 1).trimStart()}`;
}

export const quoted = (text: string): string => text.replace(/^/gm, "> ").replace(/^> $/gm, ">");

export const line = (text: string, length: number): string => clip(oneLine(text), length);

export const code = (text: string): string => `\`${oneLine(text).replaceAll("`", "'")}\``;

export function fenced(output: string): string {
  const fence = "`".repeat(Math.max(3, ...[...output.matchAll(/`+/g)].map(([run]) => run.length + 1)));
  return `${fence}text\n${output}\n${fence}`;
}

type Part = string | false | 0 | undefined;

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");

export const bullets = (...items: Part[]): string =>
  items
    .filter(Boolean)
    .map((item) => `- ${item}`)
    .join("\n");

/** Turns a full length or count into what there is room for. */
export type Fit = (full: number) => number;
