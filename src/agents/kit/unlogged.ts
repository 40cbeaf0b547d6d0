import type { ModelResponse } from "../../core/events";
import { noUsage } from "../../core/tokens";

export type Served = Pick<ModelResponse, "model" | "provider" | "cost">;

/**
 * Says that the agent made a request and logged no count for it, so the totals around it are lower bounds. It is booked
 * like the response `beside` it. A zero there is kept, since it may say that the model is free.
 */
export const unloggedRequest = (key: string, beside: Served): ModelResponse => ({
  kind: "response",
  key,
  model: beside.model,
  provider: beside.provider,
  cost: beside.cost === 0 ? 0 : undefined,
  usage: { ...noUsage(), lowerBound: true },
  aside: true,
  remainder: true,
});
