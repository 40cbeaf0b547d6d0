// List prices and windows, from a catalog that ships with Leeway and is never updated over the network.

import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import { HOUR } from "../calendar";
import { unique } from "../collections";
import { parseModelId, plainName } from "./model-id";
import { NEWER_MODELS } from "./newer-models";
import { FREE, type Prices, type PriceTier } from "./prices";
import { rateFactor, type Service, searchRateOf } from "./service";

/** Bedrock puts the maker, and perhaps a region, before a model's name. */
const BEDROCK_ID = /^([a-z-]+\.){1,2}[a-z]/;

function lookUp(model: string, time?: number): ReturnType<typeof calcPrice> {
  const { name } = parseModelId(model);
  const providerId = BEDROCK_ID.test(name) ? "aws" : undefined;
  return calcPrice({}, name, { providerId, timestamp: time ? new Date(time) : undefined });
}

export const catalogWindow = (model: string): number | undefined => lookUp(model)?.model.context_window;

/** Null for an unknown model; "varies" for one whose prices depend on the date or the hour. */
const pricesByModel = new Map<string, ModelPrice | "varies" | null>();

function firstLook(model: string): ModelPrice | "varies" | null {
  const found = lookUp(model);
  if (!found) return NEWER_MODELS.get(plainName(model)) ?? null;
  return Array.isArray(found.model.prices) ? "varies" : found.model_price;
}

/** A look-up takes longer than reading the response did, so each is made once. */
function tariffOf(model: string, time: number): ModelPrice | null {
  if (!pricesByModel.has(model)) pricesByModel.set(model, firstLook(model));
  const prices = pricesByModel.get(model) ?? null;
  if (prices !== "varies") return prices;
  const key = `${model} ${Math.floor(time / HOUR)}`;
  if (!pricesByModel.has(key)) pricesByModel.set(key, lookUp(model, time)?.model_price ?? null);
  return pricesByModel.get(key) as ModelPrice | null;
}

/** Some models cost more once the prompt passes a size. Nothing where the price is not known. */
export type PriceList = (time: number, promptSize?: number) => Prices | undefined;

export function listPrices(service: Service): PriceList {
  const factor = rateFactor(service);
  if (!factor) return () => (factor === 0 ? FREE : undefined);
  const searchRate = searchRateOf(service.model);
  return (time, promptSize = 0) => {
    const tariff = tariffOf(service.model, time);
    if (!tariff?.input_mtok) return undefined;
    const listed = (price: ModelPrice[string]): number =>
      typeof price === "object"
        ? (price.tiers.findLast(({ start }) => promptSize > start)?.price ?? price.base)
        : (price ?? 0);
    const rate = (price: ModelPrice[string] = tariff.input_mtok): number => factor * listed(price);
    return {
      input: rate(),
      cacheRead: rate(tariff.cache_read_mtok),
      cacheWrite: rate(tariff.cache_write_mtok),
      longCacheWrite: rate(tariff.cache_write_1h_mtok ?? tariff.cache_write_mtok),
      output: rate(tariff.output_mtok ?? 0),
      thousandSearches: listed(tariff.web_searches_kcount) || searchRate,
    };
  };
}

/** In rising order. Empty where the price is not known. */
export function priceTiers(service: Service, time: number): PriceTier[] {
  const starts = Object.values(tariffOf(service.model, time) ?? {}).flatMap((price) =>
    typeof price === "object" ? price.tiers.map(({ start }) => start) : [],
  );
  return unique([0, ...starts])
    .sort((a, b) => a - b)
    .flatMap((above) => {
      const prices = listPrices(service)(time, above + 1);
      return prices ? { above, prices } : [];
    });
}
