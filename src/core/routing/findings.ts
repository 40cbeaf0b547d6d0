// What a dispatch did against the routing rules.

import { unique } from "../collections";
import type { AdmittedObstacle } from "../dispatch/declaration";
import type { Dispatch } from "../dispatch/dispatches";
import type { Candidate, Tier } from "../dispatch/vocabulary";
import { isCleared, isSameModel, strength } from "../dispatch/vocabulary";
import type { Detection } from "../privacy/detection";
import { isSecret } from "../privacy/detection";
import type { Route } from "./log";

export type CascadeObstacle = AdmittedObstacle | "critical" | "inherited";

export type Finding =
  | { kind: "mismatch" | "not-cleared" | "second-escalation" }
  | { kind: "secret"; secrets: Detection["kind"][] }
  | { kind: "forbidden-cascade"; obstacles: CascadeObstacle[] }
  | { kind: "weak-model"; modelTier: Tier };

/** The model that answered or, where that is unknown, the one that was asked for. */
export const routedModel = (route: Pick<Route, "actualModel" | "requestedModel">): string | null =>
  route.actualModel ?? route.requestedModel;

export function findingsOn(
  route: Omit<Route, "findings">,
  { detected, declared }: Dispatch,
  policy: Candidate[],
): Finding[] {
  const model = routedModel(route);
  const candidate = policy.find(({ id }) => model && isSameModel(id, model));
  const findings: Finding[] = [];
  if (route.verification === "mismatch") findings.push({ kind: "mismatch" });

  const secrets = unique(detected.filter(isSecret).map(({ kind }) => kind));
  if (secrets.length) findings.push({ kind: "secret", secrets });
  else if (route.sensitivity && !isCleared(candidate ?? {}, route.sensitivity)) findings.push({ kind: "not-cleared" });

  const obstacles: CascadeObstacle[] = [...(declared?.cascadeObstacles ?? [])];
  if (route.tier === "critical") obstacles.push("critical");
  if (route.mode === "INHERIT_ONLY") obstacles.push("inherited");
  if (route.cascade && obstacles.length) findings.push({ kind: "forbidden-cascade", obstacles });

  if ((declared?.escalations ?? 0) > 1) findings.push({ kind: "second-escalation" });

  const strongest = Math.max(...policy.map(({ tier }) => (tier ? strength(tier) : 0)), strength("deep"));
  if (route.tier === "critical" && candidate?.tier && strength(candidate.tier) < strongest)
    findings.push({ kind: "weak-model", modelTier: candidate.tier });
  return findings;
}
