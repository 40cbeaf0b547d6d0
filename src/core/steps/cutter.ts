// Cuts the main conversation into steps, and sizes them. What each step was about is the journal's matter.

import type { Call, Size } from "../activity/items";
import { pushBounded } from "../collections";
import type { Range } from "../estimate/range";
import { addRanges, noRange, rangeAround } from "../estimate/range";
import type { PromptIntent, TodoItem } from "../events";
import { clip } from "../text";
import type { Alert } from "./alerts";

export interface StepSize {
  number: number;
  tokens: Range;
  cumulative: Range;
  /** Whether the step changed files, which makes it a guide to what a task costs. */
  edits: boolean;
  time: number;
  /** The alert interval that a prompt had asked for by this step. */
  alertInterval?: number;
}

interface OpenStep {
  namedBy?: "todo" | "prompt";
  lastTime: number;
  tokens: number;
  doubt: number;
  calls: number;
  edits: boolean;
  /** Anything beyond approvals and small talk. */
  substantial: boolean;
  /** Something was achieved, so the next piece of work may start a new step. */
  outcome: boolean;
  /** Its todo item is finished, or a compaction came. Its closing words still belong to it; further work does not. */
  finished: boolean;
}

export interface Cutter {
  /** The latest closed steps, which forecasts and alerts rest on. */
  recent: StepSize[];
  open: OpenStep;
  /** The todo items in progress, as one name. */
  activeTodos?: string;
  alertInterval?: number;
  /** The latest alert at that interval. */
  requestedAlert?: Alert;
}

/** What one event did to the steps. */
export interface Cut {
  /** The step that closed before the event's own content. */
  closed?: StepSize;
  /** The step was closed in the middle of a turn. */
  isMidTurn?: boolean;
  /** The open step took its name from the prompt, or from the todo items in progress. */
  namedBy?: OpenStep["namedBy"];
  /** A reply with step headings closes a step for each. */
  headed?: { heading: string; tokens: number; closed: StepSize }[];
}

const RECENT_STEPS = 60;
const LONGEST_STEP = { ofTodo: 60_000, otherwise: 15_000 };
/** Below this, a run is not long, and an outcome does not cut it. */
const SHORTEST_CUT_STEP = 5000;
const LONGEST_SMALL_TALK = 150;
const MISSING_RESULT_DOUBT = 500;

/** Made when it is needed, since a pattern with a Unicode class is slow to make. */
const stepHeading = (): RegExp =>
  /^[^\p{L}\n]{0,8}(?:Token checkpoint|Point de contrôle Token)[^\p{L}\n]{1,8}(?:Step|Étape)\s\d+[\s*]{0,3}:(.{1,1000})/gimu;

const emptyStep = (): OpenStep => ({
  lastTime: 0,
  tokens: 0,
  doubt: 0,
  calls: 0,
  edits: false,
  substantial: false,
  outcome: false,
  finished: false,
});

export const emptyCutter = (): Cutter => ({ recent: [], open: emptyStep() });

export function addToStep({ open }: Cutter, { tokens, doubt }: Size, time: number): void {
  open.lastTime = time;
  open.tokens += tokens;
  open.doubt += doubt;
}

export function correctOpenStep({ open }: Cutter, tokens: number): void {
  open.tokens = Math.max(0, open.tokens + tokens);
}

/** After an approval or the like, the work that follows names the step. */
export function cutAtPrompt(cutter: Cutter, size: Size, intent: PromptIntent, time: number): Cut {
  const closed = close(cutter);
  cutter.alertInterval = intent.alertInterval ?? cutter.alertInterval;
  addToStep(cutter, size, time);
  if (intent.isFiller) return { closed };
  Object.assign(cutter.open, { namedBy: "prompt", substantial: true });
  cutter.activeTodos = undefined;
  return { closed, namedBy: "prompt" };
}

export function cutAtReply(cutter: Cutter, size: Size, text: string, time: number): Cut {
  cutter.open.substantial ||= size.tokens > LONGEST_SMALL_TALK;
  // The quick look spares nearly every reply the search.
  const mayHaveHeadings = cutter.open.namedBy !== "todo" && text.includes("oken");
  const headings = mayHaveHeadings ? [...text.matchAll(stepHeading())] : [];
  if (!headings.length) {
    addToStep(cutter, size, time);
    return {};
  }
  const headed: Cut["headed"] = [];
  for (const [index, match] of headings.entries()) {
    const length = (headings[index + 1]?.index ?? text.length) - (index ? match.index : 0);
    const tokens = size.tokens * (length / text.length);
    addToStep(cutter, { ...size, tokens }, time);
    cutter.open.substantial = true;
    headed.push({ heading: match[1] as string, tokens, closed: close(cutter) as StepSize });
  }
  return { headed };
}

/** `isSettled` says that no earlier call still waits for its result, so a cut would separate nothing. */
export function cutAtCall(cutter: Cutter, size: Size, call: Call, time: number, isSettled: boolean): Cut {
  const cut: Cut = { isMidTurn: true };
  if (call.type !== "bookkeeping") {
    if (cutter.open.finished || (isSettled && isDueForCut(cutter.open))) cut.closed = close(cutter);
    const { open } = cutter;
    if (!open.namedBy && cutter.activeTodos) {
      open.namedBy = "todo";
      cut.namedBy = "todo";
    }
    open.substantial = true;
    open.calls++;
    open.edits ||= call.type === "edit" && Boolean(call.paths?.length);
  }
  addToStep(cutter, size, time);
  return cut;
}

function isDueForCut({ namedBy, tokens, outcome, calls }: OpenStep): boolean {
  // A long prompt is not yet a long run.
  if (!calls) return false;
  if (namedBy === "todo") return tokens > LONGEST_STEP.ofTodo;
  return tokens > (outcome ? SHORTEST_CUT_STEP : LONGEST_STEP.otherwise);
}

export function noteOutcome({ open }: Cutter, call: Call, failed: boolean | undefined): void {
  if (call.type === "bookkeeping") return;
  const checkedEdits = call.purpose !== undefined && open.edits;
  open.outcome = !failed && (checkedEdits || call.purpose === "commit" || call.type === "dispatch");
}

export function cutAtTodos(cutter: Cutter, todos: TodoItem[]): Cut {
  const titles = todos.filter(({ status }) => status === "active").map(({ title }) => title);
  const name = titles.length ? clip(titles.join(" + "), 100) : undefined;
  const isCurrent = cutter.open.namedBy === "todo" && name === cutter.activeTodos;
  cutter.activeTodos = name;
  if (isCurrent) return {};
  if (!name) {
    cutter.open.finished = cutter.open.namedBy === "todo";
    return {};
  }
  // A prompt that led straight to the list, and an item ticked off without work, are no steps of their own.
  const closed = cutter.open.calls > 0 ? close(cutter) : undefined;
  Object.assign(cutter.open, { namedBy: "todo", substantial: true, finished: false });
  return { closed, isMidTurn: true, namedBy: "todo" };
}

export function finishOpenStep({ open }: Cutter): void {
  open.finished ||= open.calls > 0;
}

export function cutAtTurnEnd(cutter: Cutter, missingResults: number): Cut {
  cutter.open.doubt += missingResults * MISSING_RESULT_DOUBT;
  return { closed: close(cutter) };
}

function close(cutter: Cutter): StepSize | undefined {
  const size = sizeOfOpenStep(cutter);
  if (!size) return undefined;
  pushBounded(cutter.recent, size, RECENT_STEPS);
  cutter.open = emptyStep();
  return size;
}

/** Nothing while it holds only small talk. */
export const sizeOfOpenStep = (cutter: Cutter): StepSize | undefined =>
  cutter.open.substantial ? sizeSoFar(cutter) : undefined;

export function sizeSoFar({ recent, open, alertInterval }: Cutter): StepSize {
  const previous = recent.at(-1);
  const tokens = rangeAround(open.tokens, open.doubt);
  return {
    number: (previous?.number ?? 0) + 1,
    tokens,
    cumulative: addRanges(previous?.cumulative ?? noRange(), tokens),
    edits: open.edits,
    time: open.lastTime,
    alertInterval,
  };
}
