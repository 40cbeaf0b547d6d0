// Cuts the main conversation into steps. A step that has closed is never touched again.

import type { Call, Item } from "../activity/items";
import { asksForDepth, requestedAlertInterval } from "../activity/prompts";
import { addRanges, noRange, type Range, rangeAround } from "../estimate/range";
import type { EventOf, ModelResponse } from "../events";
import { safeLabel } from "../privacy/patterns";
import { clip } from "../text";
import { addUsage, noUsage, totalTokens, type Usage } from "../tokens";
import { describeWork, emptyWork, noteWork, type Work } from "./naming";
import * as savings from "./savings";

export interface Step {
  number: number;
  name: string;
  open: boolean;
  tokens: Range;
  cumulative: Range;
  driver: string;
  saving: savings.Saving | null;
  /** What the agent reported for the step's responses. */
  usage: Usage | null;
  /** Whether the step changed files, which makes it a guide to what a task costs. */
  edits: boolean;
  time: number;
  line: number;
  /** The alert interval that a prompt had asked for by this step. */
  alertInterval?: number;
}

interface Draft {
  name?: string;
  namedBy?: "plan" | "prompt" | "checkpoint";
  start?: Position;
  lastTime: number;
  tokens: number;
  doubt: number;
  driver?: Item;
  work: Work;
  waste: savings.Waste[];
  usage: Usage;
  /** Anything beyond approvals and small talk. */
  substantial: boolean;
  /** Something was achieved, so the next piece of work may start a new step. */
  outcome: boolean;
  /** Its plan item is finished, or a compaction came. Its closing words still belong to it; further work does not. */
  finished: boolean;
}

export interface StepLog {
  closed: Step[];
  draft: Draft;
  /** The plan items in progress, as one name. */
  activeItems?: string;
  /** The response under way, whose count may still be revised. */
  response?: { key: string; usage: Usage; answered: boolean; booked: boolean };
  alertInterval?: number;
  memory: savings.Memory;
}

interface Position {
  time: number;
  line: number;
}

const LONGEST_UNPLANNED_STEP = 15_000;
const LONGEST_PLANNED_STEP = 60_000;
/** Below this, a run is not long, and an outcome does not cut it. */
const SHORTEST_CUT_STEP = 5000;
const LONGEST_SMALL_TALK = 150;
const MISSING_RESULT_DOUBT = 500;
const CHECKPOINT =
  /^[^\p{L}\n]{0,8}(?:Token checkpoint|Point de contrôle Token)[^\p{L}\n]{1,8}(?:Step|Étape)\s\d+[\s*]{0,3}:(.{1,1000})/gimu;

const emptyDraft = (): Draft => ({
  lastTime: 0,
  tokens: 0,
  doubt: 0,
  work: emptyWork(),
  waste: [],
  usage: noUsage(),
  substantial: false,
  outcome: false,
  finished: false,
});

export const emptyStepLog = (): StepLog => ({ closed: [], draft: emptyDraft(), memory: savings.emptyMemory() });

export function addItem({ draft }: StepLog, item: Item, at: Position): void {
  draft.start ??= at;
  draft.lastTime = at.time;
  draft.tokens += item.tokens;
  draft.doubt += item.doubt;
  if (item.tokens > (draft.driver?.tokens ?? 0)) draft.driver = item;
}

export function correctOpenStep({ draft }: StepLog, tokens: number): void {
  draft.tokens = Math.max(0, draft.tokens + tokens);
}

/** A prompt without a name is an approval or the like: the work that follows names the step. */
export function onPrompt(log: StepLog, item: Item, prompt: { name?: string; typed: string }, at: Position): void {
  close(log, "turn");
  log.alertInterval = requestedAlertInterval(prompt.typed) ?? log.alertInterval;
  if (prompt.name) {
    Object.assign(log.draft, { name: prompt.name, namedBy: "prompt", substantial: true, start: at });
    log.memory.depthWanted = asksForDepth(prompt.typed);
    log.activeItems = undefined;
    log.draft.waste.push(...savings.inPrompt(log.memory, prompt.typed, item.tokens));
  }
  addItem(log, item, at);
}

export function onReply(log: StepLog, item: Item, text: string, at: Position): void {
  const checkpoints = text.includes("oken") ? [...text.matchAll(CHECKPOINT)] : [];
  log.draft.substantial ||= item.tokens > LONGEST_SMALL_TALK;
  log.draft.waste.push(...savings.inReply(log.memory, item.tokens));
  if (!checkpoints.length || log.draft.namedBy === "plan") return addItem(log, item, at);
  for (const [index, checkpoint] of checkpoints.entries()) {
    const share = ((checkpoints[index + 1]?.index ?? text.length) - (index ? checkpoint.index : 0)) / text.length;
    const name = safeLabel((checkpoint[1] as string).replace(/[*`]/g, ""));
    addItem(log, { ...item, tokens: item.tokens * share }, at);
    Object.assign(log.draft, { name, namedBy: "checkpoint", substantial: true });
    close(log, "turn");
  }
}

/** `settled` says that no earlier call still waits for its result, so a cut would separate nothing. */
export function onCall(log: StepLog, item: Item, call: Call, at: Position, settled: boolean): void {
  if (call.type !== "bookkeeping") {
    if (log.draft.finished || (settled && isDueForCut(log.draft))) close(log, "cut");
    const { draft, activeItems } = log;
    if (!draft.name && activeItems) {
      const continues = log.closed.at(-1)?.name.startsWith(activeItems);
      Object.assign(draft, { name: continues ? `${activeItems} (continued)` : activeItems, namedBy: "plan" });
    }
    draft.substantial = true;
    noteWork(draft.work, call);
    draft.waste = savings.afterCall(log.memory, draft.waste, call);
  }
  addItem(log, item, at);
}

function isDueForCut({ namedBy, tokens, outcome, work }: Draft): boolean {
  // A long prompt is not yet a long run.
  if (!work.calls) return false;
  if (namedBy === "plan") return tokens > LONGEST_PLANNED_STEP;
  return tokens > (outcome ? SHORTEST_CUT_STEP : LONGEST_UNPLANNED_STEP);
}

export function onResult(
  log: StepLog,
  item: Item,
  call: Call | undefined,
  result: EventOf<"result">,
  at: Position,
): void {
  const { draft } = log;
  addItem(log, item, at);
  if (log.response) log.response.answered = true;
  if (!call) return;
  draft.waste.push(...savings.inResult(log.memory, call, result, item.tokens));
  const checkedEdits = call.purpose !== undefined && draft.work.edited.length > 0;
  if (call.type !== "bookkeeping")
    draft.outcome = !result.failed && (checkedEdits || call.purpose === "commit" || call.type === "dispatch");
}

export function onSubagentEnd(log: StepLog, item: Item, at: Position): void {
  addItem(log, item, at);
  log.draft.outcome = true;
}

export function onResponse(log: StepLog, { key, usage }: ModelResponse): void {
  if (log.response?.key === key) {
    if (usage.output >= log.response.usage.output) log.response.usage = usage;
    return;
  }
  bookResponse(log);
  log.response = { key, usage, answered: false, booked: false };
}

function bookResponse({ response, draft }: StepLog): void {
  if (!response || response.booked) return;
  draft.usage = addUsage(draft.usage, response.usage);
  response.booked = true;
}

export function onActiveItems(log: StepLog, titles: string[]): void {
  const name = titles.length ? clip(titles.join(" + "), 100) : undefined;
  const isCurrent = log.draft.namedBy === "plan" && name === log.activeItems;
  log.activeItems = name;
  if (isCurrent) return;
  if (!name) {
    log.draft.finished = log.draft.namedBy === "plan";
    return;
  }
  // A prompt that led straight to the plan, and an item ticked off without work, are no steps of their own.
  if (log.draft.work.calls > 0) close(log, "cut");
  Object.assign(log.draft, { name, namedBy: "plan", substantial: true, finished: false });
}

export function onContext(log: StepLog, tokens: number): void {
  log.memory.contextTokens = tokens;
}

export function onCompaction(log: StepLog): void {
  log.memory = { ...savings.emptyMemory(), depthWanted: log.memory.depthWanted };
  log.draft.finished ||= log.draft.work.calls > 0;
}

export function onTurnEnd(log: StepLog, missingResults: number): void {
  log.draft.doubt += missingResults * MISSING_RESULT_DOUBT;
  close(log, "turn");
}

function close(log: StepLog, reason: "turn" | "cut"): void {
  if (!log.draft.substantial) return;
  // A cut comes in the middle of the response that starts the next step.
  if (reason === "turn" || log.response?.answered) bookResponse(log);
  log.closed.push(toStep(log, log.draft.usage, false));
  log.draft = emptyDraft();
}

function toStep({ closed, draft, alertInterval }: StepLog, usage: Usage, open: boolean): Step {
  const previous = closed.at(-1);
  const tokens = rangeAround(draft.tokens, draft.doubt);
  return {
    number: (previous?.number ?? 0) + 1,
    name: draft.name ?? describeWork(draft.work),
    open,
    tokens,
    cumulative: addRanges(previous?.cumulative ?? noRange(), tokens),
    driver: draft.driver?.label ?? "nothing yet",
    saving: savings.best(draft.waste),
    usage: totalTokens(usage) > 0 ? usage : null,
    edits: draft.work.edited.length > 0,
    time: draft.lastTime,
    line: draft.start?.line ?? 0,
    alertInterval,
  };
}

export function stepsOf(log: StepLog): Step[] {
  const { draft, response } = log;
  if (!draft.substantial) return log.closed;
  const usage = response && !response.booked ? addUsage(draft.usage, response.usage) : draft.usage;
  return [...log.closed, toStep(log, usage, true)];
}
