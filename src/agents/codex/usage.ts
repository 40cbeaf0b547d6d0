import { pushBounded } from "../../core/collections";
import type { ModelResponse } from "../../core/events";
import { hash } from "../../core/hash";
import type { Usage } from "../../core/tokens";
import { count, type Json, optional, splitInput, text } from "../kit/json";
import { readRateLimits } from "./limits";
import type { Line } from "./state";

const REMEMBERED_IDS = 32;

const usageFrom = (counts: Json | undefined): Usage =>
  splitInput(
    counts?.input_tokens,
    counts?.cached_input_tokens,
    counts?.cache_write_input_tokens,
    counts?.output_tokens,
  );

/** A counter may leave out the cache writes, which are part of the input. */
const signatureOf = ({ input, cacheWrite, cacheRead, output }: Usage): string =>
  `${input + cacheWrite}-${cacheRead}-${output}`;

export function readUsageRecord(payload: Json, line: Line): void {
  const { state, say } = line;
  state.hasRecords = true;
  if (state.copying) return;
  const usage = usageFrom(payload.usage);
  const { fromCounter } = state;
  const response = responseOf(recordId(payload, usage, line), usage, optional(payload.model), line.time, line);
  if (fromCounter && signatureOf(fromCounter.usage) === signatureOf(usage)) {
    response.replaces = [fromCounter.key];
    response.timing = fromCounter.timing;
  }
  state.fromCounter = undefined;
  respond(response, line);
  say({ kind: "context", tokens: count(payload.usage?.total_tokens) });
}

/** A gateway may give one id to many responses. Their counts and the running sums tell them from a repeated line. */
function recordId(payload: Json, usage: Usage, { state, time }: Line): string {
  const id = text(payload.response_id);
  if (!id) return String(time);
  const sums = [payload.thread_token_usage, payload.turn_token_usage].map((sum) => count(sum?.total_tokens));
  const counts = `${signatureOf(usage)}-${sums.join("-")}`;
  const idHash = hash(id);
  state.recorded ??= [];
  const first = state.recorded.find(([known]) => known === idHash);
  if (!first) pushBounded(state.recorded, [idHash, hash(counts)], REMEMBERED_IDS);
  return !first || first[1] === hash(counts) ? id : `${id}@${counts}`;
}

/** A counter event repeats itself whenever anything else changes, so it counts only when its total has moved. */
export function readTokenCount({ info, rate_limits }: Json, line: Line): void {
  const { state, say } = line;
  if (!state.copying) readRateLimits(rate_limits, line);
  if (!info) return;
  noteWindow(info.model_context_window, line);
  const last = info.last_token_usage;
  const { input_tokens, cached_input_tokens, output_tokens } = info.total_token_usage ?? {};
  const total = info.total_token_usage
    ? [input_tokens, cached_input_tokens, output_tokens].map(count).join("-")
    : String(line.time);
  const hasMoved = total !== state.lastTotal;
  state.lastTotal = total;

  if (count(last?.input_tokens) === 0) {
    if (state.justCompacted) say({ kind: "context", tokens: count(last?.total_tokens), estimated: true });
    state.justCompacted = false;
  } else if (hasMoved) {
    if (!state.hasRecords && !state.copying) {
      const endedAt = state.span?.endedAt ?? line.time;
      state.fromCounter = responseOf(`${line.time}-${total}`, usageFrom(last), undefined, endedAt, line);
      respond(state.fromCounter, line);
    }
    say({
      kind: "context",
      tokens: count(last?.total_tokens) || count(last?.input_tokens) + count(last?.output_tokens),
    });
  }
}

export function noteWindow(tokens: unknown, { state, say }: Line): void {
  if (!count(tokens) || count(tokens) === state.window) return;
  state.window = count(tokens);
  say({ kind: "window", tokens: state.window });
}

function responseOf(
  id: string,
  usage: Usage,
  model: string | undefined,
  endedAt: number,
  { state }: Line,
): ModelResponse {
  const timing = state.inputAt ? { requestedAt: state.inputAt, toolCall: false, ...state.span, endedAt } : undefined;
  return {
    kind: "response",
    key: `${state.id}:${id}`,
    model: model ?? state.model ?? "",
    provider: state.provider,
    tier: state.tier,
    usage,
    timing,
  };
}

function respond(response: ModelResponse, { state, say }: Line): void {
  const awaitsItems = response.replaces ? Boolean(state.counted) : response.timing && !state.span;
  state.counted = awaitsItems ? response : undefined;
  state.span = undefined;
  state.justCompacted = false;
  say(response);
}

/** Marks that the model produced an item, which times the response that it belongs to. */
export function noteOutput({ state, time, say }: Line, item: { toolCall?: boolean; startedAt?: number }): void {
  const { counted } = state;
  if (counted?.timing) {
    counted.timing = { ...counted.timing, toolCall: counted.timing.toolCall || Boolean(item.toolCall) };
    if (item.toolCall) say(counted);
    return;
  }
  state.span ??= { requestedAt: state.inputAt ?? 0, firstTokenAt: item.startedAt, endedAt: time, toolCall: false };
  state.span.endedAt = time;
  state.span.toolCall ||= Boolean(item.toolCall);
}

export function noteInput({ state, time }: Line): void {
  state.inputAt = time;
  state.counted = undefined;
}
