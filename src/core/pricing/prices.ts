import type { Usage } from "../tokens";

/** Dollars for a million tokens. */
export interface Prices {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** For writes that are kept for an hour. */
  longCacheWrite: number;
  output: number;
  /** Dollars for a thousand web searches that the provider runs. */
  thousandSearches?: number;
}

/** The prices of a request whose prompt is above a size. Most models have one tier, above 0. */
export interface PriceTier {
  above: number;
  prices: Prices;
}

export const FREE: Prices = { input: 0, cacheRead: 0, cacheWrite: 0, longCacheWrite: 0, output: 0 };

export interface Billable extends Omit<Usage, "lowerBound"> {
  longCacheWrite: number;
  searches: number;
}

export function costOf(usage: Billable, prices: Prices): number {
  const long = Math.min(usage.longCacheWrite, usage.cacheWrite);
  const perMillion =
    usage.input * prices.input +
    usage.cacheRead * prices.cacheRead +
    (usage.cacheWrite - long) * prices.cacheWrite +
    long * prices.longCacheWrite +
    usage.output * prices.output;
  return perMillion / 1e6 + (usage.searches * (prices.thousandSearches ?? 0)) / 1000;
}
