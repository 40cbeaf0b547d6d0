// Everything that is known about one session, apart from its verdict.

import type { Category, Origin } from "../activity/items";
import { sum } from "../collections";
import type { Context } from "../context/context";
import type { Range } from "../estimate/range";
import { rangeAround } from "../estimate/range";
import type { Route, RoutingFacts } from "../routing/log";
import { routesOf } from "../routing/log";
import type { DetailedSession } from "../session/session";
import { fixedPromptOf, lacksToolResults, modelOf, titleOf, usageByModel } from "../session/session";
import { contentTokens } from "../session/vitals";
import { timedRuns } from "../speed/runs";
import type { Throughput } from "../speed/speed";
import { throughputOf } from "../speed/speed";
import type { Alert } from "../steps/alerts";
import { alertsBySetting } from "../steps/alerts";
import type { Step } from "../steps/journal";
import { stepsOf } from "../steps/journal";
import type { Usage } from "../tokens";
import { addUsage, noUsage, totalTokens } from "../tokens";

export interface SessionReport {
  agent: string;
  title?: string;
  model: string | null;
  path: string;
  /** Null where the agent reports none. Subagents are included. */
  usage: Usage | null;
  steps: Step[];
  alerts: Alert[];
  alertInterval: number;
  /** The log leaves tool results out, so every estimate falls short. */
  lowerBound: boolean;
  fill: Fill;
  routes: Route[];
  throughput: Throughput;
}

/** What is in the window. */
export interface Fill {
  parts: { part: Category | "fixed-prompt" | "unlogged"; tokens: Range; percent: number }[];
  largest: { origin: Origin; tokens: Range; line: number }[];
}

const CATEGORIES: Category[] = ["prompts", "reads", "searches", "commands", "subagents", "output", "injected"];

export function reportSession(
  session: DetailedSession,
  context: Context | null,
  alertInterval: number,
  routing: RoutingFacts,
): SessionReport {
  const { vitals, detail } = session;
  const usage = usageByModel(session).reduce((total, each) => addUsage(total, each.usage), noUsage());
  return {
    agent: session.agent.name,
    title: titleOf(session),
    model: modelOf(session) ?? null,
    path: session.path,
    usage: totalTokens(usage) ? usage : null,
    steps: stepsOf(detail.journal, vitals.steps),
    alerts: [...alertsBySetting(detail.journal.closed, alertInterval), ...detail.requestedAlerts],
    alertInterval: vitals.steps.alertInterval ?? alertInterval,
    lowerBound: lacksToolResults(session),
    fill: fillOf(session, context?.basis === "reported" ? context.tokens : 0),
    routes: routesOf(session, routing),
    throughput: throughputOf(timedRuns(session, routing.now), routing.now),
  };
}

function fillOf(session: DetailedSession, reportedTotal: number): Fill {
  const fixedPrompt = fixedPromptOf(session);
  const amounts: { part: Fill["parts"][number]["part"]; tokens: number }[] = [
    { part: "fixed-prompt", tokens: fixedPrompt },
    ...CATEGORIES.map((part) => ({ part, tokens: session.vitals.content[part] ?? 0 })),
    { part: "unlogged", tokens: reportedTotal - fixedPrompt - contentTokens(session.vitals) },
  ];
  const present = amounts.filter(({ tokens }) => tokens > 0);
  const total = sum(present, ({ tokens }) => tokens);
  return {
    parts: present.map(({ part, tokens }) => ({ part, tokens: rangeAround(tokens), percent: (100 * tokens) / total })),
    largest: session.detail.largestItems.map(({ origin, tokens, doubt, line }) => ({
      origin,
      tokens: rangeAround(tokens, doubt),
      line,
    })),
  };
}
