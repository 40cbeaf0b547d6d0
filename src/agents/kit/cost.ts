import { amount } from "./json";

/** An agent's own figure in dollars. Zero is one: the model was free. */
export const reportedCost = (value: unknown): number | undefined => (value === 0 ? 0 : amount(value) || undefined);
