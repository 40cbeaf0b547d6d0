// The last resort for knowing the context: adding up what typically fills it.

import type { Call } from "../activity/items";
import { sum } from "../collections";
import type { Range } from "../estimate/range";
import type { Action, EventOf } from "../events";
import { isPlanPath } from "../plan/tracking";
import { plural } from "../text";

/** What has happened since the last compaction. */
export interface SignalCounts {
  largeReads: number;
  explorations: number;
  planReadBack: boolean;
  debuggingTurns: number;
  compacted: boolean;
  prompts: number;
  largeResults: number;
  subagentsThisTurn: number;
  failedThisTurn: boolean;
  largePlanPath?: string;
}

export interface Signal {
  label: string;
  /** Percent of a 200K window. */
  low: number;
  high: number;
}

const REFERENCE_WINDOW = 200_000;
const LARGE_FILE_LINES = 200;
const LARGE_RESULT_TOKENS = 8000;
const LONG_DEBUGGING_TURNS = 4;

export const emptySignalCounts = (): SignalCounts => ({
  largeReads: 0,
  explorations: 0,
  planReadBack: false,
  debuggingTurns: 0,
  compacted: false,
  prompts: 0,
  largeResults: 0,
  subagentsThisTurn: 0,
  failedThisTurn: false,
});

const isLarge = (text: string): boolean => text.trimEnd().split("\n", LARGE_FILE_LINES + 1).length > LARGE_FILE_LINES;

export function notePrompt(counts: SignalCounts): void {
  counts.prompts++;
  counts.subagentsThisTurn = 0;
  counts.failedThisTurn = false;
}

export function noteCall(counts: SignalCounts, call: Call, action: Action): void {
  const path = call.paths?.[0];
  if (call.type === "dispatch") counts.subagentsThisTurn++;
  if (call.exploring) counts.explorations++;
  if (action.type === "edit" && path && isPlanPath(path) && isLarge(action.content ?? "")) counts.largePlanPath = path;
  if (call.type === "read" && path === counts.largePlanPath) counts.planReadBack = true;
}

export function noteResult(counts: SignalCounts, call: Call, result: EventOf<"result">, tokens: number): void {
  if (tokens >= LARGE_RESULT_TOKENS) counts.largeResults++;
  if (call.exploring && result.failed) counts.explorations = Math.max(0, counts.explorations - 1);
  if (call.type === "read" && call.paths?.[0] !== counts.largePlanPath && isLarge(result.text)) counts.largeReads++;
  if (call.type === "command" && result.failed && !counts.failedThisTurn) {
    counts.failedThisTurn = true;
    counts.debuggingTurns++;
  }
}

export function signalsOf(counts: SignalCounts): Signal[] {
  const { largeReads, explorations } = counts;
  const pairs = Math.ceil(largeReads / 2);
  const [low, high] = explorations >= 4 ? [60, 80] : explorations >= 2 ? [40, 60] : [15, 25];
  const signals = [
    largeReads > 0 && { label: plural(largeReads, "large file read"), low: 5 * pairs, high: 10 * pairs },
    explorations > 0 && { label: plural(explorations, "exploration subagent result"), low, high },
    counts.planReadBack && { label: "a large plan written, then read back", low: 5, high: 10 },
    counts.debuggingTurns >= LONG_DEBUGGING_TURNS && { label: "a long debugging run", low: 30, high: 50 },
    counts.compacted && { label: "the agent compacted the conversation", low: 85, high: 100 },
  ].filter((signal) => signal !== false);
  return signals.length ? signals : [{ label: "a fresh session", low: 0, high: 10 }];
}

export function tokensFromSignals(signals: Signal[], window: number): Range {
  const tokens = (percent: number): number => Math.min(window, (percent * REFERENCE_WINDOW) / 100);
  const [low, high] = [tokens(sum(signals, ({ low }) => low)), tokens(sum(signals, ({ high }) => high))];
  return { low, mid: (low + high) / 2, high };
}

/** What a user with no transcript can tick. Later choices win, so one exploration row applies at most. */
export const SIGNAL_CHOICES: { label: string; counts: Partial<SignalCounts> }[] = [
  { label: "One or two large files were read (over 200 lines)", counts: { largeReads: 2 } },
  { label: "Three or four large files were read", counts: { largeReads: 4 } },
  { label: "Five or more large files were read", counts: { largeReads: 6 } },
  { label: "One exploration subagent reported back", counts: { explorations: 1 } },
  { label: "Two or three exploration subagents reported back", counts: { explorations: 3 } },
  { label: "Four or more exploration subagents reported back", counts: { explorations: 4 } },
  { label: "A large plan was written, then read back", counts: { planReadBack: true } },
  { label: "There was a long debugging run over several turns", counts: { debuggingTurns: LONG_DEBUGGING_TURNS } },
  { label: "The agent compacted the conversation", counts: { compacted: true } },
];
