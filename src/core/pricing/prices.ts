import type { Usage } from "../tokens";

/** Dollars for a million tokens. */
export interface Prices {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** For writes that are kept for an hour. */
  longCacheWrite: number;
  output: number;
}

export function costOf(usage: Omit<Usage, "lowerBound"> & { longCacheWrite: number }, prices: Prices): number {
  const long = Math.min(usage.longCacheWrite, usage.cacheWrite);
  const perMillion =
    usage.input * prices.input +
    usage.cacheRead * prices.cacheRead +
    (usage.cacheWrite - long) * prices.cacheWrite +
    long * prices.longCacheWrite +
    usage.output * prices.output;
  return perMillion / 1e6;
}
