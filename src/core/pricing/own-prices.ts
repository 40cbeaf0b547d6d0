import { plainName } from "./model-id";
import type { Prices } from "./prices";

/** An entry of the `prices` setting. */
export interface OwnPrice extends Partial<Omit<Prices, "thousandSearches">> {
  model: string;
  input: number;
  output: number;
}

/** The entry for this very id, or else the one that gives the model's plain name. */
export function ownPricesOf(model: string, own: OwnPrice[]): Prices | undefined {
  const named = (name: string): OwnPrice | undefined => own.findLast((entry) => entry.model.toLowerCase() === name);
  const entry = own.length ? (named(model.toLowerCase()) ?? named(plainName(model))) : undefined;
  if (!entry) return undefined;
  const { input, output, cacheRead = input, cacheWrite = input, longCacheWrite = cacheWrite } = entry;
  return { input, cacheRead, cacheWrite, longCacheWrite, output };
}
