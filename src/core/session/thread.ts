import { sum } from "../collections";
import type { DispatchLog } from "../dispatch/dispatches";
import { emptyDispatchLog, recordDispatchEvent } from "../dispatch/dispatches";
import type { EventOf, ModelResponse } from "../events";
import { RANK } from "../events";
import { hash } from "../hash";
import type { Usage } from "../tokens";
import { addUsage, CHARACTERS_PER_TOKEN, compareOutput, noUsage } from "../tokens";
import type { Activity } from "./activity";
import { noActivity, recordActivity } from "./activity";
import type { AnnotatedEvent } from "./annotated";
import { REPEAT_DISTANCE, type ReplacedKeys, takeReplaced } from "./spend";

export type ResponseRecord = Pick<ModelResponse, "key" | "model" | "usage" | "timing" | "aside"> & {
  /** How much the response visibly wrote, which shows whether its output count can be final. */
  visibleTokens: number;
};

/** One agent's run in full: the main conversation or a subagent. */
export interface Thread extends Activity {
  /** Empty for the main conversation. */
  id: string;
  /** Finds the dispatch of a subagent that nothing else links to its parent. */
  firstPromptHash?: number;
  responses: ResponseRecord[];
  replaced: ReplacedKeys;
  streams: EventOf<"stream">[];
  dispatches: DispatchLog;
}

const TOKENS_AROUND_A_CALL = 30;

export const emptyThread = (id: string): Thread => ({
  ...noActivity(),
  id,
  responses: [],
  replaced: [],
  streams: [],
  dispatches: emptyDispatchLog(),
});

export function applyToThread(thread: Thread, event: AnnotatedEvent): void {
  recordActivity(thread, event);
  const latest = thread.responses.findLast(({ aside }) => !aside);
  if (event.kind === "prompt") thread.firstPromptHash ??= hash(event.typed);
  else if (event.kind === "response") recordResponse(thread, event);
  else if (event.kind === "stream") thread.streams[placeOf(thread.streams, event.key)] = event;
  else if (event.kind === "reply" && latest) latest.visibleTokens += event.text.length / CHARACTERS_PER_TOKEN;
  else if (event.kind === "call" && latest)
    latest.visibleTokens += event.input.length / CHARACTERS_PER_TOKEN + TOKENS_AROUND_A_CALL;
  recordDispatchEvent(thread.dispatches, event, thread.model);
}

function recordResponse({ responses, replaced }: Thread, response: ModelResponse): void {
  const { key, model, usage, timing, aside, rank } = response;
  if (rank === RANK.forksCopy || replaced.includes(key)) return;
  const written = sum(takeReplaced(responses, replaced, response), ({ visibleTokens }) => visibleTokens);
  const place = placeOf(responses, key);
  const earlier = responses[place];
  if (earlier && compareOutput(usage, earlier.usage) < 0) return;
  responses[place] = { key, model, usage, timing, aside, visibleTokens: written + (earlier?.visibleTokens ?? 0) };
}

/** Where the item with this key is, or else the end. */
function placeOf(items: { key: string }[], key: string): number {
  for (let index = items.length - 1; index >= Math.max(0, items.length - REPEAT_DISTANCE); index--)
    if (items[index]?.key === key) return index;
  return items.length;
}

export const usageOf = ({ responses }: Thread): Usage =>
  responses.reduce((total, { usage }) => addUsage(total, usage), noUsage());
