// Gathers the facts for "should I start a new session?", and decides.

import { capacityOf, type Work } from "../context/capacity";
import { contextFromSignals, contextOf } from "../context/context";
import { forecastOf } from "../context/forecast";
import type { Habits } from "../context/habits";
import { freshStartOf, growthIn, habitsBeside } from "../context/habits";
import { cacheOf, NO_CACHE } from "../cost/cache";
import { costOf } from "../cost/options";
import type { Budget, SessionNamer } from "../limits/budget";
import { budgetOf } from "../limits/budget";
import type { RecentUse } from "../limits/limits";
import type { AgentLimitReading, Answers } from "../limits/readings";
import { readingsInForce } from "../limits/readings";
import type { Tracker } from "../limits/tracker";
import { isWorking } from "../session/activity";
import type { Session } from "../session/session";
import { allVitals, modelOf } from "../session/session";
import type { SignalCounts } from "../session/signal-counts";
import type { Settings } from "../settings/schema";
import type { Decision, Facts } from "./verdict";
import { decide } from "./verdict";
import { workInHand } from "./work-in-hand";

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
  habits: Habits;
}

export interface CheckSubject extends Work {
  /** Stands in for a session. */
  signals?: SignalCounts;
  /** A hook knows that no turn is under way, where the transcript may be behind it or ahead. */
  isBetweenTurns?: boolean;
}

export function runCheck(subject: CheckSubject, shared: SharedFacts): Check {
  const { session, signals, isBetweenTurns } = subject;
  const { now, settings } = shared;
  const bySignals = signals ? contextFromSignals(signals, settings) : null;
  const context = session ? contextOf(session, settings) : bySignals;
  const working = session !== undefined && !isBetweenTurns && isWorking(session.vitals.activity, now);
  const isRequesting = working && session.vitals.activity.phase === "generating";
  const cache = session ? cacheOf(session, now, isRequesting) : NO_CACHE;
  const others = session ? habitsBeside(session, shared.habits) : [];
  const fresh = session && context ? freshStartOf(session, context, others, now) : null;
  const isMeasured = session && context && fresh && context.basis !== "signals";
  const facts: Facts = {
    now,
    sessionKey: session?.key,
    context,
    contextCeiling: settings.contextCeiling,
    budget: budgetFor(session, shared),
    forecast: isMeasured ? forecastOf(session, context, growthIn(others), now) : null,
    capacity: capacityOf(subject, context, fresh, settings.waveSize),
    fresh,
    cache,
    cost: isMeasured ? costOf(session, context, fresh, cache, working) : null,
    inHand: session ? workInHand(session) : null,
    compaction: session?.agent.compaction,
    working,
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
