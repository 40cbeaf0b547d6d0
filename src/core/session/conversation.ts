// Sizes each event of the main conversation, and hands it to the parts that keep track of one thing each.

import { type Call, callLabel, describeResult, type Item, projectPath, subjectOf } from "../activity/items";
import { promptName } from "../activity/prompts";
import { purposeOf } from "../activity/shell";
import { pushBounded } from "../collections";
import { emptySignalCounts, noteCall, notePrompt, noteResult, type SignalCounts } from "../context/signals";
import { estimateTokens } from "../estimate/estimate";
import { type Family, familyOf } from "../estimate/family";
import type { EventOf, SessionEvent } from "../events";
import { RANK } from "../events";
import { hash } from "../hash";
import { applyTodoEvent, type Todo } from "../plan/todos";
import { emptyPlanTracking, type PlanTracking, trackPlans } from "../plan/tracking";
import { safeLabel } from "../privacy/patterns";
import * as steps from "../steps/steps";
import { addToFill, contentTokens, emptyFill, type Fill } from "./fill";
import { emptyGauge, type Gauge, recordCompaction, recordContext } from "./gauge";

export interface Conversation {
  gauge: Gauge;
  fill: Fill;
  signals: SignalCounts;
  steps: steps.StepLog;
  plans: PlanTracking;
  todos: Todo[];
  awaitedCalls: Call[];
  resultsSeen: boolean;
  firstPrompt?: string;
  lastPromptAt: number;
  /** The opening prompts by every tokenizer, until a model says which one counts. */
  unassigned?: Record<Family, number>;
}

export interface Place {
  line: number;
  cwd?: string;
  model?: string;
}

const MOST_AWAITED_CALLS = 100;
const IMAGE = { tokens: 1200, doubt: 800 };
/** What a provider puts around a call or a result. */
const FRAMING = { call: 25, result: 12 };

export const emptyConversation = (): Conversation => ({
  gauge: emptyGauge(),
  fill: emptyFill(),
  signals: emptySignalCounts(),
  steps: steps.emptyStepLog(),
  plans: emptyPlanTracking(),
  todos: [],
  awaitedCalls: [],
  resultsSeen: false,
  lastPromptAt: 0,
});

export function applyToConversation(conversation: Conversation, event: SessionEvent, place: Place): void {
  const { gauge, steps: log } = conversation;
  const at = { time: event.time, line: place.line };
  const sized = (text: string, kind: Pick<Item, "category" | "label">, framing = 0, images = 0): Item => {
    const tokens = estimateTokens(text, familyOf(place.model)) + framing + images * IMAGE.tokens;
    const item = { ...kind, tokens, doubt: images * IMAGE.doubt };
    addToFill(conversation.fill, item, place.line);
    if (event.kind !== "injected" || !event.summary || gauge.keptTokens === undefined) gauge.addedSince += tokens;
    return item;
  };
  let answered: Call | undefined;

  switch (event.kind) {
    case "prompt": {
      const { typed } = event;
      const name = promptName(typed);
      if (!place.model) keepForAnyTokenizer(conversation, event.text);
      conversation.firstPrompt ??= name;
      conversation.lastPromptAt = event.time;
      gauge.growth.push(0);
      notePrompt(conversation.signals);
      steps.onPrompt(
        log,
        sized(event.text, { category: "prompts", label: "your prompt" }, 0, event.images),
        { name, typed },
        at,
      );
      break;
    }
    case "model":
      if (place.model && event.model !== place.model) Object.assign(gauge, { peak: 0, modelChangedAt: event.time });
      assignTokenizer(conversation, familyOf(event.model));
      break;
    case "injected":
      steps.addItem(log, sized(event.text, { category: "injected", label: safeLabel(event.label, 80) }), at);
      break;
    case "reply":
      steps.onReply(log, sized(event.text, { category: "output", label: "the agent’s reply" }), event.text, at);
      break;
    case "call": {
      const call = rememberCall(event, place.cwd);
      const item = sized(event.input, { category: "output", label: callLabel(call) }, FRAMING.call);
      steps.onCall(log, item, call, at, conversation.awaitedCalls.length === 0 || !conversation.resultsSeen);
      noteCall(conversation.signals, call, event.action);
      pushBounded(conversation.awaitedCalls, call, MOST_AWAITED_CALLS);
      break;
    }
    case "result": {
      answered = conversation.awaitedCalls.find(({ id }) => id === event.id);
      conversation.awaitedCalls = conversation.awaitedCalls.filter((call) => call !== answered);
      conversation.resultsSeen = true;
      const item = sized(event.text, describeResult(answered), FRAMING.result, event.images);
      if (event.cutShort) item.doubt += item.tokens / 4;
      steps.onResult(log, item, answered, event, at);
      if (answered) noteResult(conversation.signals, answered, event, item.tokens);
      break;
    }
    case "subagent-end":
      steps.onSubagentEnd(log, sized(event.text, { category: "subagents", label: "a subagent’s result" }), at);
      break;
    case "response":
      if (!event.aside && event.rank !== RANK.forksCopy) steps.onResponse(log, event);
      break;
    case "todos":
    case "todo":
      conversation.todos = applyTodoEvent(conversation.todos, event);
      steps.onActiveItems(
        log,
        conversation.todos.filter(({ status }) => status === "active").map(({ title }) => title),
      );
      break;
    case "turn-end":
      steps.onTurnEnd(log, conversation.resultsSeen ? conversation.awaitedCalls.length : 0);
      conversation.awaitedCalls = [];
      break;
    case "context":
      recordContext(gauge, event, contentTokens(conversation.fill));
      steps.onContext(log, event.tokens);
      break;
    case "window":
      if (event.tokens > 0) gauge.window = { tokens: event.tokens, time: event.time };
      break;
    case "compaction":
      recordCompaction(gauge, event);
      steps.onCompaction(log);
      conversation.fill = emptyFill();
      conversation.signals = { ...emptySignalCounts(), compacted: true };
      break;
  }
  trackPlans(conversation.plans, event, answered, conversation.todos);
}

function rememberCall({ id, action, input }: EventOf<"call">, cwd?: string): Call {
  const signature = hash(action.type === "command" ? action.command : input);
  const call: Call = { id, type: action.type, subject: subjectOf(action, cwd), signature };
  if (action.type === "read") return { ...call, paths: [projectPath(action.path, cwd)], whole: action.whole };
  if (action.type === "command") return { ...call, purpose: purposeOf(action.command) };
  if (action.type === "dispatch") {
    return { ...call, exploring: /explor|research|investigat|scout/i.test(`${action.role} ${action.label}`) };
  }
  if (action.type !== "edit") return call;
  return { ...call, paths: action.paths.map((path) => projectPath(path, cwd)), whole: action.content !== undefined };
}

function keepForAnyTokenizer(conversation: Conversation, text: string): void {
  conversation.unassigned ??= { claude: 0, "claude-4.7": 0, gpt: 0, unknown: 0 };
  const { unassigned } = conversation;
  for (const family of Object.keys(unassigned) as Family[]) unassigned[family] += estimateTokens(text, family);
}

function assignTokenizer(conversation: Conversation, family: Family): void {
  const { unassigned, fill } = conversation;
  conversation.unassigned = undefined;
  if (!unassigned || fill.tokens.prompts === undefined) return;
  const correction = unassigned[family] - unassigned.unknown;
  fill.tokens.prompts = Math.max(0, fill.tokens.prompts + correction);
  steps.correctOpenStep(conversation.steps, correction);
}
