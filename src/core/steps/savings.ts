import type { DescribedCall } from "../activity/items";
import { groupBy, maxBy, pushBounded, sum } from "../collections";
import { type Range, rangeAround } from "../estimate/range";
import type { Action, EventOf } from "../events";
import { hash } from "../hash";

export type SavingRule =
  | "large-read"
  | "repeated-read"
  | "wide-output"
  | "oversized-context"
  | "long-output"
  | "repeated-failure"
  | "excess-examples";

interface Finding {
  rule: SavingRule;
  /** The file, command or search concerned, or the number of examples. */
  subject: string;
  /** The type of the call, for the rules that are about one. */
  type?: Action["type"];
  spent: number;
}

export interface Saving extends Finding {
  tokens: Range;
}

export interface Waste extends Finding {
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

const waste = (rule: SavingRule, subject: string, spent: number, avoidableShare: number): Waste[] => [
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
export function afterCall(memory: Memory, found: Waste[], call: DescribedCall): Waste[] {
  if (call.type !== "edit") return found;
  memory.failures = memory.failures.filter(({ signature }) => signature === call.signature);
  return call.whole ? found.filter(({ rule, subject }) => rule !== "large-read" || subject !== call.subject) : found;
}

export function inResult(memory: Memory, call: DescribedCall, result: EventOf<"result">, tokens: number): Waste[] {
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

function inFailure(memory: Memory, call: DescribedCall, text: string, tokens: number): Waste[] {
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
  return [
    { rule: "repeated-failure", subject: call.subject, type: call.type, spent: unreported, avoidable: unreported },
  ];
}

export function best(found: Waste[]): Saving | null {
  const alike = groupBy(found, ({ rule, subject }) => `${rule} ${subject}`).values();
  const largest = maxBy(alike, (group) => sum(group, ({ avoidable }) => avoidable)) ?? [];
  const avoidable = sum(largest, (each) => each.avoidable);
  if (!largest[0] || avoidable < SMALLEST_SAVING) return null;
  const { rule, subject, type } = largest[0];
  return { rule, subject, type, spent: sum(largest, ({ spent }) => spent), tokens: rangeAround(avoidable) };
}
