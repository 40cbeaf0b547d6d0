// What an entry cost, and how far its figures can be trusted. None of it is stored, so a better rule corrects the past.
import type { PriceList } from "../pricing/catalog";
import { type OwnPrice, ownPricesOf } from "../pricing/own-prices";
import { costOf, FREE, type Prices } from "../pricing/prices";
import { givesModelsAway, otherRatesOf, type Service } from "../pricing/service";
import { promptTokens } from "../tokens";
import { type Entry, type Heading, hasTokens, isFromVersion1 } from "./entry";

export interface Appraisal {
  /** Nothing where the price is not known. */
  dollars?: number;
  lacksTokens: boolean;
  /** The true cost is no less, and may be more. */
  isCostLow: boolean;
  /** The true cost may lie on either side. */
  isCostEstimated: boolean;
}

export type Appraise = (entry: Entry) => Appraisal;

export interface AppraisalRules {
  ownPrices: OwnPrice[];
  listPrices(service: Service): PriceList;
  /** The agents that never log some of their requests. Version 1 of the ledger kept no mark of that. */
  omittingRequests: string[];
}

export function appraiser(rules: AppraisalRules): Appraise {
  let latest: { heading: Heading; appraise: Appraise } | undefined;
  return (entry) => {
    const { heading } = entry;
    if (latest?.heading !== heading) latest = { heading, appraise: appraiserUnder(heading, rules) };
    return latest.appraise(entry);
  };
}

/** The user's own prices come first, then the agent's figure, then the list. */
function appraiserUnder(heading: Heading, { ownPrices, listPrices, omittingRequests }: AppraisalRules): Appraise {
  const own = ownPricesOf(heading.model, ownPrices);
  const list = listPrices(heading);
  const isZeroAPrice = givesModelsAway(heading);
  const lacksMark = isFromVersion1(heading) && omittingRequests.includes(heading.agent);
  // Version 1 kept no tier or region, so the standard rate is a guess wherever the model has another.
  const otherRates = isFromVersion1(heading) && !own ? otherRatesOf(heading.model) : undefined;

  const pricesOf = (entry: Entry): Prices | undefined => {
    if (own) return own;
    if (entry.reportedCost === 0 && isZeroAPrice) return FREE;
    // An entry that adds up several requests is priced by the size of one.
    return list(entry.time, Math.min(entry.context || Infinity, promptTokens(entry)));
  };

  return (entry) => {
    const lacksTokens = entry.lowerBound || lacksMark;
    if (entry.reportedCost && !own)
      return { dollars: entry.reportedCost, lacksTokens, isCostLow: lacksTokens, isCostEstimated: false };
    const prices = pricesOf(entry);
    if (!prices)
      return { lacksTokens, isCostLow: lacksTokens || hasTokens(entry) || entry.searches > 0, isCostEstimated: false };
    const isPaid = prices.input + prices.output > 0;
    const lacksSearches = entry.searches > 0 && prices.thousandSearches === undefined;
    return {
      dollars: costOf(entry, prices),
      lacksTokens,
      isCostLow: isPaid && (lacksTokens || lacksSearches || otherRates === "higher"),
      isCostEstimated: isPaid && otherRates === "higher-or-lower",
    };
  };
}
