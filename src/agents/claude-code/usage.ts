// The spend on a record. Both the full and the usage-only scan go through here.

import { HOUR, MINUTE } from "../../core/calendar";
import type { ModelResponse, ResponseTiming } from "../../core/events";
import { RANK } from "../../core/events";
import { parseModelId } from "../../core/pricing/model-id";
import { promptTokens, type Usage } from "../../core/tokens";
import { type Reading, sayAt } from "../kit/agent";
import { reportedCost } from "../kit/cost";
import { amount, count, entries, isTrue, type Json, list, optional, text } from "../kit/json";
import { readRefusal } from "./limits";
import { formerKeys, originOf, rekeyedFirst, responseKey } from "./response-key";
import type { Line, State } from "./state";
import { atLastResponse, markUnlogged, noteOwnResponse } from "./unlogged";

const usageFrom = (usage: Json | undefined): Usage => ({
  input: count(usage?.input_tokens),
  cacheRead: count(usage?.cache_read_input_tokens),
  cacheWrite: count(usage?.cache_creation_input_tokens),
  output: count(usage?.output_tokens),
});

const unlessUsual = (value: unknown): string | undefined =>
  value === "standard" || value === "global" || value === "not_available" ? undefined : optional(value);

/** What a price depends on, besides the model and the four counts. */
const chargesIn = (usage: Json): Pick<ModelResponse, "longCacheWrite" | "tier" | "region" | "searches"> => ({
  longCacheWrite: count(usage.cache_creation?.ephemeral_1h_input_tokens),
  tier: unlessUsual(usage.speed) ?? unlessUsual(usage.service_tier),
  region: unlessUsual(usage.inference_geo),
  searches: count(usage.server_tool_use?.web_search_requests),
});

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
  const key = responseKey(record, line);
  const id = text(message.id) || key;
  const provider = id.startsWith("msg_bdrk") ? "bedrock" : id.startsWith("msg_vrtx") ? "vertex" : undefined;
  line.state.lastResponseAt = Math.max(line.time, line.state.lastResponseAt ?? 0);
  if (isCopy(record) && !record.forkedFrom) line.state.inheritsTotals = true;
  // A fork of release 1.0 marks nothing, but its copies have no request id.
  if (isCopy(record) || (!record.requestId && line.state.version?.startsWith("1.0."))) line.state.hasCopies = true;
  // Until a line says why the response stopped, its output count may be the placeholder from the stream's start.
  if (message.stop_reason === null) usage.lowerBound = true;
  const rank = isCopy(record) ? RANK.forksCopy : usage.lowerBound ? RANK.provisional : RANK.final;
  const { longCacheWrite, tier, region, searches } = chargesIn(message.usage);
  const response: ModelResponse = {
    kind: "response",
    key,
    origin: originOf(key, line),
    model: text(message.model),
    usage,
    rank,
    longCacheWrite,
    timing,
    context: contextTokens(message.usage),
    provider,
    tier,
    // Bedrock answers under the plain name, so only the request shows the region.
    region: region ?? (provider && parseModelId(text(record.requestedModel)).region),
    searches,
    cost: reportedCost(record.costUSD),
  };
  response.replaces = formerKeys(record, key, id);
  if (usage.cacheWrite)
    response.cacheLifetimeMs = longCacheWrite || text(record.promptCacheRequested) === "1h" ? HOUR : 5 * MINUTE;
  const first = rekeyedFirst(response, id, line);
  if (!isCopy(record)) noteOwnResponse(record, line);
  if (first) line.say(first);
  line.say(response);
  for (const [index, call] of list(message.usage.iterations).entries()) {
    if (text(call.type) !== "advisor_message") continue;
    line.say({
      kind: "response",
      key: `${key}:advisor-${index}`,
      origin: response.origin,
      replaces: response.replaces?.map((former) => `${former}:advisor-${index}`),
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
  const { usage } = call.came;
  say({
    kind: "response",
    key,
    model: state.asideModel ?? "",
    usage: usageFrom(usage),
    ...chargesIn(usage),
    aside: true,
  });
}

/** Written on leaving a session. It covers subagents and unlogged errands, and goes on growing after a resume. */
export function readCostState(record: Json, state: State, reading: Reading): void {
  if (!state.lastResponseAt) return;
  // A fork's total cannot be told from its parent's, so nothing shows what its errands and side questions took.
  if (state.inheritsTotals) return state.isHeadless ? undefined : markUnlogged(atLastResponse(state, reading));
  // The duration leaves out the pauses between runs.
  const say = sayAt(reading, Math.max(state.lastResponseAt, amount(record.startTime) + amount(record.totalDuration)));
  for (const [model, used] of entries(record.modelUsage)) {
    // For a model that it does not know, Claude Code guesses.
    const cost = isTrue(record.hasUnknownModelCost) ? undefined : reportedCost(used.costUSD);
    const usage = {
      input: count(used.inputTokens),
      cacheRead: count(used.cacheReadInputTokens),
      cacheWrite: count(used.cacheCreationInputTokens),
      output: count(used.outputTokens),
    };
    say({ kind: "running-total", model, usage, cost });
  }
}
