// List prices and windows, from a catalog that ships with Leeway and is never updated over the network.

import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import { HOUR } from "../calendar";
import { promptTokens } from "../tokens";
import type { Entry } from "../usage/entry";

const lookUp = (model: string, time?: number): ReturnType<typeof calcPrice> =>
  calcPrice(
    {},
    model.replace(/^.*\/|\[[^[]*\]$/g, "").replace(/^(claude-.*\d)\.(\d)/, "$1-$2"),
    time ? { timestamp: new Date(time) } : undefined,
  );

export const catalogWindow = (model: string): number | undefined => lookUp(model)?.model.context_window;

/** Null for an unknown model; "varies" for one whose prices depend on the date or the hour. */
const pricesByModel = new Map<string, ModelPrice | "varies" | null>();

/** A look-up takes longer than reading the response did, so each is made once. */
function pricesOf(model: string, time: number): ModelPrice | null {
  if (!pricesByModel.has(model)) {
    const found = lookUp(model);
    pricesByModel.set(model, !found ? null : Array.isArray(found.model.prices) ? "varies" : found.model_price);
  }
  const prices = pricesByModel.get(model) ?? null;
  if (prices !== "varies") return prices;
  const key = `${model} ${Math.floor(time / HOUR)}`;
  if (!pricesByModel.has(key)) pricesByModel.set(key, lookUp(model, time)?.model_price ?? null);
  return pricesByModel.get(key) as ModelPrice | null;
}

/** In dollars, or undefined for a model that the catalog does not price. */
export function listPrice(entry: Entry): number | undefined {
  const prices = pricesOf(entry.heading.model, entry.time);
  if (!prices?.input_mtok) return undefined;
  const prompt = promptTokens(entry);
  const rate = (price: ModelPrice[string] = prices.input_mtok): number =>
    typeof price === "object"
      ? (price.tiers.findLast(({ start }) => prompt > start)?.price ?? price.base)
      : (price ?? 0);
  const long = Math.min(entry.longCacheWrite, entry.cacheWrite);
  const perMillion =
    entry.input * rate() +
    entry.cacheRead * rate(prices.cache_read_mtok) +
    (entry.cacheWrite - long) * rate(prices.cache_write_mtok) +
    long * rate(prices.cache_write_1h_mtok ?? prices.cache_write_mtok) +
    entry.output * rate(prices.output_mtok ?? 0);
  return perMillion / 1e6;
}
