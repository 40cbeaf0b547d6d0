import { amount } from "./json";

/** An agent's own figure in dollars. A zero is kept, and pricing decides what it means. */
export const reportedCost = (value: unknown): number | undefined => (value === 0 ? 0 : amount(value) || undefined);
