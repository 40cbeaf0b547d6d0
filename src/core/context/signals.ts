// The last resort for knowing the context: adding up what typically fills it.

import { sum } from "../collections";
import type { Range } from "../estimate/range";
import type { SignalCounts } from "../session/signal-counts";

export interface Signal {
  kind: "large-reads" | "explorations" | "plan-read-back" | "debugging" | "compacted" | "fresh";
  count?: number;
  /** Percent of a 200K window. */
  low: number;
  high: number;
}

const REFERENCE_WINDOW = 200_000;
export const LONG_DEBUGGING_TURNS = 4;

export function signalsOf(counts: SignalCounts): Signal[] {
  const { largeReads, explorations } = counts;
  const pairs = Math.ceil(largeReads / 2);
  const [low, high] = explorations >= 4 ? [60, 80] : explorations >= 2 ? [40, 60] : [15, 25];
  const signals: Signal[] = [];
  if (largeReads) signals.push({ kind: "large-reads", count: largeReads, low: 5 * pairs, high: 10 * pairs });
  if (explorations) signals.push({ kind: "explorations", count: explorations, low, high });
  if (counts.planReadBack) signals.push({ kind: "plan-read-back", low: 5, high: 10 });
  if (counts.debuggingTurns >= LONG_DEBUGGING_TURNS) signals.push({ kind: "debugging", low: 30, high: 50 });
  if (counts.compacted) signals.push({ kind: "compacted", low: 85, high: 100 });
  return signals.length ? signals : [{ kind: "fresh", low: 0, high: 10 }];
}

export function tokensFromSignals(signals: Signal[], window: number): Range {
  const tokens = (percent: number): number => Math.min(window, (percent * REFERENCE_WINDOW) / 100);
  const [low, high] = [tokens(sum(signals, ({ low }) => low)), tokens(sum(signals, ({ high }) => high))];
  return { low, mid: (low + high) / 2, high };
}
