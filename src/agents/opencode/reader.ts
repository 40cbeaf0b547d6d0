import { inputError } from "../../core/errors";
import type { ResponseTiming } from "../../core/events";
import { RANK } from "../../core/events";
import { totalTokens } from "../../core/tokens";
import { type Database, type DocumentFormat, type QueryFormat, type Reading, sayAt } from "../kit/agent";
import { reportedCost } from "../kit/cost";
import { amount, argumentText, contentText, count, type Json, optional, parseJson, text } from "../kit/json";
import { promptEvent, unwrapCommon } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { type Served, unloggedRequest } from "../kit/unlogged";
import type { Message, Tables } from "./tables";
import { TOOLS } from "./tools";

const DEEPEST_NESTING = 10;

export const filesFormat: DocumentFormat = {
  kind: "document",
  read() {
    throw inputError("it is from an OpenCode that keeps no database. Update OpenCode and start it once");
  },
};

export const sessionFormat = (tables: Tables): QueryFormat => ({
  kind: "query",

  revision: (database, { session }) => [
    rowOf(database, tables, session),
    ...tables.contents.flatMap((table) => [
      ...database.rows(`SELECT count(*), sum(time_updated % 1000000000) FROM ${table} WHERE session_id = ?`, session),
    ]),
  ],

  read(database, reading) {
    const { session } = reading.source;
    const own = rowOf(database, tables, session);
    let root = own;
    for (let depth = 0; root?.parent_id && depth < DEEPEST_NESTING; depth++)
      root = rowOf(database, tables, text(root.parent_id));
    reading.emit({
      kind: "identity",
      time: 0,
      session: optional(root?.id),
      cwd: optional(own?.directory),
      version: tables.version,
      subagent: own !== root,
    });
    const isTitled = !text(own?.title).startsWith("New session");
    if (isTitled) reading.emit({ kind: "title", time: 0, title: text(own?.title) });
    // A model writes the title at the first prompt, and that request has no row. A subagent's title is its task's.
    let awaitsTitleMark = Boolean(own?.title) && isTitled && own === root;

    // Reverted messages keep their rows until the next prompt. They were paid for, but have left the context.
    const revert = parseJson(own?.revert);
    let isReverted = false;
    for (const message of tables.messages(database, session)) {
      const isRevertPoint = message.id === text(revert?.messageID);
      isReverted ||= isRevertPoint && !revert?.partID;
      // A fork's copies have new ids, so only their age tells them from its own messages.
      const isCopy = amount(message.data.time?.created) < amount(own?.time_created);
      if (awaitsTitleMark && message.type === "assistant") {
        if (!isCopy) markUnlogged(`${session}:title`, message.data, reading);
        awaitsTitleMark = false;
      }
      if (!reading.usageOnly && !isReverted) readMessage(message, isCopy, reading);
      else if (!isCopy) readSpend(message, false, reading);
      isReverted ||= isRevertPoint;
    }
  },
});

function rowOf(database: Database, { sessions }: Tables, id: string): Json | undefined {
  const revert = database.columns(sessions).includes("revert") ? ", revert" : "";
  const query = `SELECT id, parent_id, directory, title, time_created${revert} FROM ${sessions} WHERE id = ?`;
  return [...database.rows(query, id)][0];
}

const modelOf = (data: Json): string => text(data.modelID ?? data.model?.id);

const serviceOf = (data: Json): Served => ({
  model: modelOf(data),
  provider: optional(data.providerID ?? data.model?.providerID),
  cost: reportedCost(data.cost),
});

const wasAborted = ({ error }: Json): boolean => /abort/i.test(text(error?.name ?? error?.type));

const markUnlogged = (key: string, data: Json, reading: Reading): void =>
  sayAt(reading, amount(data.time?.created))(unloggedRequest(key, serviceOf(data)));

/** Returns the response's size. A row has no tokens until its tools have finished. */
function readSpend({ id, type, data }: Message, isCopy: boolean, reading: Reading, timing?: ResponseTiming): number {
  const { input, output, reasoning, cache } = data.tokens ?? {};
  const usage = {
    input: count(input),
    cacheRead: count(cache?.read),
    cacheWrite: count(cache?.write),
    output: count(output) + count(reasoning),
  };
  const details = {
    ...serviceOf(data),
    rank: isCopy ? RANK.forksCopy : RANK.final,
    aside: type !== "assistant",
    timing,
  };
  if (totalTokens(usage)) sayAt(reading, amount(data.time?.created))({ kind: "response", key: id, usage, ...details });
  else if (!isCopy && wasAborted(data)) markUnlogged(`${id}:aborted`, data, reading);
  return usage.output ? totalTokens(usage) : 0;
}

function readMessage(message: Message, isCopy: boolean, reading: Reading): void {
  const { type, data } = message;
  const say = sayAt(reading, amount(data.time?.created));
  const parts = message.parts();
  const texts = parts.filter((part) => text(part.type) === "text");

  if (type === "assistant") readResponse(message, parts, isCopy, reading);
  else if (type === "idle") say({ kind: "turn-end" });
  else if (type === "compaction") {
    readSpend(message, isCopy, reading);
    if (data.error || !(data.finish || text(data.status) === "completed")) return;
    say({ kind: "compaction", automatic: text(data.reason) !== "manual" });
    say({ kind: "injected", text: contentText(texts), label: "the compaction summary", summary: true });
  } else {
    const isTyped = (part: Json): boolean => type === "user" && !part.synthetic;
    const [typed, added] = [contentText(texts.filter(isTyped)), contentText(texts.filter((part) => !isTyped(part)))];
    if (typed) say(promptEvent(typed.replace(/^"(.*)"$/s, "$1"), unwrapCommon));
    if (added) say({ kind: "injected", text: added, label: "text added by the agent" });
  }
}

function readResponse(message: Message, parts: Json[], isCopy: boolean, reading: Reading): void {
  const { data } = message;
  const calls = parts.filter((part) => text(part.type) === "tool");
  const timing = timingOf(data, parts, calls.length > 0);
  const say = sayAt(reading, timing.endedAt);

  sayAt(reading, timing.requestedAt)({ kind: "request" });
  if (modelOf(data)) say({ kind: "model", model: modelOf(data) });
  const tokens = readSpend(message, isCopy, reading, timing);
  say({ kind: "context", tokens });
  const reply = contentText(parts.filter((part) => text(part.type) === "text"));
  if (reply) say({ kind: "reply", text: reply });

  const idOf = (call: Json): string => text(call.callID ?? call.id);
  for (const call of calls)
    sayCall(say, TOOLS, {
      id: idOf(call),
      name: text(call.tool ?? call.name),
      input: call.state?.input,
      inherited: isCopy,
    });
  for (const call of calls) {
    const { status, output, content, error, metadata, time } = call.state ?? {};
    const child = optional(metadata?.sessionId ?? metadata?.sessionID);
    if (child) say({ kind: "subagent-start", call: idOf(call), child });
    if (!/^(completed|error)$/.test(text(status))) continue;
    const result = text(output) || contentText(content) || argumentText(error);
    const failed = Boolean(error) || count(metadata?.exit) > 0;
    const exit = error ? "not-run" : (metadata?.exit as unknown) === 0 ? "exit-zero" : undefined;
    const sayLater = sayAt(reading, amount(time?.end ?? call.time?.completed) || timing.endedAt);
    sayLater(resultEvent({ id: idOf(call), text: result, failed, status: exit }));
  }
  if (data.error) say({ kind: "turn-end", stoppedBy: wasAborted(data) ? "user" : "error" });
  else if (data.finish && !calls.length) say({ kind: "turn-end" });
}

/** In v1 a response's own end time includes its tools, so its parts say when it stopped writing. */
function timingOf(data: Json, parts: Json[], toolCall: boolean): ResponseTiming {
  const requestedAt = amount(data.time?.created);
  const first = parts.find((part) => /^(reasoning|text|tool)$/.test(text(part.type)));
  const ends = parts.map((part) => amount(part.state?.time?.start ?? part.time?.end));
  return {
    requestedAt,
    firstTokenAt: (!first?.state && amount(first?.time?.start ?? first?.time?.created)) || undefined,
    endedAt: amount(data.time?.streamed) || ends.reduce((latest, end) => Math.max(latest, end), requestedAt),
    toolCall,
    aborted: Boolean(data.error),
  };
}
