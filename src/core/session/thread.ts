import { type DispatchLog, emptyDispatchLog, recordDispatchEvent } from "../dispatch/dispatches";
import type { EventOf, ModelResponse, SessionEvent } from "../events";
import { RANK } from "../events";
import { hash } from "../hash";
import { addUsage, CHARACTERS_PER_TOKEN, noUsage, type Usage } from "../tokens";

export type ResponseRecord = Pick<ModelResponse, "key" | "model" | "usage" | "timing" | "aside"> & {
  /** How much the response visibly wrote, which shows whether its output count can be final. */
  visibleTokens: number;
};

/** One agent's run: the main conversation or a subagent. */
export interface Thread {
  id: string;
  /** As the agent asked for it, which may say more than the id that answered. */
  model?: string;
  /** Finds the dispatch of a subagent that nothing else links to its parent. */
  firstPromptHash?: number;
  responses: ResponseRecord[];
  /** The usage of responses that are no longer listed. */
  earlierUsage: Usage;
  streams: EventOf<"stream">[];
  dispatches: DispatchLog;
  startedAt: number;
  lastEventAt: number;
  phase: "idle" | "generating" | "replied" | "running-tool";
  phaseSince: number;
  cacheLifetimeMs?: number;
}

/** The lines of one response are never further apart than this many responses. */
export const REPEAT_DISTANCE = 16;
const TOKENS_AROUND_A_CALL = 30;

export const emptyThread = (id: string): Thread => ({
  id,
  responses: [],
  earlierUsage: noUsage(),
  streams: [],
  dispatches: emptyDispatchLog(),
  startedAt: 0,
  lastEventAt: 0,
  phase: "idle",
  phaseSince: 0,
});

const PHASE_AFTER: Partial<Record<SessionEvent["kind"], Thread["phase"]>> = {
  prompt: "generating",
  request: "generating",
  result: "generating",
  reply: "replied",
  call: "running-tool",
  "turn-end": "idle",
};

export function applyToThread(thread: Thread, event: SessionEvent): void {
  const phase = PHASE_AFTER[event.kind];
  if (phase || event.kind === "response") {
    thread.startedAt ||= event.time;
    thread.lastEventAt = Math.max(thread.lastEventAt, event.time);
  }
  if (phase) {
    thread.phase = phase;
    thread.phaseSince = event.time;
  }
  const latest = thread.responses.at(-1);
  if (event.kind === "model") thread.model = event.model;
  else if (event.kind === "prompt") thread.firstPromptHash ??= hash(event.typed);
  else if (event.kind === "response") recordResponse(thread, event);
  else if (event.kind === "stream") replaceOrAppend(thread.streams, event, () => true);
  else if (event.kind === "reply" && latest) latest.visibleTokens += event.text.length / CHARACTERS_PER_TOKEN;
  else if (event.kind === "call" && latest)
    latest.visibleTokens += event.input.length / CHARACTERS_PER_TOKEN + TOKENS_AROUND_A_CALL;
  recordDispatchEvent(thread.dispatches, event, thread.model);
}

function recordResponse(
  thread: Thread,
  { key, model, usage, timing, aside, rank, cacheLifetimeMs }: ModelResponse,
): void {
  thread.cacheLifetimeMs = cacheLifetimeMs ?? thread.cacheLifetimeMs;
  // A fork's copies fill its context, but were paid for by the session that they came from.
  if (rank === RANK.forksCopy) return;
  const record = { key, model, usage, timing, aside, visibleTokens: 0 };
  replaceOrAppend(thread.responses, record, (earlier) => {
    record.visibleTokens = earlier.visibleTokens;
    return usage.output >= earlier.usage.output;
  });
}

function replaceOrAppend<T extends { key: string }>(items: T[], item: T, supersedes: (earlier: T) => boolean): void {
  for (let index = items.length - 1; index >= Math.max(0, items.length - REPEAT_DISTANCE); index--) {
    const earlier = items[index] as T;
    if (earlier.key !== item.key) continue;
    if (supersedes(earlier)) items[index] = item;
    return;
  }
  items.push(item);
}

export const usageOf = (thread: Thread): Usage =>
  thread.responses.reduce((total, response) => addUsage(total, response.usage), thread.earlierUsage);
