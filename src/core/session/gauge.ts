import { pushBounded } from "../collections";
import type { EventOf } from "../events";
import type { Revelations } from "./revelations";
import type { Sighting } from "./sightings";

export interface Sample {
  tokens: number;
  time: number;
}

/** The context figures that an agent gave for its main conversation. */
export interface Gauge extends Revelations {
  /** Absent before the first figure, and from a compaction until the next. */
  latest?: Sample & { estimated: boolean };
  /** Estimated content that has arrived since `latest` or the compaction. */
  addedSince: number;
  /** What the last compaction kept, where the agent says. */
  keptTokens?: number;
  /** The system prompt and tools: the first figure, less the content before it. */
  fixedPrompt?: number;
  window?: Sample & { byUser?: boolean };
  /** The most that the present model has been seen to hold. */
  peak?: Sighting;
  /** The figure at which the agent last compacted the present model's context by itself, and the most held since. */
  filled?: Sighting;
  peakSinceFilled?: Sighting;
  /** The context that set that compaction off, where the agent says, and as long as no later one has passed it. */
  trigger?: Sample;
  modelChangedAt: number;
  compactions: number;
  compactedAt?: number;
  /** How much the context grew under each of the latest prompts. The last entry may still be growing. */
  growth: number[];
}

const RECENT_PROMPTS = 200;

export const emptyGauge = (): Gauge => ({ addedSince: 0, modelChangedAt: 0, compactions: 0, growth: [] });

export const beginGrowth = (gauge: Gauge): void => pushBounded(gauge.growth, 0, RECENT_PROMPTS);

/** Returns whether the agent reported a new figure. */
export function recordContext(
  gauge: Gauge,
  event: EventOf<"context">,
  contentSoFar: number,
  version?: string,
): boolean {
  const { tokens, time, estimated = false } = event;
  if (tokens <= 0) return false;
  const before = gauge.latest;
  gauge.latest = { tokens, time, estimated };
  if (tokens === before?.tokens) return false;
  gauge.addedSince = 0;
  if (estimated) return false;

  if (!gauge.compactions && contentSoFar > 0) gauge.fixedPrompt ??= Math.max(0, tokens - contentSoFar);
  if (tokens > (gauge.peak?.tokens ?? 0)) gauge.peak = { tokens, time, version };
  if (gauge.filled && tokens > (gauge.peakSinceFilled?.tokens ?? 0)) gauge.peakSinceFilled = { tokens, time, version };
  if (gauge.trigger && tokens > gauge.trigger.tokens) gauge.trigger = undefined;
  if (before && !before.estimated && gauge.growth.length)
    (gauge.growth[gauge.growth.length - 1] as number) += Math.max(0, tokens - before.tokens);
  return true;
}

export function recordModelChange(gauge: Gauge, time: number): void {
  for (const seen of ["peak", "filled", "peakSinceFilled", "trigger"] as const) gauge[seen] = undefined;
  gauge.modelChangedAt = time;
}

/** A window that was reported before the conversation last changed its model is another model's. */
export const windowOfPresentModel = ({ modelChangedAt }: Gauge, reported: Gauge["window"]): Gauge["window"] =>
  reported && reported.time >= modelChangedAt ? reported : undefined;

/** What these sources of one conversation have shown of the present model's window, in order. */
export function sightingsIn(gauges: Gauge[]): Sighting[] {
  return gauges
    .flatMap(({ peak, filled, peakSinceFilled }) => [peak, filled, peakSinceFilled])
    .filter((sighting) => sighting !== undefined)
    .sort((a, b) => a.time - b.time);
}

export function recordCompaction(
  gauge: Gauge,
  { time, automatic, heldTokens, keptTokens }: EventOf<"compaction">,
  version?: string,
): void {
  if (automatic && gauge.peak && gauge.latest && !gauge.latest.estimated) {
    gauge.filled = { tokens: gauge.latest.tokens, time, version, compacted: true, heldTokens };
    gauge.peakSinceFilled = undefined;
  }
  if (automatic && heldTokens) gauge.trigger = { tokens: heldTokens, time };
  gauge.compactions++;
  gauge.compactedAt = time;
  gauge.latest = undefined;
  gauge.addedSince = 0;
  gauge.keptTokens = keptTokens;
}
