// A message typed while the agent works waits in a queue. One that joins the running turn is removed from the queue,
// and older releases write no other record of it.
import { pushBounded } from "../../core/collections";
import { hash } from "../../core/hash";
import { contentText, type Json, text } from "../kit/json";
import type { Queued, State } from "./state";

const LONGEST_QUEUE = 32;

/** Beside the state and not in it, because the state is saved, and nothing saved holds the words of a prompt. */
const words = new WeakMap<Queued, string>();

export function readQueueOperation(record: Json, state: State, isRequest: (message: string) => boolean): void {
  const message = contentText(record.content);
  state.queue ??= [];
  const { queue } = state;
  const operation = text(record.operation);
  if (operation === "enqueue") {
    const queued: Queued = { hash: hash(message), isOwed: isRequest(message), stage: "waiting" };
    if (queued.isOwed) words.set(queued, message);
    return pushBounded(queue, queued, LONGEST_QUEUE);
  }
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

/** Notes that a message has a record of its own after all. Returns whether it has been counted already. */
export function settleQueued(message: string, { queue }: State): boolean {
  const queued = queue?.find((each) => each.isOwed && each.hash === hash(message));
  if (queued) queued.isOwed = false;
  return queued?.stage === "counted";
}

/** The messages that joined the turn with no record so far. Those queued before the state was saved are empty. */
export function takeUnlogged({ queue = [] }: State): string[] {
  const removed = queue.filter(({ stage }) => stage === "removed");
  for (const queued of removed) queued.stage = "counted";
  return removed.filter(({ isOwed }) => isOwed).map((queued) => words.get(queued) ?? "");
}

/** A prompt that did not come from the queue shows it to be empty, though a process that was killed never says so. */
export function noteNewTurn(state: State): void {
  state.queue = state.dequeued ? state.queue?.filter(({ stage }) => stage === "waiting") : undefined;
  state.dequeued = false;
}
