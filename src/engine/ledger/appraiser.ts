import type { Agent } from "../../agents/kit/agent";
import type { OwnPrice } from "../../core/pricing/own-prices";
import { type Appraise, appraiser } from "../../core/usage/appraisal";

export async function loadAppraiser(agents: Agent[], ownPrices: OwnPrice[]): Promise<Appraise> {
  const { listPrices } = await import("../../core/pricing/catalog");
  const omittingRequests = agents.flatMap(({ name, omitsRequests }) => (omitsRequests ? name : []));
  return appraiser({ ownPrices, listPrices, omittingRequests });
}
