import { inputError } from "../../core/errors";
import type { ModelResponse, ResponseTiming } from "../../core/events";
import { RANK } from "../../core/events";
import { totalTokens, type Usage } from "../../core/tokens";
import { type Reading, type Say, sayAt } from "../kit/agent";
import { reportedCost } from "../kit/cost";
import { amount, contentText, count, imageCount, isTrue, type Json, list, optional, text } from "../kit/json";
import { promptEvent, unwrapCommon } from "../kit/prompts";
import { exitStatus, resultEvent } from "../kit/results";
import type { Trail } from "../kit/rewinds";
import { sayCall } from "../kit/tools";
import { type Served, unloggedRequest } from "../kit/unlogged";
import { type Header, threadOf } from "./paths";
import { TOOLS } from "./tools";

export interface State {
  header?: Header;
  model?: string;
  lastResponse?: ResponseTiming;
  trail?: Trail;
  lastEntry?: string;
}

export interface Line {
  state: State;
  reading: Reading;
  time: number;
  isCopy: boolean;
  /** Set for a subagent whose messages are embedded in its parent's tool result. */
  thread?: string;
  /** How many results it is embedded in. */
  depth?: number;
}

const DEEPEST_EMBEDDING = 50;

const sayOn = ({ reading, time, thread }: Line): Say => sayAt(reading, time, thread);

const usageFrom = (usage: Json | undefined): Usage => ({
  input: count(usage?.input),
  cacheRead: count(usage?.cacheRead),
  cacheWrite: count(usage?.cacheWrite),
  output: count(usage?.output),
});

const serviceOf = (holder: Json, { state }: Line): Served => ({
  model: optional(holder.responseModel ?? holder.model) ?? state.model ?? "",
  provider: optional(holder.provider),
  cost: reportedCost(holder.usage?.cost?.total),
});

/** Entry ids are no part of the key, because migrating an old file invents them. */
export function readSpend(holder: Json, line: Line, details: Partial<ModelResponse>): void {
  const usage = usageFrom(holder.usage);
  if (!totalTokens(usage)) return;
  sayOn(line)({
    kind: "response",
    key: `${line.time}:${text(holder.responseId)}:${totalTokens(usage)}`,
    ...serviceOf(holder, line),
    usage,
    rank: line.isCopy ? RANK.forksCopy : RANK.final,
    longCacheWrite: count(holder.usage?.cacheWrite1h),
    ...details,
  });
}

export function readMessage(message: Json, line: Line): void {
  const role = text(message.role);
  if (role === "assistant") readResponse(message, line);
  else if (role === "toolResult") readResult(message, line);
  else if (role === "user")
    sayOn(line)(promptEvent(contentText(message.content), unwrapCommon, imageCount(message.content)));
  else if (role === "bashExecution" && !message.excludeFromContext)
    sayOn(line)({ kind: "injected", text: text(message.output), label: "a command that you ran" });
}

function readResponse(message: Json, line: Line): void {
  const say = sayOn(line);
  const blocks = list(message.content);
  const calls = blocks.filter(({ type }) => text(type) === "toolCall");
  const aborted = /^(error|aborted)$/.test(text(message.stopReason));
  const timing = { requestedAt: amount(message.timestamp), endedAt: line.time, toolCall: calls.length > 0, aborted };
  const model = text(message.model);
  if (!line.thread) Object.assign(line.state, { model, lastResponse: timing });

  if (model) say({ kind: "model", model });
  // The final count comes at the end of the stream, so a response that was cut off after it began has none.
  if (aborted && blocks.length && !line.isCopy) say(unloggedRequest(`${line.time}:unlogged`, serviceOf(message, line)));
  readSpend(message, line, { timing });
  if (line.reading.usageOnly) return;
  if (!aborted)
    say({ kind: "context", tokens: count(message.usage?.totalTokens) || totalTokens(usageFrom(message.usage)) });
  const reply = contentText(blocks);
  if (reply) say({ kind: "reply", text: reply });
  for (const { id, name, arguments: input } of calls) {
    const tasks = text(name) === "subagent" ? list(input?.tasks ?? input?.chain) : [];
    for (const [index, task] of (tasks.length ? tasks : [input]).entries()) {
      sayCall(say, TOOLS, { id: partId(id, index), name: text(name), input: task, inherited: line.isCopy });
    }
  }
  if (aborted) say({ kind: "turn-end", stoppedBy: text(message.stopReason) === "error" ? "error" : "user" });
  else if (!calls.length) say({ kind: "turn-end" });
}

/** One call can start several subagents, each of which is a dispatch of its own. */
const partId = (call: unknown, index: number): string => `${text(call)}${index ? `#${index}` : ""}`;

function readResult(message: Json, line: Line): void {
  const say = sayOn(line);
  const depth = (line.depth ?? 0) + 1;
  if (depth > DEEPEST_EMBEDDING) throw inputError(`subagents are nested more than ${DEEPEST_EMBEDDING} deep`);
  const runs = text(message.toolName) === "subagent" ? list(message.details?.results) : [];
  // A subagent's own messages hold its usage, so the result's sum of them is left out.
  if (!runs.length) readSpend(message, line, { aside: true });

  for (const [index, run] of runs.entries()) {
    const call = partId(message.toolCallId, index);
    const thread = run.sessionFile ? threadOf(text(run.sessionFile)) : call;
    say({ kind: "subagent-start", call, child: thread });
    for (const embedded of run.sessionFile ? [] : list(run.messages)) {
      readMessage(embedded, {
        ...line,
        thread,
        depth,
        time: amount(embedded.timestamp) + amount(embedded.durationMs) || line.time,
      });
    }
    if (index) say(resultEvent({ id: call, text: "", failed: count(run.exitCode) > 0 }));
  }
  say(
    resultEvent({
      id: text(message.toolCallId),
      text: contentText(message.content),
      ...exitStatus(isTrue(message.isError)),
      images: imageCount(message.content),
    }),
  );
}
