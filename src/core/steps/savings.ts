// Finds avoidable cost. Each rule is cautious, because a wrong or obvious tip is worse than none.

import { short } from "../../present/format";
import type { Call } from "../activity/items";
import { groupBy, maxBy, pushBounded, sum } from "../collections";
import { type Range, rangeAround } from "../estimate/range";
import type { EventOf } from "../events";
import { hash } from "../hash";

export type Rule =
  | "large-read"
  | "repeated-read"
  | "wide-output"
  | "oversized-context"
  | "long-output"
  | "repeated-failure"
  | "excess-examples";

export interface Saving {
  rule: Rule;
  text: string;
  /** The same advice, worded for the agent. */
  instruction: string;
  tokens: Range;
}

export interface Waste {
  rule: Rule;
  subject: string;
  spent: number;
  avoidable: number;
}

/** What the rules remember between steps. A compaction clears it, since nothing repeats what is gone. */
export interface Memory {
  outputs: number[];
  failures: { signature: number; output: number; count: number; tokens: number }[];
  contextTokens: number;
  contextAdvised: boolean;
  committed?: boolean;
  depthWanted: boolean;
}

const SMALLEST_SAVING = 2000;
const LARGE_READ = 6000;
const WIDE_OUTPUT = 5000;
const LONG_REPLY = 4000;
/** Lower once a commit shows that some of the work in it is finished. */
const HEAVY_CONTEXT = { afterCommit: 100_000, otherwise: 140_000 };
const SMALLEST_TRACKED_OUTPUT = 300;
const FAILURES_IN_A_LOOP = 3;
const MANY_EXAMPLES = 5;
/** Files that are meant to be read from start to end: instructions, plans, documents, pictures. */
const READ_WHOLE = /\.(mdx?|rst|pdf|png|jpe?g|gif|webp)$/i;
/** Output that is the evidence itself. */
const EVIDENCE = /^git (?:-\S+ )*(diff|show)|^gh pr (diff|view)/;

export const emptyMemory = (): Memory => ({
  outputs: [],
  failures: [],
  contextTokens: 0,
  contextAdvised: false,
  depthWanted: false,
});

const waste = (rule: Rule, subject: string, spent: number, avoidableShare: number): Waste[] => [
  { rule, subject, spent, avoidable: spent * avoidableShare },
];

export function inPrompt(memory: Memory, typed: string, tokens: number): Waste[] {
  if (memory.contextTokens > HEAVY_CONTEXT[memory.committed ? "afterCommit" : "otherwise"] && !memory.contextAdvised) {
    memory.contextAdvised = true;
    return waste("oversized-context", "", memory.contextTokens, 0.7);
  }
  if (tokens < SMALLEST_SAVING || /\b(compar\w*|differen\w*|each|all)\b/i.test(typed.slice(0, 500))) return [];
  const blocks = typed.split(/\n\s*\n/).filter((block) => block.length > 200);
  const alike = maxBy(groupBy(blocks, shapeOf).values(), (group) => group.length) ?? [];
  if (alike.length < MANY_EXAMPLES) return [];
  const spent = (tokens * sum(alike, (block) => block.length)) / typed.length;
  return waste("excess-examples", String(alike.length), spent, 1 - 1 / alike.length);
}

/** Equal for blocks that differ only in their numbers and quoted values. */
const shapeOf = (block: string): string => block.replace(/"[^"\n]*"(?!:)|\d+/g, "").trim();

export function inReply(memory: Memory, tokens: number): Waste[] {
  return tokens > LONG_REPLY && !memory.depthWanted ? waste("long-output", "", tokens, 0.55) : [];
}

/** Reading a file whole was no waste if it is then rewritten. */
export function afterCall(memory: Memory, found: Waste[], call: Call): Waste[] {
  if (call.type !== "edit") return found;
  memory.failures = memory.failures.filter(({ signature }) => signature === call.signature);
  return call.whole ? found.filter(({ rule, subject }) => rule !== "large-read" || subject !== call.subject) : found;
}

export function inResult(memory: Memory, call: Call, result: EventOf<"result">, tokens: number): Waste[] {
  if (result.failed) return inFailure(memory, call, result.text, tokens);
  if (call.purpose === "commit") memory.committed = true;
  if (tokens < SMALLEST_TRACKED_OUTPUT || result.images) return [];
  if (call.type === "read" || call.type === "search" || call.type === "fetch") {
    const output = hash(call.subject + withoutRunDetails(result.text));
    if (memory.outputs.includes(output)) return waste("repeated-read", call.subject, tokens, 1);
    pushBounded(memory.outputs, output, 300);
  }
  if (call.type === "read") {
    const avoidable = call.whole && tokens > LARGE_READ && !memory.depthWanted && !READ_WHOLE.test(call.subject);
    return avoidable ? waste("large-read", call.subject, tokens, 0.7) : [];
  }
  const narrowable = ["search", "command", "other"].includes(call.type) && !EVIDENCE.test(call.subject);
  const isBatchOfReads = /^(cat|sed|nl|head|for) /.test(call.subject);
  return narrowable && !isBatchOfReads && tokens > WIDE_OUTPUT ? waste("wide-output", call.subject, tokens, 0.7) : [];
}

/** Some agents put a run's id and duration above its output. */
const withoutRunDetails = (output: string): string => output.replace(/^(?:.{0,80}\n){0,5}?Output:\n/, "");

function inFailure(memory: Memory, call: Call, text: string, tokens: number): Waste[] {
  const output = hash(withoutRunDetails(text).replace(/[\d.]+/g, ""));
  const earlier = memory.failures.find((failure) => failure.signature === call.signature && failure.output === output);
  if (!earlier) {
    pushBounded(memory.failures, { signature: call.signature, output, count: 1, tokens: 0 }, 20);
    return [];
  }
  earlier.tokens += tokens;
  if (++earlier.count < FAILURES_IN_A_LOOP) return [];
  const unreported = earlier.tokens;
  earlier.tokens = 0;
  return waste("repeated-failure", call.subject, unreported, 1);
}

const ADVICE: Record<Rule, (subject: string, spent: string) => [text: string, instruction: string]> = {
  "large-read": (file, spent) => [
    `${file} was read whole (≈${spent}). Search it first, then read the matching part.`,
    `Search ${file} for what you need and read only that part, not the whole file.`,
  ],
  "repeated-read": (subject) => [
    `${subject} was read again, unchanged. Reuse the earlier result.`,
    `You already have the result for ${subject}. Reuse it unless it has changed.`,
  ],
  "wide-output": (command, spent) => [
    `${command} printed ≈${spent}. Narrow its paths, fields, dates or count.`,
    `Keep the output of ${command} short: narrow its paths, fields or count, or save it to a file and search that.`,
  ],
  "oversized-context": (_, spent) => [
    `This request began with ${spent} of earlier work in the context. Summarise what is settled, or hand off.`,
    "Summarise what is settled in a few lines, so that the next task can start from that summary.",
  ],
  "long-output": (_, spent) => [
    `One reply ran to ≈${spent}. Ask for a shorter form.`,
    "Answer briefly. Give the conclusion and what I must decide, and refer to files instead of quoting them.",
  ],
  "repeated-failure": (call) => [
    `${call} kept failing the same way with nothing changed. Read the error and change approach.`,
    `${call} keeps failing the same way. Read the error and change your approach before you run it again.`,
  ],
  "excess-examples": (count, spent) => [
    `The prompt held ${count} near-identical examples (≈${spent}). Keep one, unless they are to be compared.`,
    "Work from one of the examples. The others have the same shape.",
  ],
};

export function best(found: Waste[]): Saving | null {
  const alike = groupBy(found, ({ rule, subject }) => `${rule} ${subject}`).values();
  const largest = maxBy(alike, (group) => sum(group, ({ avoidable }) => avoidable)) ?? [];
  const avoidable = sum(largest, (each) => each.avoidable);
  if (!largest[0] || avoidable < SMALLEST_SAVING) return null;
  const { rule, subject } = largest[0];
  const [text, instruction] = ADVICE[rule](subject, short(sum(largest, ({ spent }) => spent)));
  return { rule, text, instruction, tokens: rangeAround(avoidable) };
}
