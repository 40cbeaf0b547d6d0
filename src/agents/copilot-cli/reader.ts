import { logFormat, type Reading, type Say, sayAt } from "../kit/agent";
import { count, type Json, list, optional, text, time } from "../kit/json";
import { noticeEvent, promptEvent } from "../kit/prompts";
import { exitStatus, resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { type CallState, type Place, readMessageUsage, readUsageRecord } from "./calls";
import { unwrap } from "./prompts";
import { markLostCalls } from "./rewinds";
import { TOOLS } from "./tools";
import { beginRun, countShutdown, usageFrom } from "./usage";
import { promptLimit } from "./window";

interface State extends CallState {
  model?: string;
  isLongContext?: boolean;
  /** The system prompt and tools, as of the start of the latest compaction. */
  fixedPrompt?: number;
  /** When the request under way began, by thread. */
  requests: { thread?: string; time: number }[];
  /** The last context figure, which holds only until the conversation goes on. */
  lastContext?: { tokens: number; time: number };
  /** It is a call's, from the store, and so holds until the next call. */
  isStoredContext?: boolean;
}

const MOST_THREADS = 20;

export const eventsFormat = logFormat<State>({
  start: () => ({ run: "", models: [], requests: [], takenRows: [] }),
  markers: ['"session.', '"assistant.message"'],

  read(event, state, reading) {
    const { data = {} } = event;
    const [type, at] = [text(event.type), time(event.timestamp)];
    const call = type === "session.usage_record" ? data?.usage : data;
    const thread = type.startsWith("subagent.") ? undefined : optional(event.agentId ?? call?.parentToolCallId);
    const place = { at, thread, model: optional(call?.model) ?? state.model ?? "" };
    const say = sayAt(reading, at, thread);

    if (type === "session.usage_record") {
      if (!thread) state.lastContext = undefined;
      return readUsageRecord(event, place, state, reading);
    }
    if (type.startsWith("session.")) {
      if (type === "session.shutdown") markLostCalls(state, at, reading);
      if (!thread) readSessionEvent(event, at, state, say);
      return;
    }
    if (type === "assistant.message") return readMessage(event, place, state, reading);
    if (/^(user\.message|assistant\.turn_start|tool\.execution_complete)$/.test(type)) {
      const others = state.requests.filter((request) => request.thread !== thread);
      state.requests = [...others.slice(-MOST_THREADS), { thread, time: at }];
    }
    if (!thread && type === "user.message" && !state.isStoredContext) outdateContext(state, reading);
    readActivity(type, data ?? {}, optional(event.agentId), say);
  },
});

function outdateContext(state: State, { emit }: Reading): void {
  if (state.lastContext) emit({ kind: "context", ...state.lastContext, estimated: true });
  state.lastContext = undefined;
}

function noteContext(state: State, tokens: number, time: number, say: Say, isStoredContext = false): void {
  Object.assign(state, { lastContext: { tokens, time }, isStoredContext });
  say({ kind: "context", tokens });
}

function readSessionEvent({ type: name, id, data }: Json, at: number, state: State, say: Say): void {
  const type = text(name).slice("session.".length);
  if (data?.tokenLimit) say({ kind: "window", tokens: count(data.tokenLimit) });
  if (type === "start") {
    Object.assign(state, { models: [], model: undefined });
    say({
      kind: "identity",
      session: optional(data?.sessionId),
      cwd: optional(data?.context?.cwd),
      branch: optional(data?.context?.branch),
    });
  } else if (type === "title_changed") say({ kind: "title", title: text(data?.title) });
  else if (type === "compaction_start")
    state.fixedPrompt = count(data?.systemTokens) + count(data?.toolDefinitionsTokens);
  else if (type === "shutdown") {
    countShutdown(state, data?.modelMetrics, say);
    // This is the agent's own estimate, so the provider's count in a record is better.
    if (state.recordedRun !== state.run) noteContext(state, count(data?.currentTokens), at, say);
    say({ kind: "turn-end" });
  } else if (type === "compaction_complete" && data?.success) {
    // The totals by model leave this call out.
    const used = data.compactionTokensUsed;
    if (used && !state.isCompactionRecorded)
      say({
        kind: "response",
        key: text(id),
        model: optional(used.model) ?? state.model ?? "",
        usage: usageFrom(used),
        aside: true,
      });
    state.isCompactionRecorded = false;
    say({ kind: "compaction", automatic: text(data.trigger) !== "manual" });
    say({ kind: "injected", text: text(data.summaryContent), label: "the compaction summary", summary: true });
    const left = count(data.systemTokens) + count(data.conversationTokens) + count(data.toolDefinitionsTokens);
    noteContext(state, left, at, say);
    if (!left && state.fixedPrompt)
      say({ kind: "context", tokens: state.fixedPrompt + count(used?.outputTokens), estimated: true });
  }
  if (/^(start|resume|model_change)$/.test(type)) readChoice(data ?? {}, state, say);
  if (/^(start|resume|shutdown)$/.test(type)) beginRun(state, text(id) || String(at));
}

/** The model and the context tier that the user chose. */
function readChoice({ newModel, selectedModel, contextTier }: Json, state: State, say: Say): void {
  const model = optional(newModel ?? selectedModel) ?? state.model;
  const isLongContext = contextTier === undefined ? Boolean(state.isLongContext) : text(contextTier) === "long_context";
  const isNewModel = model !== state.model;
  const movesTier = isLongContext !== Boolean(state.isLongContext) || (isLongContext && isNewModel);
  Object.assign(state, { model, isLongContext });
  if (!model || model === "auto") return;
  if (newModel) say({ kind: "model", model });
  if (movesTier && promptLimit(model, true) > promptLimit(model, false))
    say({ kind: "window", tokens: promptLimit(model, isLongContext) });
}

function readMessage(event: Json, place: Place, state: State, reading: Reading): void {
  const { data } = event;
  const { at, thread, model } = place;
  const say = sayAt(reading, at, thread);
  const calls = list(data?.toolRequests);
  const requestedAt = state.requests.find((request) => request.thread === thread)?.time ?? 0;
  if (!thread) state.model = model;

  if (model) say({ kind: "model", model });
  const tokens = readMessageUsage(event, { ...place, requestedAt }, state, reading);
  if (!thread && tokens) noteContext(state, tokens, at, say, true);
  else if (!thread && tokens === 0) outdateContext(state, reading);
  if (text(data?.content)) say({ kind: "reply", text: text(data?.content) });
  for (const call of calls)
    sayCall(say, TOOLS, { id: text(call.toolCallId), name: text(call.name), input: call.arguments });
  if (!calls.length && text(data?.phase) !== "commentary") say({ kind: "turn-end" });
}

function readActivity(type: string, data: Json, agent: string | undefined, say: Say): void {
  const call = text(data.toolCallId);
  if (type === "user.message" && !agent && /^(system|agent-|skill)/.test(text(data.source)))
    say(noticeEvent(text(data.content)));
  else if (type === "user.message") say(promptEvent(text(data.content), unwrap));
  else if (type === "assistant.turn_start") say({ kind: "request" });
  else if (type === "abort") say({ kind: "turn-end", stoppedBy: "user" });
  else if (type === "subagent.started") say({ kind: "subagent-start", call, child: agent ?? call });
  else if (type === "tool.execution_complete") {
    const output = text(data.result?.content ?? data.error?.message);
    const code = /with exit code (\d+)>\s*$/.exec(output.slice(-60))?.[1];
    const ending = data.success ? code && exitStatus(code !== "0") : ({ failed: true, status: "not-run" } as const);
    say(resultEvent({ id: call, text: output, failed: false, ...ending }));
  }
}
