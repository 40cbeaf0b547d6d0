// The answer to "should I start a new session?", for every interface.

import { type Capacity, capacityOf } from "../context/capacity";
import { type Context, contextFromSignals, contextOf } from "../context/context";
import { type Forecast, forecastOf } from "../context/forecast";
import type { Sizes } from "../context/growth";
import type { SignalCounts } from "../context/signals";
import { type Budget, budgetOf } from "../limits/budget";
import type { LimitReading, RecentUse } from "../limits/limits";
import type { Tracker } from "../limits/tracker";
import type { Plan } from "../plan/task";
import { isWorking, type Session, transcriptsOf } from "../session/session";
import type { Settings } from "../settings/schema";
import { plural } from "../text";
import { type Decision, decide } from "./verdict";

export interface Check extends Decision {
  context: Context | null;
  budget: Budget;
  forecast: Forecast | null;
  capacity: Capacity | null;
  notes: string[];
}

/** What holds beyond any one session. */
export interface Surroundings {
  now: number;
  settings: Settings;
  tracker?: Tracker;
  recent?: RecentUse;
  limitReadings?: (LimitReading & { agent: string })[];
  growthHistory?: Sizes;
}

export interface Question {
  session?: Session;
  /** Stands in for the session's own plan. */
  plan?: Plan;
  /** Stands in for a session. */
  signals?: SignalCounts;
}

export function check({ session, plan, signals }: Question, surroundings: Surroundings): Check {
  const { now, settings, tracker, recent, limitReadings = [] } = surroundings;
  const context = session
    ? contextOf(session, settings.contextWindow)
    : signals
      ? contextFromSignals(signals, settings.contextWindow)
      : null;
  const readings = session && [
    ...limitReadings.filter(({ agent }) => agent === session.agent.name),
    ...transcriptsOf(session).flatMap(({ subscriptionLimits }) => subscriptionLimits),
  ];
  const budget = budgetOf(
    { tracker, recent, plan: readings && { agentLabel: session.agent.label, readings } },
    settings,
    now,
  );
  const capacity = capacityOf(plan, session, context, settings.waveSize);
  const working = session !== undefined && isWorking(session.transcript.main, now);
  const canForecast = session && context && context.basis !== "signals";
  return {
    ...decide({ context, budget, capacity, working, now }),
    context,
    budget,
    forecast: canForecast ? forecastOf(session, context, surroundings.growthHistory, now) : null,
    capacity,
    notes: [
      context?.compactions ? `The agent has compacted this conversation ${plural(context.compactions, "time")}.` : "",
      capacity?.error ? `No waves can be planned. ${capacity.error}.` : "",
    ].filter(Boolean),
  };
}
