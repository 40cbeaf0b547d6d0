// A message and its row in the store share no id, so they are paired by model, output and time.
import { maxBy, pushBounded } from "../../core/collections";
import type { Usage } from "../../core/tokens";
import type { Database, Reading } from "../kit/agent";
import { storeBeside } from "./paths";
import { type StoredCall, storedCalls } from "./store";

export interface Message {
  model: string;
  /** Zero where the release does not log it. */
  output: number;
  at: number;
  thread?: string;
}

const FURTHEST_MS = 60_000;
/** A row is written just before its message. Without an output count to go by, a later row is the next call's. */
const LATEST_MS = 1000;
const REMEMBERED = 64;

const callsByReading = new WeakMap<Reading, StoredCall[]>();

/** Those of the conversation and its subagents. */
export function callsOf(reading: Reading): StoredCall[] {
  const { path, session } = reading.source;
  const ask = (store: Database): StoredCall[] =>
    storedCalls(store, session).filter(({ purpose }) => purpose !== "aside");
  const calls = callsByReading.get(reading) ?? reading.query?.(storeBeside(path), ask) ?? [];
  callsByReading.set(reading, calls);
  return calls;
}

/** `taken` holds the rows of the latest messages, and gains this one's. */
export function takeStoredUsage(
  { model, output, at, thread }: Message,
  taken: number[],
  reading: Reading,
): Usage | undefined {
  const fitting = callsOf(reading).filter(
    (call) =>
      Math.abs(call.time - at) <= FURTHEST_MS &&
      (output ? call.usage.output === output : call.time <= at + LATEST_MS) &&
      call.model === model &&
      !taken.includes(call.id),
  );
  const alike = fitting.filter(({ purpose }) => purpose === (thread ? "subagent" : "main"));
  const call = maxBy(alike.length ? alike : fitting, ({ time }) => -Math.abs(time - at));
  if (call) pushBounded(taken, call.id, REMEMBERED);
  return call?.usage;
}
