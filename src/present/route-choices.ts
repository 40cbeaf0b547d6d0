// What Route a Task asks the user.

import type { Sensitivity } from "../core/dispatch/vocabulary";
import type { Trait } from "../core/routing/traits";

export const TRAIT_CHOICES: { trait: Trait; label: string; description?: string }[] = [
  { trait: "uncertain", label: "It is unclear how to do it" },
  { trait: "costly", label: "A mistake would be costly" },
  { trait: "complex", label: "It needs a lot of context" },
  { trait: "unverifiable", label: "No test or check can confirm the result" },
  { trait: "changes", label: "It changes files or other state" },
  { trait: "judgement", label: "It is design, review or diagnosis" },
  { trait: "critical", label: "It is a critical review" },
  {
    trait: "retryable",
    label: "It is safe to try twice",
    description: "isolated, reversible, no external effects or paid tools",
  },
];

/** The usual class comes first. */
export const DATA_CHOICES: { label: Sensitivity; description: string }[] = [
  { label: "INTERNAL", description: "ordinary project code" },
  { label: "PUBLIC", description: "anyone may see it" },
  { label: "CONFIDENTIAL", description: "personal or customer data" },
  { label: "RESTRICTED", description: "keys, credentials, identity numbers" },
];
