import { noUsage } from "../../core/tokens";
import { logFormat, type Reading, type Say, sayAt } from "../kit/agent";
import { count, type Json, list, optional, text, time } from "../kit/json";
import { callEvents, type Tools } from "../kit/tools";
import { type Books, beginRun, bookMessage, bookShutdown, usageFrom } from "./spend";

interface State extends Books {
  model?: string;
  /** When the request under way began, by thread. */
  requests: [thread: string, time: number][];
  /** The last context figure, which holds only until the conversation goes on. */
  reading?: { tokens: number; time: number };
}

const TOOLS: Tools = {
  read: /^view$/,
  search: /^(grep|glob|rg)$/,
  edit: /^(edit|str_replace|apply_patch)$/,
  write: /^create$/,
  command: /^(bash|powershell)$/,
  fetch: /^web_(fetch|search)$/,
  dispatch: /^task$/,
  bookkeeping: /^(report_intent|read_agent|read_bash|update_todo)$/,
  builtInRoles: /^(task|explore|general-purpose|code-review|research)$/,
  selectable: true,
};

export const eventsFormat = logFormat<State>({
  start: () => ({ run: "", accounts: [], requests: [] }),
  markers: ['"session.', '"assistant.message"'],

  read(event, state, reading) {
    const { data = {} } = event;
    const [type, at] = [text(event.type), time(event.timestamp)];
    const thread = type.startsWith("subagent.") ? undefined : optional(event.agentId ?? data?.parentToolCallId);
    const say = sayAt(reading, at, thread);

    if (type.startsWith("session.")) return thread ? undefined : readSessionEvent(event, at, state, say);
    if (type === "assistant.message") return readMessage(event, state, say, { at, thread });
    if (/^(user\.message|assistant\.turn_start|tool\.execution_complete)$/.test(type)) {
      state.requests = [...state.requests.filter(([name]) => name !== (thread ?? "")).slice(-20), [thread ?? "", at]];
    }
    if (!thread && type === "user.message") outdateReading(state, reading);
    readActivity(type, data ?? {}, say);
  },
});

function outdateReading(state: State, { emit }: Reading): void {
  if (state.reading) emit({ kind: "context", ...state.reading, estimated: true });
  state.reading = undefined;
}

function readSessionEvent({ type: name, id, data }: Json, at: number, state: State, say: Say): void {
  const type = text(name).slice("session.".length);
  const noteContext = (tokens: number): void => {
    state.reading = { tokens, time: at };
    say({ kind: "context", tokens });
  };

  if (data?.tokenLimit) say({ kind: "window", tokens: count(data.tokenLimit) });
  if (type === "start") {
    Object.assign(state, { accounts: [], model: optional(data?.selectedModel) });
    say({
      kind: "identity",
      session: optional(data?.sessionId),
      cwd: optional(data?.context?.cwd),
      branch: optional(data?.context?.branch),
    });
  } else if (type === "title_changed") say({ kind: "title", title: text(data?.title) });
  else if (type === "model_change") state.model = optional(data?.newModel) ?? state.model;
  else if (type === "shutdown") {
    bookShutdown(state, data?.modelMetrics, say);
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
  const requestedAt = state.requests.find(([name]) => name === (thread ?? ""))?.[1] ?? 0;
  if (!thread) state.model = model;

  if (model) say({ kind: "model", model });
  if (output) {
    bookMessage(state, model, output, say);
    const timing = { requestedAt, endedAt: at, toolCall: calls.length > 0 };
    say({ kind: "response", key: text(data?.messageId ?? id), model, usage: { ...noUsage(), output }, timing });
  }
  if (text(data?.content)) say({ kind: "reply", text: text(data?.content) });
  for (const call of calls)
    for (const event of callEvents(TOOLS, text(call.toolCallId), text(call.name), call.arguments)) say(event);
  if (!calls.length && text(data?.phase) !== "commentary") say({ kind: "turn-end" });
}

function readActivity(type: string, data: Json, say: Say): void {
  const call = text(data.toolCallId);
  if (type === "user.message") say({ kind: "prompt", text: text(data.content) });
  else if (type === "assistant.turn_start") say({ kind: "request" });
  else if (type === "abort") say({ kind: "turn-end" });
  else if (type === "subagent.started") say({ kind: "subagent-start", call, child: call });
  else if (type === "tool.execution_complete") {
    const output = text(data.result?.content ?? data.error?.message);
    say({
      kind: "result",
      id: call,
      text: output,
      failed: !data.success || /with exit code [1-9]\d*>\s*$/.test(output.slice(-60)),
    });
  }
}
