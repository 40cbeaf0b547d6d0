// Everything that is shown about one session, apart from its verdict.

import { type StepReport, type SummaryLine, summarise } from "../../present/steps";
import type { Context } from "../context/context";
import { type Route, type RoutingFacts, routesOf } from "../routing/log";
import { type FillReport, reportFill } from "../session/fill";
import {
  fixedPromptOf,
  lacksToolResults,
  modelOf,
  type Session,
  subagentsOf,
  titleOf,
  transcriptsOf,
} from "../session/session";
import { usageOf } from "../session/thread";
import { timedRuns } from "../speed/runs";
import { type Throughput, throughputOf } from "../speed/speed";
import { alertsOf } from "../steps/alerts";
import { stepsOf } from "../steps/steps";
import { addUsage, noUsage, totalTokens, type Usage } from "../tokens";

export interface SessionReport extends StepReport {
  agent: string;
  title: string;
  model: string | null;
  path: string;
  /** Null where the agent reports none. Subagents are included. */
  usage: Usage | null;
  summary: SummaryLine[];
  fill: FillReport;
  routes: Route[];
  throughput: Throughput;
}

export function reportSession(
  session: Session,
  context: Context | null,
  alertInterval: number,
  routing: RoutingFacts,
): SessionReport {
  const { conversation } = session.transcript;
  const steps = stepsOf(conversation.steps);
  const stepReport = {
    steps,
    alerts: alertsOf(steps, alertInterval),
    alertInterval: conversation.steps.alertInterval ?? alertInterval,
    lowerBound: lacksToolResults(session),
  };
  const threads = [...transcriptsOf(session).map(({ main }) => main), ...subagentsOf(session)];
  const usage = threads.map(usageOf).reduce(addUsage, noUsage());
  return {
    agent: session.agent.name,
    title: titleOf(session),
    model: modelOf(session) ?? null,
    path: session.path,
    usage: totalTokens(usage) ? usage : null,
    ...stepReport,
    summary: summarise(stepReport),
    fill: reportFill(conversation.fill, fixedPromptOf(session), context?.basis === "reported" ? context.tokens : 0),
    routes: routesOf(session, routing),
    throughput: throughputOf(timedRuns(session, routing.now), routing.now),
  };
}
