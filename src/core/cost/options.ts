// What it costs to go on, to compact and to start afresh. Only the context counts, since the work itself is the same.

import { HOUR } from "../calendar";
import type { Context } from "../context/context";
import type { FreshStart } from "../context/habits";
import { addRanges, exactly, mapRange, type Range, rangeAround } from "../estimate/range";
import type { Prices } from "../pricing/prices";
import type { CacheUse } from "../session/cache-use";
import type { Session } from "../session/session";
import { type Cache, cacheUseOf } from "./cache";

export type Move = "continue" | "compact" | "restart";

export interface Option {
  /** The context that each later request carries. */
  context: Range;
  /** What it costs to get going, the next request included. */
  first: Range;
  perRequest: number;
  /** After how many more requests it has cost less than going on. Null if it never has. */
  payback: number | null;
}

export interface Cost {
  /** For a model with no price, every figure is a multiple of a fresh session's request. */
  unit: "dollars" | "fresh-requests";
  nextRequest: { warm: number; cold: number };
  options: Record<Move, Option>;
  /** The payback of a restart if the cache were warm, which tells what the pause has added. */
  warmPayback: number | null;
}

/** For one token, or in the case of a model with no price, relative to a fresh one. */
interface Rates {
  read: number;
  write: number;
  output: number;
}

/** What each way out takes besides its context: requests spent finding its feet, and tokens written. */
const RESTART = { requests: 6, output: 2000 };
const COMPACTION = { requests: 2, output: 4000, keeps: 12_000, readsAgain: 8000 };
/** Where the cache may or may not have lasted, it has about two times in three. */
const MISS_CHANCE: Record<Cache["state"], Range> = {
  warm: exactly(0),
  unknown: { low: 0, mid: 1 / 3, high: 1 },
  cold: exactly(1),
};

/**
 * Null where the log shows no cache, or the model costs nothing. While the agent is `working`, a move waits for the
 * turn's end, and by then its requests have renewed the cache.
 */
export function costOf(
  session: Session,
  context: Context,
  fresh: FreshStart,
  { state }: Cache,
  working: boolean,
): Cost | null {
  const use = cacheUseOf(session);
  if (!use || session.prices[0]?.prices.input === 0) return null;
  const ratesAt = (tokens: number): Rates =>
    ratesOf(use, session.prices.findLast(({ above }) => tokens >= above)?.prices);
  const unit = session.prices.length ? 1 : fresh.tokens.mid * ratesAt(0).read;
  const price = (rate: keyof Rates, tokens: number, prompt = tokens): number => (tokens * ratesAt(prompt)[rate]) / unit;

  const held = context.tokens;
  const [warm, cold] = [price("read", held), price("write", held)];
  const nextRequest = mapRange(MISS_CHANCE[state], (chance) => warm + chance * (cold - warm));
  const atTheMove = working ? exactly(warm) : nextRequest;
  const wayOut = (size: Range, { requests, output }: typeof RESTART, reading = exactly(0)): Option => {
    const settle = (tokens: number): number =>
      price("write", tokens) + requests * price("read", tokens) + price("output", output, tokens);
    const first = addRanges(mapRange(size, settle), reading);
    const perRequest = price("read", size.mid);
    return { context: size, first, perRequest, payback: payback(first.mid - atTheMove.mid, warm - perRequest) };
  };
  const kept = session.vitals.gauge.keptTokens ?? COMPACTION.keeps;
  const compacted = addRanges(fresh.fixedPrompt, rangeAround(kept + COMPACTION.readsAgain));
  const restart = wayOut(fresh.tokens, RESTART);
  return {
    unit: session.prices.length ? "dollars" : "fresh-requests",
    nextRequest: { warm, cold },
    options: {
      continue: { context: context.range ?? exactly(held), first: nextRequest, perRequest: warm, payback: null },
      compact: wayOut(compacted, COMPACTION, atTheMove),
      restart,
    },
    warmPayback: payback(restart.first.mid - warm, warm - restart.perRequest),
  };
}

const payback = (outlay: number, savedPerRequest: number): number | null =>
  savedPerRequest > 0 ? Math.max(0, Math.ceil(outlay / savedPerRequest)) : null;

function ratesOf({ lifetimeMs }: CacheUse, prices: Prices | undefined): Rates {
  const isLong = lifetimeMs === HOUR;
  if (!prices) return { read: 0.1, write: isLong ? 2 : lifetimeMs ? 1.25 : 1, output: 5 };
  const write = isLong ? prices.longCacheWrite : prices.cacheWrite;
  return { read: prices.cacheRead / 1e6, write: write / 1e6, output: prices.output / 1e6 };
}
