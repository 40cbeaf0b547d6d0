// A message typed while the agent works waits in a queue. One that joins the running turn is removed from the queue,
// and older releases write no other record of it.
import { measurePrompt } from "../../core/activity/prompts";
import { pushBounded } from "../../core/collections";
import type { EventBody } from "../../core/events";
import { hash } from "../../core/hash";
import { contentText, type Json, text } from "../kit/json";
import { unwrap } from "./prompts";
import type { Queued, State } from "./state";
import { isRequest } from "./written";

const LONGEST_QUEUE = 32;

/**
 * Beside the state and not in it, because nothing saved holds the words of a prompt. The vitals need only the measures.
 * The words name a step, which only a reading from the log's start does.
 */
const words = new WeakMap<Queued, { text: string; typed: string }>();

export function readQueueOperation(record: Json, state: State): void {
  const message = contentText(record.content);
  state.queue ??= [];
  const { queue } = state;
  const operation = text(record.operation);
  if (operation === "enqueue") return pushBounded(queue, newlyQueued(message), LONGEST_QUEUE);
  const waiting = queue.filter(({ stage }) => stage === "waiting");
  const next = message ? waiting.find((queued) => queued.hash === hash(message)) : waiting[0];
  // The releases that name what they remove also write an attachment for it.
  if (operation === "remove" && next && !message) {
    next.stage = "removed";
    return;
  }
  // A dequeued message gets a record of its own, and a popped one goes back to the input box.
  state.queue = operation === "popAll" ? [] : queue.filter((queued) => queued !== next);
  state.dequeued = operation === "dequeue";
}

function newlyQueued(message: string): Queued {
  const queued: Queued = { hash: hash(message), stage: "waiting" };
  if (!isRequest(message)) return queued;
  const typed = unwrap(message);
  queued.owed = measurePrompt(message, typed);
  words.set(queued, { text: message, typed });
  return queued;
}

/** Notes that a message has a record of its own after all. Returns whether it has been counted already. */
export function settleQueued(message: string, { queue }: State): boolean {
  const queued = queue?.find((each) => each.owed && each.hash === hash(message));
  if (queued) queued.owed = undefined;
  return queued?.stage === "counted";
}

/** The messages that joined the turn with no record so far. */
export function takeUnlogged({ queue = [] }: State): EventBody[] {
  const removed = queue.filter(({ stage }) => stage === "removed");
  for (const queued of removed) queued.stage = "counted";
  return removed
    .filter(({ owed }) => owed)
    .map((queued) => ({ kind: "prompt", text: "", typed: "", ...words.get(queued), measures: queued.owed }));
}

export const typedAhead = ({ queue = [] }: State): string[] =>
  queue.flatMap((queued) => (queued.owed && queued.stage !== "counted" && words.get(queued)?.typed) || []);

/** A prompt that did not come from the queue shows it to be empty, though a process that was killed never says so. */
export function noteNewTurn(state: State): void {
  state.queue = state.dequeued ? state.queue?.filter(({ stage }) => stage === "waiting") : undefined;
  state.dequeued = false;
}
