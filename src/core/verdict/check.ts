// Gathers the facts for "should I start a new session?", and decides.

import { capacityOf } from "../context/capacity";
import { contextFromSignals, contextOf } from "../context/context";
import { forecastOf } from "../context/forecast";
import type { Sizes } from "../context/growth";
import { pool } from "../context/growth";
import type { Budget, SessionNamer } from "../limits/budget";
import { budgetOf } from "../limits/budget";
import type { RecentUse } from "../limits/limits";
import type { AgentLimitReading, Answers } from "../limits/readings";
import { readingsInForce } from "../limits/readings";
import type { Tracker } from "../limits/tracker";
import type { Plan } from "../plan/task";
import { isWorking } from "../session/activity";
import type { Session } from "../session/session";
import { allVitals, modelOf } from "../session/session";
import type { SignalCounts } from "../session/signal-counts";
import type { Settings } from "../settings/schema";
import type { Decision, Facts } from "./verdict";
import { decide } from "./verdict";

export type Check = Facts & Decision;

/** What holds for all of a project's sessions alike. */
export interface SharedFacts {
  now: number;
  settings: Settings;
  tracker?: Tracker;
  recentUse?: RecentUse;
  nameSession?: SessionNamer;
  limitReadings: AgentLimitReading[];
  /** In any session, by sign-in. */
  answers?: Record<string, Answers>;
  /** How much each of the user's latest sessions grew under a prompt, by its key. */
  growth: Record<string, Sizes>;
}

export interface CheckSubject {
  session?: Session;
  /** Stands in for the session's own plan. */
  plan?: Plan;
  /** Stands in for a session. */
  signals?: SignalCounts;
}

export function runCheck(subject: CheckSubject, shared: SharedFacts): Check {
  const { session, plan, signals } = subject;
  const { now, settings } = shared;
  const bySignals = signals ? contextFromSignals(signals, settings.contextWindow) : null;
  const context = session ? contextOf(session, settings.contextWindow) : bySignals;
  const canForecast = session && context && context.basis !== "signals";
  const facts: Facts = {
    now,
    context,
    budget: budgetFor(session, shared),
    forecast: canForecast ? forecastOf(session, context, growthElsewhere(session, shared), now) : null,
    capacity: capacityOf(plan, session, context, settings.waveSize),
    prices: session?.prices ?? null,
    working: session !== undefined && isWorking(session.vitals.activity, now),
    partial: session?.partial ?? false,
  };
  return { ...facts, ...decide(facts) };
}

function budgetFor(
  session: Session | undefined,
  { tracker, recentUse, nameSession, limitReadings, answers, settings, now }: SharedFacts,
): Budget {
  const account = session && signInOf(session, limitReadings);
  const subscription = session && {
    agent: session.agent,
    readings: readingsInForce(
      [
        ...limitReadings.filter((each) => each.agent === session.agent.name && (each.account ?? account) === account),
        ...allVitals(session).flatMap((vitals) => vitals.limitReadings),
      ],
      {
        model: modelOf(session),
        subscribedModels: session.agent.subscribedModels,
        answers: [answers?.[account ?? ""] ?? {}, ...allVitals(session).map((vitals) => vitals.answers)],
      },
      now,
    ),
  };
  return budgetOf({ tracker, recent: recentUse, subscription, nameSession }, settings, now);
}

/** A transcript that was named may lie in a folder that only its own status line knows of. */
const signInOf = (session: Session, readings: AgentLimitReading[]): string | undefined =>
  readings.find(({ account }) => account && session.path.startsWith(account))?.account ?? session.account;

const growthElsewhere = (session: Session, { growth }: SharedFacts): Sizes =>
  pool(Object.entries(growth).flatMap(([key, sizes]) => (key === session.key ? [] : sizes)));
