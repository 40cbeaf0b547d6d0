// The tips about one step. Each rule keeps silent wherever the tokens may have been well spent.

import type { DescribedCall } from "../activity/items";
import { asksForDepth } from "../activity/prompts";
import { groupBy, maxBy, pushBounded, sum } from "../collections";
import { type Range, rangeAround } from "../estimate/range";
import type { Action, EventOf } from "../events";
import { hash } from "../hash";
import { fileName } from "../text";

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
  /** The call ran tests or checks, which must still be run. */
  isCheck?: boolean;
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
  /** How the latest edits stand. */
  work?: "in-hand" | "checked" | "committed";
  edited: string[];
  /** This turn's wasteful reads. An edit may yet justify one, so they wait for the turn to end. */
  reads: { path: string; waste: Waste }[];
  hasReplied?: boolean;
  /** The names are hashed, since this may be saved. */
  request: { wantsDepth: boolean; fileNames: number[] };
}

const SMALLEST_SAVING = 2000;
const LARGE_READ = 10_000;
/** Of a check that passed, hardly a line is needed. */
const WIDE_OUTPUT = { ofCheck: 5000, otherwise: 7000 };
const LONG_REPLY = 4000;
/** Lower once a commit shows that some of the work in it is finished. */
const HEAVY_CONTEXT = { afterCommit: 100_000, otherwise: 140_000 };
const SMALLEST_TRACKED_OUTPUT = 300;
/** A file that was read longer ago than this may be read again for the exact text of an edit. */
const RECENT_OUTPUTS = 2;
const FAILURES_IN_A_LOOP = 3;
const MOST_EDITED = 1000;
const MANY_EXAMPLES = 5;
/** Files that are meant to be read from start to end: instructions, plans, documents, pictures. */
const READ_WHOLE = /\.(mdx?|rst|pdf|png|jpe?g|gif|webp)$/i;
/** Where an agent keeps long output and instructions for itself to read. */
const HIDDEN_ELSEWHERE = /^(?:[/~]|[a-z]:)(?:.*\/)?\.\w/i;
/** Most prompts follow up on the work so far. One that starts new work opens like this, and refers to nothing earlier. */
const OPENS_A_TASK =
  /^(?:(?:ok(?:ay)?|please|can you|let['’]s|i want to|i would like to),? )*(?:now|next|new|another|unrelated|add|create|build|implement|write|refactor|migrate|start|fix(?: \S+){2})\b/i;
const REFERS_BACK =
  /\b(?:this|that|these|those|it|them|they|same|again|still|too|above|last|earlier|instead|plan|changes?|commits?|push|merge|pr|ci|review|feedback|comments?|fail\w*|tests?)\b/i;
const LONGEST_READ_PROMPT = 4000;

export const emptyMemory = (request: Memory["request"] = { wantsDepth: false, fileNames: [] }): Memory => ({
  outputs: [],
  failures: [],
  contextTokens: 0,
  contextAdvised: false,
  edited: [],
  reads: [],
  request,
});

/** Output that is the evidence itself: a change, its discussion, or why its checks failed. */
export const isEvidence = ({ subject }: DescribedCall, output: string): boolean =>
  /^git (?:-\S+ )*(diff|show)|^gh (pr|issue|run) (diff|view)/.test(subject) || output.includes("diff --git ");

/** Several files printed by one command, which is reading rather than noise. */
export const isBatchOfReads = ({ subject }: DescribedCall): boolean => /^(cat|sed|nl|head|for) /.test(subject);

const waste = (rule: SavingRule, subject: string, spent: number, avoidableShare: number): Waste[] => [
  { rule, subject, spent, avoidable: spent * avoidableShare },
];

export function inPrompt(memory: Memory, typed: string, tokens: number): Waste[] {
  const opening = typed.slice(0, LONGEST_READ_PROMPT);
  const names = (opening.match(/[\w.-]*\w/g) ?? []).filter((word) => /\.|file$/.test(word));
  memory.request = { wantsDepth: asksForDepth(typed), fileNames: names.map(hash) };
  const startsNewWork = OPENS_A_TASK.test(opening) && !REFERS_BACK.test(opening);
  if (startsNewWork && isHeavyWithFinishedWork(memory) && !memory.contextAdvised) {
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

const isHeavyWithFinishedWork = ({ work, contextTokens }: Memory): boolean =>
  work !== "in-hand" && contextTokens > HEAVY_CONTEXT[work === "committed" ? "afterCommit" : "otherwise"];

/** Equal for blocks that differ only in their numbers and quoted values. */
const shapeOf = (block: string): string => block.replace(/"[^"\n]*"(?!:)|\d+/g, "").trim();

export function inReply(memory: Memory, tokens: number): Waste[] {
  memory.hasReplied = true;
  return tokens > LONG_REPLY && !memory.request.wantsDepth ? waste("long-output", "", tokens, 0.55) : [];
}

/** Reading a file was no waste if it is then edited, or if a plan comes of it, whose edits are still to come. */
export function afterCall(memory: Memory, call: DescribedCall): void {
  memory.hasReplied = false;
  if (call.type === "propose-plan") memory.reads = memory.reads.filter(({ waste }) => waste.rule !== "large-read");
  if (call.type !== "edit") return;
  memory.work = "in-hand";
  memory.failures = memory.failures.filter(({ signature }) => signature === call.signature);
  for (const path of call.paths ?? []) if (!memory.edited.includes(path)) pushBounded(memory.edited, path, MOST_EDITED);
  memory.reads = memory.reads.filter(({ path }) => !call.paths?.includes(path));
}

export const atTurnEnd = (memory: Memory): Waste[] => memory.reads.splice(0).map((read) => read.waste);

/** Some logs never say that a turn has ended, so there a reply must stand for its end. */
export const ifTurnEnded = ({ hasReplied, reads }: Memory): Waste[] =>
  hasReplied ? reads.map((read) => read.waste) : [];

export function inResult(memory: Memory, call: DescribedCall, result: EventOf<"result">, tokens: number): Waste[] {
  if (result.failed) return inFailure(memory, call, result.text, tokens);
  if (call.purpose === "commit") memory.work = "committed";
  else if (call.purpose && memory.work === "in-hand") memory.work = "checked";
  if (tokens < SMALLEST_TRACKED_OUTPUT || result.images) return [];
  const isLookUp = ["read", "search", "fetch"].includes(call.type);
  const output = isLookUp ? hash(call.subject + withoutRunDetails(result.text)) : undefined;
  const earlier = output === undefined ? -1 : memory.outputs.indexOf(output);
  if (output !== undefined && earlier < 0) pushBounded(memory.outputs, output, 300);
  const found = inOutput(memory, call, result.text, tokens, earlier >= 0);
  const wasJustRead = earlier >= Math.max(0, memory.outputs.length - RECENT_OUTPUTS);
  if (call.type !== "read" || wasJustRead) return found;
  memory.reads.push(...found.map((each) => ({ path: call.paths?.[0] ?? "", waste: each })));
  return [];
}

function inOutput(memory: Memory, call: DescribedCall, text: string, tokens: number, isRepeat: boolean): Waste[] {
  const { type, subject, purpose } = call;
  const isCheck = purpose === "tests" || purpose === "checks";
  const found = (rule: SavingRule, avoidableShare: number): Waste[] =>
    waste(rule, subject, tokens, avoidableShare).map((each) => ({ ...each, type, isCheck }));
  if (isRepeat) return found("repeated-read", 1);
  if (isEvidence(call, text)) return [];
  if (type === "read") return tokens > LARGE_READ && isNeedlesslyWhole(memory, call) ? found("large-read", 0.7) : [];
  // What a command fetches for a review is the matter under review, but a search or a check can always be narrowed.
  const mayBeWanted = memory.request.wantsDepth && !purpose;
  const isWide = tokens > WIDE_OUTPUT[isCheck ? "ofCheck" : "otherwise"];
  const isNarrowable = type === "search" || (["command", "other"].includes(type) && !mayBeWanted);
  return isNarrowable && !isBatchOfReads(call) && isWide ? found("wide-output", 0.7) : [];
}

function isNeedlesslyWhole({ request, edited }: Memory, { whole, paths: [path = ""] = [] }: DescribedCall): boolean {
  const isWanted = request.wantsDepth || request.fileNames.includes(hash(fileName(path))) || edited.includes(path);
  return whole && !isWanted && !READ_WHOLE.test(path) && !HIDDEN_ELSEWHERE.test(path);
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
  const { rule, subject, type, isCheck } = largest[0];
  return { rule, subject, type, isCheck, spent: sum(largest, ({ spent }) => spent), tokens: rangeAround(avoidable) };
}
