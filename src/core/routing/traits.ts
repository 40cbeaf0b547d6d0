// A routing request from what a user ticks about a task.
import type { RouteRequest } from "./request";

export type Trait =
  "uncertain" | "costly" | "complex" | "unverifiable" | "changes" | "judgement" | "critical" | "retryable";

export function taskWithTraits(traits: Trait[]): Pick<RouteRequest, "task" | "cascade"> {
  const level = (trait: Trait): "high" | "low" => (traits.includes(trait) ? "high" : "low");
  return {
    task: {
      uncertainty: level("uncertain"),
      errorCost: level("costly"),
      contextComplexity: level("complex"),
      verifiable: !traits.includes("unverifiable"),
      sideEffects: traits.includes("changes"),
      judgement: traits.includes("judgement"),
      criticalReview: traits.includes("critical"),
    },
    cascade: traits.includes("retryable")
      ? { isolated: true, reversible: true, externalEffects: false, paidTools: false }
      : undefined,
  };
}
