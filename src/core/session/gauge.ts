import type { EventOf } from "../events";

export interface Reading {
  tokens: number;
  time: number;
}

/** The context figures that an agent gave for its main conversation. */
export interface Gauge {
  /** Absent before the first figure, and from a compaction until the next. */
  reading?: Reading & { estimated: boolean };
  /** Estimated content that has arrived since `reading` or the compaction. */
  addedSince: number;
  /** What the last compaction kept, where the agent says. */
  keptTokens?: number;
  /** The system prompt and tools: the first figure, less the content before it. */
  fixedPrompt?: number;
  window?: Reading;
  /** The most that the present model has been seen to hold. */
  peak: number;
  /** A window reported before this time belongs to another model. */
  modelChangedAt: number;
  history: Reading[];
  compactions: { time: number; automatic: boolean; tokensBefore?: number; atSample: number }[];
  /** How much the context grew under each prompt. The last entry may still be growing. */
  growth: number[];
}

export const emptyGauge = (): Gauge => ({
  addedSince: 0,
  peak: 0,
  modelChangedAt: 0,
  history: [],
  compactions: [],
  growth: [],
});

export function recordContext(gauge: Gauge, event: EventOf<"context">, contentSoFar: number): void {
  const { tokens, time, estimated = false } = event;
  if (tokens <= 0) return;
  const before = gauge.reading;
  gauge.reading = { tokens, time, estimated };
  if (tokens === before?.tokens) return;
  gauge.addedSince = 0;
  if (estimated) return;
  if (!gauge.compactions.length && contentSoFar > 0) gauge.fixedPrompt ??= Math.max(0, tokens - contentSoFar);
  gauge.peak = Math.max(gauge.peak, tokens);
  gauge.history.push({ tokens, time });
  if (before && !before.estimated && gauge.growth.length) {
    (gauge.growth[gauge.growth.length - 1] as number) += Math.max(0, tokens - before.tokens);
  }
}

export function recordCompaction(gauge: Gauge, { time, automatic, keptTokens }: EventOf<"compaction">): void {
  gauge.compactions.push({ time, automatic, tokensBefore: gauge.reading?.tokens, atSample: gauge.history.length });
  gauge.reading = undefined;
  gauge.addedSince = 0;
  gauge.keptTokens = keptTokens;
}
