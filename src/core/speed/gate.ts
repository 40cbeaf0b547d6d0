// Decides whether a response's speed can be believed. It sees times and counters, and nothing else.
import { SECOND } from "../calendar";
import type { ResponseTiming, StreamTiming } from "../events";

export type Rejection = "no-count" | "aborted" | "too-short" | "stalled" | "few-updates" | "implausible";

export interface Timed {
  outputTokens: number;
  durationMs: number;
  includesFirstTokenWait: boolean;
  rejected?: Rejection;
}

export interface Counters extends ResponseTiming {
  outputTokens: number;
  /** For a count that may be a placeholder: the least that the visible output must have taken. */
  leastPossibleTokens?: number;
}

const SHORTEST_MS = 200;
const FEWEST_TOKENS = 20;
const FASTEST = 10_000;
/** No model writes this slowly for this long: the machine slept, or the request sat in a queue. */
const STALL = { afterMs: 4 * SECOND, belowTokensPerSecond: 5 };
const FEWEST_UPDATES = 5;
const SHORTEST_MEAN_GAP_MS = 1;
/** A gap between stream updates of this length is a stall. */
export const STALL_GAP_MS = 500;

export const tokensPerSecond = ({ outputTokens, durationMs }: Pick<Timed, "outputTokens" | "durationMs">): number =>
  durationMs > 0 ? (1000 * outputTokens) / durationMs : 0;

/** What rules out a measurement however it was taken. */
function faultInFigures(timed: Timed): Rejection | undefined {
  if (timed.durationMs < SHORTEST_MS || timed.outputTokens < FEWEST_TOKENS) return "too-short";
  return tokensPerSecond(timed) > FASTEST ? "implausible" : undefined;
}

export function timeResponse(counters: Counters): Timed {
  const { outputTokens, requestedAt, firstTokenAt, endedAt } = counters;
  const durationMs = requestedAt || firstTokenAt ? Math.max(0, endedAt - (firstTokenAt ?? requestedAt)) : 0;
  const timed = { outputTokens, durationMs, includesFirstTokenWait: firstTokenAt === undefined };
  return { ...timed, rejected: faultInResponse(counters, timed) ?? faultInFigures(timed) };
}

function faultInResponse({ aborted, retried, leastPossibleTokens = 1 }: Counters, timed: Timed): Rejection | undefined {
  if (aborted) return "aborted";
  if (timed.outputTokens < leastPossibleTokens) return "no-count";
  const crawled = timed.durationMs > STALL.afterMs && tokensPerSecond(timed) < STALL.belowTokensPerSecond;
  return (retried && timed.includesFirstTokenWait) || crawled ? "stalled" : undefined;
}

export function timeStream(stream: StreamTiming, aborted?: boolean): Timed {
  const activeMs = Math.max(0, stream.streamMs - stream.stallMs);
  const timed = { outputTokens: stream.outputTokens, durationMs: activeMs, includesFirstTokenWait: false };
  return { ...timed, rejected: aborted ? "aborted" : (faultInStream(stream, activeMs) ?? faultInFigures(timed)) };
}

function faultInStream(
  { outputTokens, streamMs, stallMs, updates }: StreamTiming,
  activeMs: number,
): Rejection | undefined {
  if (outputTokens <= 0) return "no-count";
  if (updates !== undefined && (updates < FEWEST_UPDATES || streamMs / (updates - 1) < SHORTEST_MEAN_GAP_MS))
    return "few-updates";
  return stallMs > 0 && activeMs <= stallMs ? "stalled" : undefined;
}
