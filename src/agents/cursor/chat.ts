// The editor's database. It also holds sign-in tokens and can be gigabytes, so rows are only ever asked for by key.

import { ASSUMED_WINDOW } from "../../core/context/window";
import { type Database, type DocumentFormat, type QueryFormat, type Reading, sayAt } from "../kit/agent";
import { amount, argumentText, count, type Json, list, optional, parseJson, text, time, todoItems } from "../kit/json";
import { promptEvent } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { unwrap } from "./prompts";
import { TOOLS } from "./tools";

export function valueAt(database: Database, table: "cursorDiskKV" | "ItemTable", key: string): Json | undefined {
  return parseJson(
    [...database.rows(`SELECT CAST(value AS TEXT) AS value FROM ${table} WHERE key = ?`, key)][0]?.value,
  );
}

export const chatRow = (database: Database, id: string): Json | undefined =>
  valueAt(database, "cursorDiskKV", `composerData:${id}`);

const bubbleRow = (database: Database, id: string, header: Json | undefined): Json =>
  valueAt(database, "cursorDiskKV", `bubbleId:${id}:${text(header?.bubbleId)}`) ?? {};

/** Used and limit always come from the same pair, since the pairs can disagree. */
function meterOf(chat: Json | undefined): { tokens: number; window: number; estimated: boolean } {
  const { totalUsedTokens, maxTokens } = chat?.promptTokenBreakdown ?? {};
  const [tokens, window] = (
    count(totalUsedTokens) ? [totalUsedTokens, maxTokens] : [chat?.contextTokensUsed, chat?.contextTokenLimit]
  ).map(count) as [number, number];
  const share = Math.min(1, amount(chat?.contextUsagePercent) / 100);
  return { tokens: tokens || Math.round(share * (window || ASSUMED_WINDOW)), window, estimated: !tokens && !window };
}

const namedModel = (name: unknown): string | undefined => optional(text(name).replace(/^default$/, ""));

function readMeter(chat: Json | undefined, reading: Reading): void {
  const say = sayAt(reading, Math.max(amount(chat?.lastUpdatedAt), amount(chat?.conversationCheckpointLastUpdatedAt)));
  const { tokens, window, estimated } = meterOf(chat);
  const model = namedModel(chat?.modelConfig?.modelName);
  say({ kind: "title", title: text(chat?.name) });
  if (model) say({ kind: "model", model });
  say({ kind: "window", tokens: window });
  say({ kind: "context", tokens, estimated });
}

export const meterFormat: QueryFormat = {
  kind: "query",
  keepsOnlyLatest: true,
  revision(database, { session }) {
    const chat = chatRow(database, session);
    return [meterOf(chat), chat?.name, chat?.modelConfig?.modelName];
  },
  read: (database, reading) => readMeter(chatRow(database, reading.source.session), reading),
};

/** For installs that write no transcript. */
export const chatFormat: QueryFormat = {
  kind: "query",

  revision(database, { session }) {
    const chat = chatRow(database, session);
    const headers = list(chat?.fullConversationHeadersOnly);
    const last = bubbleRow(database, session, headers.at(-1));
    return [headers.length, chat?.lastUpdatedAt, chat?.status, text(last.text).length, last.toolFormerData?.status];
  },

  read(database, reading) {
    const { session } = reading.source;
    const chat = chatRow(database, session);
    for (const header of list(chat?.fullConversationHeadersOnly))
      readBubble(bubbleRow(database, session, header), reading);
    readEnd(chat, reading);
  },
};

/** A chat's rows, saved as one JSON file. */
export const exportFormat: DocumentFormat = {
  kind: "document",
  read({ data, bubbles }, reading) {
    for (const bubble of list(bubbles)) readBubble(bubble, reading);
    readEnd(data, reading);
    readMeter(data, reading);
  },
};

function readEnd(chat: Json | undefined, reading: Reading): void {
  const say = sayAt(reading, amount(chat?.conversationCheckpointLastUpdatedAt ?? chat?.lastUpdatedAt));
  if (list(chat?.todos).length) say({ kind: "todos", items: todoItems(chat?.todos) });
  if (text(chat?.status) !== "generating") say({ kind: "turn-end" });
}

const USER = 1;

function readBubble(bubble: Json, reading: Reading): void {
  const say = sayAt(reading, time(bubble.createdAt));
  const model = namedModel(bubble.modelInfo?.modelName);
  if (model) say({ kind: "model", model });
  const written = text(bubble.text);
  if (written) say(count(bubble.type) === USER ? promptEvent(written, unwrap) : { kind: "reply", text: written });

  const { name, toolCallId, rawArgs, params, result, status } = bubble.toolFormerData ?? {};
  if (!name) return;
  const id = text(toolCallId ?? bubble.bubbleId);
  const output = parseJson(result);
  sayCall(say, TOOLS, { id, name: text(name), input: parseJson(rawArgs) ?? parseJson(params) });
  if (output?.agentId) say({ kind: "subagent-start", call: id, child: text(output.agentId) });
  if (text(status) !== "loading")
    say(
      resultEvent({
        id,
        text: argumentText(output ?? result),
        failed: text(status) === "error" || count(output?.exitCode) > 0,
        status: (output?.exitCode as unknown) === 0 ? "exit-zero" : undefined,
      }),
    );
}
