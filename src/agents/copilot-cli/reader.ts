import { noUsage } from "../../core/tokens";
import { logFormat, type Reading, type Say, sayAt } from "../kit/agent";
import { count, type Json, list, optional, text, time } from "../kit/json";
import { promptEvent } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { unwrap } from "./prompts";
import { TOOLS } from "./tools";
import { beginRun, countMessage, countShutdown, type UsageState, usageFrom } from "./usage";

interface State extends UsageState {
  model?: string;
  /** When the request under way began, by thread. */
  requests: { thread?: string; time: number }[];
  /** The last context figure, which holds only until the conversation goes on. */
  lastContext?: { tokens: number; time: number };
}

const MOST_THREADS = 20;

export const eventsFormat = logFormat<State>({
  start: () => ({ run: "", models: [], requests: [] }),
  markers: ['"session.', '"assistant.message"'],

  read(event, state, reading) {
    const { data = {} } = event;
    const [type, at] = [text(event.type), time(event.timestamp)];
    const thread = type.startsWith("subagent.") ? undefined : optional(event.agentId ?? data?.parentToolCallId);
    const say = sayAt(reading, at, thread);

    if (type.startsWith("session.")) {
      if (!thread) readSessionEvent(event, at, state, say);
      return;
    }
    if (type === "assistant.message") return readMessage(event, state, say, { at, thread });
    if (/^(user\.message|assistant\.turn_start|tool\.execution_complete)$/.test(type)) {
      const others = state.requests.filter((request) => request.thread !== thread);
      state.requests = [...others.slice(-MOST_THREADS), { thread, time: at }];
    }
    if (!thread && type === "user.message") outdateContext(state, reading);
    readActivity(type, data ?? {}, say);
  },
});

function outdateContext(state: State, { emit }: Reading): void {
  if (state.lastContext) emit({ kind: "context", ...state.lastContext, estimated: true });
  state.lastContext = undefined;
}

function readSessionEvent({ type: name, id, data }: Json, at: number, state: State, say: Say): void {
  const type = text(name).slice("session.".length);
  const noteContext = (tokens: number): void => {
    state.lastContext = { tokens, time: at };
    say({ kind: "context", tokens });
  };

  if (data?.tokenLimit) say({ kind: "window", tokens: count(data.tokenLimit) });
  if (type === "start") {
    Object.assign(state, { models: [], model: optional(data?.selectedModel) });
    say({
      kind: "identity",
      session: optional(data?.sessionId),
      cwd: optional(data?.context?.cwd),
      branch: optional(data?.context?.branch),
    });
  } else if (type === "title_changed") say({ kind: "title", title: text(data?.title) });
  else if (type === "model_change") state.model = optional(data?.newModel) ?? state.model;
  else if (type === "shutdown") {
    countShutdown(state, data?.modelMetrics, say);
    noteContext(count(data?.currentTokens));
    say({ kind: "turn-end" });
  } else if (type === "compaction_complete" && data?.success) {
    // The totals by model leave this call out.
    const used = data.compactionTokensUsed;
    if (used)
      say({
        kind: "response",
        key: text(id),
        model: optional(used.model) ?? state.model ?? "",
        usage: usageFrom(used),
        aside: true,
      });
    say({ kind: "compaction", automatic: text(data.trigger) !== "manual" });
    say({ kind: "injected", text: text(data.summaryContent), label: "the compaction summary", summary: true });
    noteContext(count(data.systemTokens) + count(data.conversationTokens) + count(data.toolDefinitionsTokens));
  }
  if (/^(start|resume|shutdown)$/.test(type)) beginRun(state, text(id) || String(at));
}

function readMessage(
  { id, data }: Json,
  state: State,
  say: Say,
  { at, thread }: { at: number; thread?: string },
): void {
  const model = optional(data?.model) ?? state.model ?? "";
  const calls = list(data?.toolRequests);
  const output = count(data?.outputTokens);
  const requestedAt = state.requests.find((request) => request.thread === thread)?.time ?? 0;
  if (!thread) state.model = model;

  if (model) say({ kind: "model", model });
  if (output) {
    countMessage(state, model, output, say);
    const timing = { requestedAt, endedAt: at, toolCall: calls.length > 0 };
    say({ kind: "response", key: text(data?.messageId ?? id), model, usage: { ...noUsage(), output }, timing });
  }
  if (text(data?.content)) say({ kind: "reply", text: text(data?.content) });
  for (const call of calls)
    sayCall(say, TOOLS, { id: text(call.toolCallId), name: text(call.name), input: call.arguments });
  if (!calls.length && text(data?.phase) !== "commentary") say({ kind: "turn-end" });
}

function readActivity(type: string, data: Json, say: Say): void {
  const call = text(data.toolCallId);
  if (type === "user.message") say(promptEvent(text(data.content), unwrap));
  else if (type === "assistant.turn_start") say({ kind: "request" });
  else if (type === "abort") say({ kind: "turn-end" });
  else if (type === "subagent.started") say({ kind: "subagent-start", call, child: call });
  else if (type === "tool.execution_complete") {
    const output = text(data.result?.content ?? data.error?.message);
    say(
      resultEvent({
        id: call,
        text: output,
        failed: !data.success || /with exit code [1-9]\d*>\s*$/.test(output.slice(-60)),
      }),
    );
  }
}
