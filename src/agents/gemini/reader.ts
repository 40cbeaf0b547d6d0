// A chat is a log of changes: a response is written again, whole, each time that one of its tool calls moves on.

import { QUARTER_HOUR } from "../../core/calendar";
import { pushBounded } from "../../core/collections";
import type { ResponseTiming } from "../../core/events";
import { type DocumentFormat, logFormat, type Reading, type Say, sayAt } from "../kit/agent";
import { argumentText, contentText, count, type Json, list, optional, splitInput, text, time } from "../kit/json";
import { promptEvent, unwrapCommon } from "../kit/prompts";
import { exitStatus, resultEvent } from "../kit/results";
import { emptyTrail, markRecord, returnTo, type Trail, trailing } from "../kit/rewinds";
import { sayCall } from "../kit/tools";
import { unloggedRequest } from "../kit/unlogged";
import { TOOLS } from "./tools";

interface State {
  session?: string;
  latestAt: number;
  inputAt: number;
  /** The messages that a compression keeps are written again, with its time. */
  compressedAt?: number;
  seen: string[];
  trail: Trail;
  /** The key of the latest mark for unlogged requests. */
  mark?: string;
  response?: { id: string; timing: ResponseTiming };
}

const REMEMBERED = 200;
const start = (): State => ({ latestAt: 0, inputAt: 0, seen: [], trail: emptyTrail() });

export const chatFormat = logFormat<State>({ start, markers: ['"tokens"', '"projectHash"'], read: readRecord });

export const oldChatFormat: DocumentFormat = {
  kind: "document",
  read: (chat, reading) => readRecord(chat, start(), reading),
};

function readRecord(record: Json, state: State, untrailed: Reading): void {
  const reading = trailing(state.trail, untrailed);
  const rewound = record.$rewindTo && returnTo(state.trail, text(record.$rewindTo));
  if (rewound) sayAt(reading, state.latestAt)(rewound);
  if (record.$rewindTo && reading.forHandoff)
    sayAt(reading, state.latestAt)({ kind: "go-on-from", place: text(record.$rewindTo) });
  if (record.projectHash) {
    state.session = text(record.sessionId);
    const isSubagent = text(record.kind) === "subagent";
    reading.emit({
      kind: "identity",
      time: 0,
      session: (isSubagent && reading.source.session) || state.session,
      subagent: isSubagent,
    });
  }
  const known = state.latestAt;
  const listed = list(record.messages ?? record.$set?.messages).filter(
    ({ timestamp }) => !known || time(timestamp) > known,
  );
  for (const message of record.type ? [record] : listed) {
    const at = time(message.timestamp);
    state.latestAt = Math.max(state.latestAt, at);
    // A rewind drops the message that it names, so each is placed before its own figure.
    if (text(message.id) !== state.response?.id) markRecord(state.trail, text(message.id));
    if (reading.forHandoff && !state.seen.includes(text(message.id)))
      sayAt(reading, at)({ kind: "place", id: text(message.id) });
    if (text(message.type) === "gemini") readResponse(message, at, state, reading);
    else if (text(message.type) === "user" && !reading.usageOnly)
      once(text(message.id), state, () => readUser(message, at, state, sayAt(reading, at)));
  }
  const title = optional(record.summary ?? record.$set?.summary);
  if (title && !reading.source.thread) reading.emit({ kind: "title", time: 0, title });
}

function once(id: string, { seen }: State, read: () => void): void {
  if (id && seen.includes(id)) return;
  pushBounded(seen, id, REMEMBERED);
  read();
}

function readUser(message: Json, at: number, state: State, say: Say): void {
  const content = contentText(message.displayContent ?? message.content);
  const results = list(list(message.content).map((part) => part.functionResponse));
  state.inputAt = at;
  for (const { id, response } of results)
    if (state.seen.includes(`call ${text(id)}`)) readResult(text(id), response, state, say);

  if (content.slice(0, 2000).includes("<state_snapshot>")) {
    state.compressedAt = at;
    say({ kind: "compaction", automatic: true });
    say({ kind: "injected", text: content, label: "the compression summary", summary: true });
  } else if (!content || content.startsWith("<session_context>")) return;
  else if (results.length || at === state.compressedAt || content.startsWith("System: "))
    say({ kind: "injected", text: content, label: "text added by the agent" });
  else say(promptEvent(content, unwrapCommon));
}

function readResponse(message: Json, at: number, state: State, reading: Reading): void {
  const say = sayAt(reading, at);
  const { tokens } = message;
  const [id, model, calls] = [text(message.id), text(message.model), list(message.toolCalls)];
  if (tokens) {
    const usage = splitInput(
      count(tokens.input) + count(tokens.tool),
      tokens.cached,
      0,
      count(tokens.output) + count(tokens.thoughts),
    );
    const requestedAt = state.response?.id === id ? state.response.timing.requestedAt : state.inputAt;
    state.response = { id, timing: { requestedAt, endedAt: at, toolCall: calls.length > 0 } };
    if (model) say({ kind: "model", model });
    markUnlogged(model, at, state, say);
    say({ kind: "response", key: `${state.session}:${id}`, model, usage, timing: state.response.timing });
    say({ kind: "context", tokens: count(tokens.input) });
  }
  if (reading.usageOnly || at === state.compressedAt) return;

  const reply = contentText(message.content);
  if (reply) once(id, state, () => say({ kind: "reply", text: reply }));
  for (const call of calls) {
    const callId = text(call.id);
    once(`call ${callId}`, state, () => sayCall(say, TOOLS, { id: callId, name: text(call.name), input: call.args }));
  }
  for (const call of calls.filter(({ result }) => result)) {
    const sayLater = sayAt(reading, time(call.timestamp) || at);
    state.inputAt = Math.max(state.inputAt, time(call.timestamp));
    if (call.agentId) sayLater({ kind: "subagent-start", call: text(call.id), child: text(call.agentId) });
    readResult(text(call.id), list(call.result)[0]?.functionResponse?.response, state, sayLater);
  }
}

/**
 * Requests for routing, compression, loop checks and web tools are never logged, and the log does not say whether the
 * model was `auto`. So any period in which a model answered is a lower bound, though each response's count is exact.
 */
function markUnlogged(model: string, at: number, state: State, say: Say): void {
  const key = `${state.session}:unlogged:${model}:${Math.floor(at / QUARTER_HOUR)}`;
  if (key === state.mark) return;
  state.mark = key;
  say(unloggedRequest(key, { model }));
}

/** A command that fails is still a successful call, with its exit code in the output. */
function readResult(id: string, response: Json | undefined, state: State, say: Say): void {
  once(`result ${id}`, state, () => {
    const output = argumentText(response?.output ?? response?.error);
    const failed = Boolean(response?.error) || /^Exit Code: [1-9]/m.test(output.slice(-500));
    const isUnfinished = /^Command (?:was cancelled|moved to background|is running)/.test(output);
    say(resultEvent({ id, text: output, ...(isUnfinished ? { failed } : exitStatus(failed)) }));
  });
}
