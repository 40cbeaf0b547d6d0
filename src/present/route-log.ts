// The route log in words, which is also its JSON.

import type { CascadeObstacle, Finding } from "../core/routing/findings";
import { routedModel } from "../core/routing/findings";
import type { Cause, Route } from "../core/routing/log";
import { listed } from "../core/text";

export interface RouteView extends Omit<Route, "cause" | "findings"> {
  cause: string | null;
  findings: { kind: Finding["kind"]; text: string }[];
}

const OBSTACLES: Record<CascadeObstacle, string> = {
  unverifiable: "the result cannot be verified",
  "not-isolated": "the task is not isolated",
  irreversible: "the task cannot be undone",
  "external-effects": "the task has external effects",
  "paid-tools": "the task uses paid tools",
  critical: "the task is critical",
  inherited: "the model is inherited, so a rerun is only a retry",
};

export const routeView = (route: Route): RouteView => ({
  ...route,
  cause: route.cause && causeText(route.cause),
  findings: route.findings.map((finding) => ({ kind: finding.kind, text: findingText(finding, route) })),
});

export const routeLog = (routes: Route[]): string =>
  routes.map((route) => `${JSON.stringify(routeView(route))}\n`).join("");

function causeText(cause: Cause): string {
  switch (cause.code) {
    case "no-model-logged":
      return "the subagent’s own log names no model";
    case "host-picks":
      return "the host picks the model for this kind of subagent";
    case "hook":
      return "a hook rewrote the call";
    case "changed-in-run":
      return "the model changed during the run";
    case "preset-unreadable":
      return `the definition of ${cause.preset} cannot be read`;
    case "preset-changed":
      return `the definition of ${cause.preset} has changed since`;
  }
}

function findingText(finding: Finding, route: Route): string {
  const model = routedModel(route);
  switch (finding.kind) {
    case "mismatch":
      return `Asked for ${route.requestedModel}, but ${model} answered${route.cause ? `: ${causeText(route.cause)}` : ""}.`;
    case "secret":
      return `The brief held a secret: ${listed(finding.secrets)}.`;
    case "not-cleared":
      return `${model ?? "The model"} is not cleared for ${route.sensitivity} data.`;
    case "forbidden-cascade":
      return `A cascade was planned although ${listed(finding.obstacles.map((obstacle) => OBSTACLES[obstacle]))}.`;
    case "second-escalation":
      return "It was escalated more than once. Stop, and report the evidence.";
    case "weak-model":
      return `A critical task ran on ${model}, a ${finding.modelTier} model.`;
  }
}
