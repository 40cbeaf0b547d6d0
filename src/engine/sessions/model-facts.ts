import { fingerprint } from "../../core/hash";
import { ownPricesOf } from "../../core/pricing/own-prices";
import type { PriceTier } from "../../core/pricing/prices";
import type { Service } from "../../core/pricing/service";
import type { Machine } from "../machine/machine";
import type { Store } from "../platform/store";

export interface ModelFacts {
  /** The model and how it is served. */
  key: string;
  window?: number;
  prices: PriceTier[];
}

export const serviceKey = ({ model, provider, tier, region }: Service): string =>
  [model, provider, tier, region].join();

export async function lookUpModel({ store, settings }: Machine, service: Service): Promise<ModelFacts> {
  const listed = await listedFacts(store, service);
  const own = ownPricesOf(service.model, settings.prices);
  return own ? { ...listed, prices: [{ above: 0, prices: own }] } : listed;
}

/** What the catalog says of a model. It is cached, because loading the catalog takes as long as a whole hook call. */
async function listedFacts(store: Store, service: Service): Promise<ModelFacts> {
  const key = serviceKey(service);
  const cacheName = `model-${fingerprint(key)}`;
  const cached = store.readCache<ModelFacts>(cacheName);
  if (cached?.key === key) return cached;
  const { catalogWindow, priceTiers } = await import("../../core/pricing/catalog");
  const facts = { key, window: catalogWindow(service.model), prices: priceTiers(service, Date.now()) };
  store.writeCache(cacheName, facts);
  return facts;
}
