// What a verdict needs to know of one source. It is small, plain JSON with no word of a prompt, and it is saved between runs.

import { showsFailure } from "../activity/check-output";
import type { Call, Category, Size } from "../activity/items";
import { callOf, categoryOfResult } from "../activity/items";
import { intentOf } from "../activity/prompts";
import { pushBounded, sum, unique } from "../collections";
import { estimateBounds } from "../estimate/estimate";
import type { Family } from "../estimate/family";
import { byFamily, familyOf } from "../estimate/family";
import { doubtIn, type Range } from "../estimate/range";
import type { EventOf, SessionEvent, TodoItem } from "../events";
import type { Answers, LimitReading } from "../limits/readings";
import { latestReadings } from "../limits/readings";
import { applyTodoEvent } from "../plan/todos";
import type { PlanTracking } from "../plan/tracking";
import { trackPlans } from "../plan/tracking";
import { safeLabel } from "../privacy/patterns";
import { type Alert, raiseRequestedAlerts } from "../steps/alerts";
import type { Cut, Cutter } from "../steps/cutter";
import {
  addToStep,
  correctOpenStep,
  cutAtCall,
  cutAtPrompt,
  cutAtReply,
  cutAtTodos,
  cutAtTurnEnd,
  emptyCutter,
  finishOpenStep,
  noteOutcome,
} from "../steps/cutter";
import type { Activity } from "./activity";
import { noActivity, recordActivity } from "./activity";
import type { AnnotatedEvent } from "./annotated";
import type { CacheUse } from "./cache-use";
import { recordCacheUse } from "./cache-use";
import type { Gauge } from "./gauge";
import { beginGrowth, emptyGauge, recordCompaction, recordContext, recordModelChange } from "./gauge";
import type { Progress } from "./progress";
import { recordFinishedCall, recordTodos } from "./progress";
import type { SignalCounts } from "./signal-counts";
import { countCall, countPrompt, countResult, emptySignalCounts } from "./signal-counts";
import type { SpendLog } from "./spend";
import { emptySpendLog, recordSpend, recordTotal } from "./spend";

export interface Vitals {
  cwd?: string;
  version?: string;
  branch?: string;
  title?: Title;
  /** Some prompt said more than "go on", so the transcript can name the session. */
  hasNamingPrompt: boolean;
  lastPromptAt: number;
  activity: Activity;
  gauge: Gauge;
  cache: CacheUse;
  progress: Progress;
  /** The number of tasks that the user typed. */
  tasksLeft?: number;
  chosenPlan?: { path: string; time: number };
  /** What has entered the window since the last compaction. */
  content: Partial<Record<Category, number>>;
  /** The opening prompts by every tokenizer, until a model says which one counts. */
  openingPrompts?: Record<Family, number>;
  signals: SignalCounts;
  steps: Cutter;
  plans: PlanTracking;
  todos: TodoItem[];
  awaitedCalls: Call[];
  resultsSeen: boolean;
  /** Models whose latest dispatch failed. */
  failedModels: string[];
  spend: SpendLog;
  limitReadings: LimitReading[];
  answers: Answers;
}

/** What one event of the main conversation turned out to be. */
export interface Measured {
  size?: Size;
  /** The call that was made, or answered. */
  call?: Call;
  cut?: Cut;
  isNewFigure?: boolean;
  /** Those raised at an interval that a prompt asked for. */
  alerts?: Alert[];
}

const MOST_AWAITED_CALLS = 100;
const MOST_LIMIT_READINGS = 8;
const IMAGE = { tokens: 1200, doubt: 800 };
/** What a provider puts around a call or a result. */
const FRAMING = { call: 25, result: 12 };

export const emptyVitals = (cwd?: string): Vitals => ({
  cwd,
  hasNamingPrompt: false,
  lastPromptAt: 0,
  activity: noActivity(),
  gauge: emptyGauge(),
  cache: {},
  progress: { filesInHand: [] },
  content: {},
  signals: emptySignalCounts(),
  steps: emptyCutter(),
  plans: {},
  todos: [],
  awaitedCalls: [],
  resultsSeen: false,
  failedModels: [],
  spend: emptySpendLog(),
  limitReadings: [],
  answers: {},
});

export const contentTokens = ({ content }: Vitals): number => sum(Object.values(content), (tokens) => tokens);

export function applyToVitals(vitals: Vitals, event: AnnotatedEvent): Measured {
  if (event.kind === "response") onResponse(vitals, event);
  if (event.kind === "running-total") recordTotal(vitals.spend, event);
  if (event.kind === "subscription-limit")
    vitals.limitReadings = latestReadings([...vitals.limitReadings, event]).slice(-MOST_LIMIT_READINGS);
  if (event.thread) return {};
  const measured = applyToConversation(vitals, event);
  if (vitals.steps.alertInterval)
    measured.alerts = raiseRequestedAlerts(vitals.steps, measured.cut ?? {}, endsToolUse(vitals, event));
  trackPlans(vitals.plans, event, { call: measured.call, todos: vitals.todos, cwd: vitals.cwd });
  recordActivity(vitals.activity, event);
  return measured;
}

/** Where no result is logged, the call is all there is to go by. */
const endsToolUse = ({ resultsSeen }: Vitals, { kind }: SessionEvent): boolean =>
  kind === "result" || kind === "subagent-end" || (kind === "call" && !resultsSeen);

function applyToConversation(vitals: Vitals, event: SessionEvent): Measured {
  const { gauge, steps } = vitals;
  switch (event.kind) {
    case "identity":
      vitals.cwd ??= event.cwd;
      vitals.version = event.version ?? vitals.version;
      vitals.branch = event.branch ?? vitals.branch;
      return {};
    case "moved":
      vitals.cwd = event.cwd;
      return {};
    case "title":
      vitals.title = titleAfter(vitals.title, event);
      return {};
    case "model":
      onModel(vitals, event);
      return {};
    case "prompt":
      return onPrompt(vitals, event);
    case "injected": {
      const size = addContent(vitals, "injected", event.text);
      // What a compaction kept includes its summary.
      if (event.summary && gauge.keptTokens !== undefined) gauge.addedSince -= size.tokens;
      addToStep(steps, size, event.time);
      return { size };
    }
    case "reply": {
      const size = addContent(vitals, "output", event.text);
      return { size, cut: cutAtReply(steps, size, event.text, event.time) };
    }
    case "call":
      return onCall(vitals, event);
    case "result":
      return onResult(vitals, event);
    case "subagent-end": {
      const size = addContent(vitals, "subagents", event.text);
      addToStep(steps, size, event.time);
      steps.open.outcome = true;
      return { size };
    }
    case "todos":
    case "todo":
      vitals.todos = applyTodoEvent(vitals.todos, event);
      recordTodos(vitals.progress, vitals.todos);
      return { cut: cutAtTodos(steps, vitals.todos) };
    case "turn-end": {
      const unanswered = vitals.awaitedCalls.splice(0).length;
      return { cut: cutAtTurnEnd(steps, vitals.resultsSeen ? unanswered : 0) };
    }
    case "context":
      return { isNewFigure: recordContext(gauge, event, contentTokens(vitals), vitals.version) };
    case "window":
      if (event.tokens > 0) gauge.window = { tokens: event.tokens, time: event.time, byUser: event.byUser };
      return {};
    case "response":
      recordCacheUse(vitals.cache, event, vitals.activity.model);
      return {};
    case "cache":
      vitals.cache.stated = { time: event.time, expiresAt: event.expiresAt };
      return {};
    case "cache-in-doubt":
      vitals.cache.isInDoubt = true;
      return {};
    case "tasks-left":
      if (event.count === undefined && vitals.tasksLeft === undefined) vitals.chosenPlan = undefined;
      vitals.tasksLeft = event.count;
      return {};
    case "plan-chosen":
      vitals.chosenPlan = event.path ? { path: event.path, time: event.time } : undefined;
      if (event.path) vitals.tasksLeft = undefined;
      return {};
    case "window-range":
      gauge.windowRange = event;
      return {};
    case "variables":
      gauge.variables = event;
      return {};
    case "compaction":
      recordCompaction(gauge, event, vitals.version);
      finishOpenStep(steps);
      vitals.content = {};
      vitals.signals = { ...emptySignalCounts(), compacted: true };
      return {};
    default:
      return {};
  }
}

function addContent(vitals: Vitals, category: Category, text: string, framing = 0, images = 0): Size {
  return addEstimate(vitals, category, estimateBounds(text, familyOf(vitals.activity.model)), framing, images);
}

function addEstimate(vitals: Vitals, category: Category, bounds: Range, framing = 0, images = 0): Size {
  const tokens = bounds.mid + framing + images * IMAGE.tokens;
  vitals.content[category] = (vitals.content[category] ?? 0) + tokens;
  vitals.gauge.addedSince += tokens;
  return { category, tokens, doubt: doubtIn(bounds) + images * IMAGE.doubt };
}

function onResponse({ spend, answers }: Vitals, event: EventOf<"response">): void {
  recordSpend(spend, event);
  const askedAt = event.timing?.requestedAt || event.time;
  if (event.usage.output) answers[event.model] = Math.max(askedAt, answers[event.model] ?? 0);
}

function onPrompt(vitals: Vitals, { text, typed, images, measures, time }: EventOf<"prompt">): Measured {
  const { activity, openingPrompts } = vitals;
  const sizeIn = (family: Family): Range => measures?.sizes[family] ?? estimateBounds(text, family);
  if (!activity.model)
    vitals.openingPrompts = byFamily((family) => (openingPrompts?.[family] ?? 0) + sizeIn(family).mid);
  vitals.lastPromptAt = time;
  beginGrowth(vitals.gauge);
  countPrompt(vitals.signals);
  const size = addEstimate(vitals, "prompts", sizeIn(familyOf(activity.model)), 0, images);
  const cut = cutAtPrompt(vitals.steps, size, measures?.intent ?? intentOf(typed), time);
  vitals.hasNamingPrompt ||= cut.namedBy !== undefined;
  return { size, cut };
}

function onModel(vitals: Vitals, { model, time }: EventOf<"model">): void {
  const { activity, openingPrompts, content } = vitals;
  if (activity.model && model !== activity.model) recordModelChange(vitals.gauge, time);
  vitals.openingPrompts = undefined;
  if (!openingPrompts || content.prompts === undefined) return;
  const correction = openingPrompts[familyOf(model)] - openingPrompts.unknown;
  content.prompts = Math.max(0, content.prompts + correction);
  correctOpenStep(vitals.steps, correction);
}

function onCall(vitals: Vitals, event: EventOf<"call">): Measured {
  const call = callOf(event, vitals.cwd);
  const size = addContent(vitals, "output", event.input, FRAMING.call);
  const isSettled = vitals.awaitedCalls.length === 0 || !vitals.resultsSeen;
  countCall(vitals.signals, call, event.action);
  // Where no result is logged, the call is all there is to go by.
  if (!vitals.resultsSeen) recordFinishedCall(vitals.progress, call, vitals.gauge);
  pushBounded(vitals.awaitedCalls, call, MOST_AWAITED_CALLS);
  if (call.model) vitals.failedModels = vitals.failedModels.filter((model) => model !== call.model);
  return { size, call, cut: cutAtCall(vitals.steps, size, call, event.time, isSettled) };
}

function onResult(vitals: Vitals, event: EventOf<"result">): Measured {
  const call = vitals.awaitedCalls.find(({ id }) => id === event.id);
  vitals.awaitedCalls = vitals.awaitedCalls.filter((awaited) => awaited !== call);
  vitals.resultsSeen = true;
  const size = addContent(vitals, categoryOfResult(call), event.text, FRAMING.result, event.images);
  if (event.cutShort) size.doubt += size.tokens / 4;
  addToStep(vitals.steps, size, event.time);
  if (!call) return { size };
  // A pipe hides a check's exit code.
  const isCheck = call.purpose === "tests" || call.purpose === "checks";
  const failed = event.failed || (isCheck && showsFailure(event.printed ?? event.text));
  noteOutcome(vitals.steps, call, failed);
  if (!failed) recordFinishedCall(vitals.progress, call, vitals.gauge);
  else if (isCheck) vitals.progress.isCheckFailing = true;
  countResult(vitals.signals, call, event, size.tokens);
  if (call.model && event.failed) vitals.failedModels = unique([...vitals.failedModels, call.model]);
  return { size, call };
}

export interface Title {
  text: string;
  byUser: boolean;
}

/** The latest stands, but an agent's never replaces the user's. */
export const titleAfter = (known: Title | undefined, { title, byUser = false }: EventOf<"title">): Title | undefined =>
  title && (byUser || !known?.byUser) ? { text: safeLabel(title, 80), byUser } : known;
