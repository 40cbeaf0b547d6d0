import type { PriceList } from "../pricing/catalog";
import { type OwnPrice, ownPricesOf } from "../pricing/own-prices";
import { costOf, type Prices } from "../pricing/prices";
import type { Service } from "../pricing/service";
import { promptTokens } from "../tokens";
import type { Heading } from "./entry";
import type { ResponseCost } from "./tally";

/** The user's own prices come first, then the agent's figure, then the list. */
export function responseCost(ownPrices: OwnPrice[], listPrices: (service: Service) => PriceList): ResponseCost {
  let latest: { heading: Heading; own?: Prices; list: PriceList } | undefined;
  return (entry) => {
    const { heading } = entry;
    if (latest?.heading !== heading)
      latest = { heading, own: ownPricesOf(heading.model, ownPrices), list: listPrices(heading) };
    if (latest.own) return costOf(entry, latest.own);
    if (entry.reportedCost !== null) return entry.reportedCost;
    // An entry that adds up several requests is priced by the size of one.
    const prices = latest.list(entry.time, Math.min(entry.context || Infinity, promptTokens(entry)));
    return prices && costOf(entry, prices);
  };
}
