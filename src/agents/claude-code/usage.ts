// The spend on a record. Both the full and the usage-only scan go through here.

import { HOUR, MINUTE } from "../../core/calendar";
import type { ModelResponse, ResponseTiming } from "../../core/events";
import { RANK } from "../../core/events";
import { promptTokens, type Usage } from "../../core/tokens";
import { amount, contentText, count, isTrue, type Json, list, optional, text } from "../kit/json";
import type { Line } from "./state";

const usageFrom = (usage: Json | undefined): Usage => ({
  input: count(usage?.input_tokens),
  cacheRead: count(usage?.cache_read_input_tokens),
  cacheWrite: count(usage?.cache_creation_input_tokens),
  output: count(usage?.output_tokens),
});

const unlessUsual = (value: unknown): string | undefined =>
  value === "standard" || value === "global" || value === "not_available" ? undefined : optional(value);

export const isSynthetic = (record: Json): boolean =>
  text(record.message?.model) === "<synthetic>" || isTrue(record.isApiErrorMessage);

/** A fork copies its parent's history. */
export function isCopy({ forkedFrom, requestSessionId, sessionId }: Json): boolean {
  return Boolean(forkedFrom) || (requestSessionId !== undefined && requestSessionId !== sessionId);
}

export function readSpend(record: Json, line: Line, timing?: ResponseTiming): void {
  const { message } = record;
  if (isSynthetic(record)) return readRefusal(record, line);
  if (!message?.usage) return;
  const usage = usageFrom(message.usage);
  const key = text(message.id) || text(record.requestId) || text(record.uuid) || `${line.state.session}@${line.time}`;
  // Until a line says why the response stopped, its output count may be the placeholder from the stream's start.
  if (message.stop_reason === null) usage.lowerBound = true;
  const rank = isCopy(record) ? RANK.forksCopy : usage.lowerBound ? RANK.provisional : RANK.final;
  const longCacheWrite = count(message.usage.cache_creation?.ephemeral_1h_input_tokens);
  const response: ModelResponse = {
    kind: "response",
    key,
    model: text(message.model),
    usage,
    rank,
    longCacheWrite,
    timing,
    context: contextTokens(message.usage),
    provider: key.startsWith("msg_bdrk") ? "bedrock" : key.startsWith("msg_vrtx") ? "vertex" : undefined,
    tier: unlessUsual(message.usage.speed) ?? unlessUsual(message.usage.service_tier),
    region: unlessUsual(message.usage.inference_geo),
    searches: count(message.usage.server_tool_use?.web_search_requests),
  };
  if (record.costUSD) response.cost = amount(record.costUSD);
  if (usage.cacheWrite)
    response.cacheLifetimeMs = longCacheWrite || text(record.promptCacheRequested) === "1h" ? HOUR : 5 * MINUTE;
  line.say(response);
  for (const [index, call] of list(message.usage.iterations).entries()) {
    if (text(call.type) !== "advisor_message") continue;
    line.say({
      kind: "response",
      key: `${key}:advisor-${index}`,
      model: text(call.model),
      usage: usageFrom(call),
      rank,
      aside: true,
    });
  }
}

/** The top level adds up all of a response's model calls, so the last of them gives the context. */
export function contextTokens(usage: Json | undefined): number {
  return promptTokens(usageFrom(list(usage?.iterations).findLast((call) => text(call.type) === "message") ?? usage));
}

export function readModelCall(call: Json, record: Json, { state, say }: Line): void {
  state.asideModel = optional(call.sent?.model) ?? state.asideModel;
  if (!call.came?.usage) return;
  const key = text(call.came.requestId) || text(record.uuid);
  say({ kind: "response", key, model: state.asideModel ?? "", usage: usageFrom(call.came.usage), aside: true });
}

export const LIMIT_MINUTES = { five_hour: 300, seven_day: 10_080 };

function readRefusal(record: Json, { say }: Line): void {
  const quota = record.quotaLimits;
  const oldStyleReset = /^Claude AI usage limit reached\|(\d{10})/.exec(contentText(record.message?.content))?.[1];
  const resetsAt = text(quota?.status) === "rejected" ? amount(quota?.resetsAt) : Number(oldStyleReset ?? 0);
  const minutes = text(quota?.rateLimitType).startsWith("seven_day")
    ? LIMIT_MINUTES.seven_day
    : LIMIT_MINUTES.five_hour;
  if (resetsAt) say({ kind: "subscription-limit", minutes, percent: 100, resetsAt: resetsAt * 1000, refused: true });
}
