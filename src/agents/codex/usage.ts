import { count, type Json, optional, splitInput, text } from "../kit/json";
import { readRateLimits } from "./limits";
import type { Line } from "./state";

export function readUsageRecord(payload: Json, line: Line): void {
  line.state.hasRecords = true;
  if (line.state.copying) return;
  respond(text(payload.response_id) || String(line.time), payload.usage, optional(payload.model), line.time, line);
  line.say({ kind: "context", tokens: count(payload.usage?.total_tokens) });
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
    if (!state.hasRecords && !state.copying)
      respond(`${line.time}-${total}`, last, undefined, state.span?.endedAt ?? line.time, line);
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

function respond(
  id: string,
  counts: Json | undefined,
  model: string | undefined,
  endedAt: number,
  { state, say }: Line,
): void {
  const usage = splitInput(
    counts?.input_tokens,
    counts?.cached_input_tokens,
    counts?.cache_write_input_tokens,
    counts?.output_tokens,
  );
  const timing = state.inputAt ? { requestedAt: state.inputAt, toolCall: false, ...state.span, endedAt } : undefined;
  const response = {
    kind: "response",
    key: `${state.id}:${id}`,
    model: model ?? state.model ?? "",
    provider: state.provider,
    tier: state.tier,
    usage,
    timing,
  } as const;
  state.counted = timing && !state.span ? response : undefined;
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
