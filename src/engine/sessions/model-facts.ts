import { fingerprint } from "../../core/hash";
import { ownPricesOf } from "../../core/pricing/own-prices";
import type { Prices } from "../../core/pricing/prices";
import type { Machine } from "../machine/machine";
import type { Store } from "../platform/store";

export interface ModelFacts {
  model: string;
  window?: number;
  prices?: Prices;
}

export async function lookUpModel({ store, settings }: Machine, model: string): Promise<ModelFacts> {
  const listed = await listedFacts(store, model);
  return { ...listed, prices: ownPricesOf(model, settings.prices) ?? listed.prices };
}

/** What the catalog says of a model. It is cached, because loading the catalog takes as long as a whole hook call. */
async function listedFacts(store: Store, model: string): Promise<ModelFacts> {
  const cacheName = `model-${fingerprint(model)}`;
  const cached = store.readCache<ModelFacts>(cacheName);
  if (cached?.model === model) return cached;
  const { catalogWindow, listPrices } = await import("../../core/pricing/catalog");
  const facts = { model, window: catalogWindow(model), prices: listPrices({ model })(Date.now()) };
  store.writeCache(cacheName, facts);
  return facts;
}
