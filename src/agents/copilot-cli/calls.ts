// Each model call becomes one response, from the fullest account of it that the release gives.
import { RANK } from "../../core/events";
import { noUsage, totalTokens } from "../../core/tokens";
import { type Reading, sayAt } from "../kit/agent";
import { amount, count, type Json, list, optional, text } from "../kit/json";
import { markLostCalls, type RewindState } from "./rewinds";
import { isAside } from "./store";
import { takeStoredUsage } from "./stored-usage";
import { countCall, type UsageState, usageFrom } from "./usage";

export interface CallState extends UsageState, RewindState {
  /** The run that logs a record of each call, and whose messages therefore add nothing. */
  recordedRun?: string;
  /** The compaction under way has had such a record. */
  isCompactionRecorded?: boolean;
  takenRows: number[];
}

export interface Place {
  at: number;
  thread?: string;
  model: string;
}

export function readUsageRecord({ id, data }: Json, place: Place, state: CallState, reading: Reading): void {
  const call = data?.usage ?? {};
  const { at, thread, model } = place;
  const say = sayAt(reading, at, thread);
  const usage = usageFrom(call);
  const kind = `${text(call.interactionType)} ${text(call.initiator)}`;
  const aside = isAside(kind);
  const requestedAt = amount(call.duration) && at - amount(call.duration);
  const wait = amount(call.timeToFirstTokenMs);
  const firstTokenAt = requestedAt && wait ? requestedAt + wait : undefined;

  state.recordedRun = state.run;
  // The totals by model leave a compaction out.
  if (kind.includes("compaction")) state.isCompactionRecorded = true;
  else countCall(state, model, usage, true, sayAt(reading, at));
  if (model && !aside) say({ kind: "model", model });
  say({
    kind: "response",
    // The provider's own id will not do, since a gateway may repeat it.
    key: text(id) || `${state.run}@${at}`,
    model,
    usage,
    aside,
    provider: optional(call.modelProvider),
    timing: aside ? undefined : { requestedAt, firstTokenAt, endedAt: at, toolCall: count(call.numToolCalls) > 0 },
  });
  if (aside) return;
  noteCall(state, at, reading);
  say({ kind: "window", tokens: count(call.maxPromptTokens) });
  say({ kind: "context", tokens: totalTokens(usage) });
}

function noteCall(state: CallState, at: number, reading: Reading): void {
  markLostCalls(state, at, reading);
  state.loggedCalls = (state.loggedCalls ?? 0) + 1;
}

/** Returns the call's size, which is 0 where the store lacks it. Nothing if the message is no news of a call. */
export function readMessageUsage(
  { id, data }: Json,
  place: Place & { requestedAt: number },
  state: CallState,
  reading: Reading,
): number | undefined {
  const { at, thread, model, requestedAt } = place;
  const output = count(data?.outputTokens);
  const hasLaterChunk = count(data?.chunkIndex) + 1 < count(data?.chunkCount);
  if (state.recordedRun === state.run || (hasLaterChunk && !output)) return undefined;
  noteCall(state, at, reading);

  const stored = takeStoredUsage({ ...place, output }, state.takenRows, reading);
  const usage = stored ?? { ...noUsage(), output };
  if (model || output) countCall(state, model, usage, stored !== undefined, sayAt(reading, at));
  if (!totalTokens(usage)) return 0;
  sayAt(
    reading,
    at,
    thread,
  )({
    kind: "response",
    key: text(data?.messageId ?? id),
    model,
    usage,
    rank: stored ? RANK.final : RANK.provisional,
    timing: { requestedAt, endedAt: at, toolCall: list(data?.toolRequests).length > 0 },
  });
  return stored ? totalTokens(stored) : 0;
}
