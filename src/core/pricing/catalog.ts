// List prices and windows, from a catalog that ships with Leeway and is never updated over the network.

import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import { HOUR } from "../calendar";
import type { Prices } from "./prices";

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
function tariffOf(model: string, time: number): ModelPrice | null {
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

/** Some models cost more once the prompt passes a size. Nothing for a model that the catalog does not price. */
export function listPrices(model: string, time: number, promptSize = 0): Prices | undefined {
  const tariff = tariffOf(model, time);
  if (!tariff?.input_mtok) return undefined;
  const rate = (price: ModelPrice[string] = tariff.input_mtok): number =>
    typeof price === "object"
      ? (price.tiers.findLast(({ start }) => promptSize > start)?.price ?? price.base)
      : (price ?? 0);
  return {
    input: rate(),
    cacheRead: rate(tariff.cache_read_mtok),
    cacheWrite: rate(tariff.cache_write_mtok),
    longCacheWrite: rate(tariff.cache_write_1h_mtok ?? tariff.cache_write_mtok),
    output: rate(tariff.output_mtok ?? 0),
  };
}
