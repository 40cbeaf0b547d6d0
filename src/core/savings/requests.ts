// What each request of a conversation paid for its context, and why it paid again for what was cached before.

import { RANK } from "../events";
import { fingerprint } from "../hash";
import { costOf, type Prices, type PriceTier } from "../pricing/prices";
import type { Service } from "../pricing/service";
import { SHORTEST_LIFETIME } from "../session/cache-use";
import { promptTokens } from "../tokens";
import type { TracedRequest } from "./trace";

/** Empty where the model has no price. */
export type PriceBook = (service: Service, time: number) => PriceTier[];

export interface Request {
  /** Equal for copies of it in other transcripts. A fork's copy, which was never paid for, has none. */
  id?: string;
  time: number;
  context: number;
  /** How much of the context the request before it had too. It is 0 at the start, and after a compaction. */
  kept: number;
  /** The part of that which the cache did not have. */
  rewritten: number;
  /** Set where most of the context was rewritten. */
  miss?: { cause: "pause" | "model" | "unknown"; pauseMs: number; isMidTurn: boolean };
  /** In dollars: for one token from the cache, for one of those that were not, and for the whole response. */
  readRate: number;
  writeRate: number;
  cost: number;
  /** The dollars are nominal, and serve only to rank. */
  isUnpriced?: true;
}

/** Those of a middling model. */
const NOMINAL: PriceTier[] = [
  { above: 0, prices: { input: 3, cacheRead: 0.3, cacheWrite: 3.75, longCacheWrite: 6, output: 15 } },
];
/** A context that has shrunk below this share was compacted, cleared or rewound. */
const SHRUNK = 0.7;

export const orNominal = (tiers: PriceTier[]): PriceTier[] => (tiers.length ? tiers : NOMINAL);

const contextOf = ({ response }: TracedRequest): number => response.context || promptTokens(response.usage);

export function requestsOf(traced: TracedRequest[], pricesOf: PriceBook): Request[] {
  const hasCache = traced.some(({ response: { usage } }) => usage.cacheRead || usage.cacheWrite);
  return traced.map((request, place) => {
    const { response } = request;
    const { key, time, usage, rank } = response;
    const [context, before] = [contextOf(request), traced[place - 1]];
    const goesOn = before?.compactions === request.compactions && context >= SHRUNK * contextOf(before);
    const kept = goesOn ? Math.min(context, contextOf(before)) : 0;
    const rewritten = Math.max(0, Math.min(kept - usage.cacheRead, usage.input + usage.cacheWrite));
    const tiers = pricesOf(response, time);
    const { prices } = orNominal(tiers).findLast(({ above }) => context > above) as PriceTier;
    return {
      id: rank === RANK.forksCopy ? undefined : fingerprint(`${key} ${context} ${usage.cacheRead}`),
      time,
      context,
      kept,
      rewritten,
      miss: goesOn && hasCache && rewritten >= kept / 2 ? missBetween(before, request) : undefined,
      ...ratesOf(request, hasCache ? prices : { ...prices, cacheRead: prices.input }),
      ...(!tiers.length && { isUnpriced: true }),
    };
  });
}

function ratesOf({ response }: TracedRequest, prices: Prices): Pick<Request, "readRate" | "writeRate" | "cost"> {
  const billed = { ...response.usage, longCacheWrite: response.longCacheWrite ?? 0, searches: 0 };
  const uncached = billed.input + billed.cacheWrite;
  return {
    readRate: prices.cacheRead / 1e6,
    writeRate: uncached ? costOf({ ...billed, cacheRead: 0, output: 0 }, prices) / uncached : prices.input / 1e6,
    cost: costOf(billed, prices),
  };
}

/** A change of model after the cache has expired costs nothing more, so the pause comes first. */
function missBetween(before: TracedRequest, { response, prompt }: TracedRequest): Request["miss"] {
  const endedAt = Math.max(before.response.time, before.response.timing?.endedAt ?? 0);
  const pauseMs = endedAt && (response.timing?.requestedAt || response.time) - endedAt;
  const hasExpired = pauseMs > (before.lifetimeMs ?? SHORTEST_LIFETIME);
  const cause = hasExpired ? "pause" : response.model === before.response.model ? "unknown" : "model";
  return { cause, pauseMs, isMidTurn: !prompt };
}

/** What a request paid for so many of the tokens that it kept. A cache loses the latest first, so those count first. */
export function paidForKept({ rewritten, readRate, writeRate }: Request, tokens: number): number {
  const uncached = Math.min(tokens, rewritten);
  return uncached * writeRate + (tokens - uncached) * readRate;
}
