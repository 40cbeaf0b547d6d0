// Decides whether a response's speed can be believed. It sees times and counters, and nothing else.
import { SECOND } from "../calendar";
import type { ResponseTiming, StreamTiming } from "../events";

export type Rejection =
  "no output count" | "aborted or failed" | "too short" | "stalled" | "too few updates" | "implausible";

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

function judged(timed: Timed, faults: [boolean | undefined, Rejection][]): Timed {
  const always: typeof faults = [
    [timed.durationMs < SHORTEST_MS || timed.outputTokens < FEWEST_TOKENS, "too short"],
    [tokensPerSecond(timed) > FASTEST, "implausible"],
  ];
  return { ...timed, rejected: [...faults, ...always].find(([applies]) => applies)?.[1] };
}

export function timeResponse(counters: Counters): Timed {
  const { outputTokens, requestedAt, firstTokenAt, endedAt, leastPossibleTokens = 1 } = counters;
  const durationMs = requestedAt || firstTokenAt ? Math.max(0, endedAt - (firstTokenAt ?? requestedAt)) : 0;
  const timed = { outputTokens, durationMs, includesFirstTokenWait: firstTokenAt === undefined };
  const crawled = durationMs > STALL.afterMs && tokensPerSecond(timed) < STALL.belowTokensPerSecond;
  return judged(timed, [
    [counters.aborted, "aborted or failed"],
    [outputTokens < leastPossibleTokens, "no output count"],
    [(counters.retried && timed.includesFirstTokenWait) || crawled, "stalled"],
  ]);
}

export function timeStream({ outputTokens, streamMs, stallMs, updates }: StreamTiming, aborted?: boolean): Timed {
  const activeMs = Math.max(0, streamMs - stallMs);
  const isSparse =
    updates !== undefined && (updates < FEWEST_UPDATES || streamMs / (updates - 1) < SHORTEST_MEAN_GAP_MS);
  return judged({ outputTokens, durationMs: activeMs, includesFirstTokenWait: false }, [
    [aborted, "aborted or failed"],
    [outputTokens <= 0, "no output count"],
    [isSparse, "too few updates"],
    [stallMs > 0 && activeMs <= stallMs, "stalled"],
  ]);
}
