// What agents say of their subscriptions' limits, and which of it still holds.

import { HOUR, MINUTE } from "../calendar";
import { groupBy } from "../collections";
import type { EventOf } from "../events";
import { type Trail, trailAt, trailTo } from "./trail";

export interface LimitReading extends Omit<EventOf<"subscription-limit">, "kind" | "thread"> {
  /** `time` is only when it was seen. A status line repeats its last figure for as long as its terminal is idle. */
  undated?: boolean;
  /** The readings of the same period that led up to it. */
  trail?: Trail;
}

export type AgentLimitReading = LimitReading & {
  agent: string;
  /** The folder of the agent's sessions, where it is known. Each sign-in has its own. */
  account?: string;
};

/** When each model was last asked something that it answered. */
export type Answers = Record<string, number>;

export const latestAnswers = (all: Answers[]): Answers =>
  Object.fromEntries(all.flatMap((each) => Object.entries(each)).sort(([, a], [, b]) => a - b));

type Reading = LimitReading & Partial<AgentLimitReading>;

export const SIGN_IN = { kind: "subscription-limit", signIn: true, minutes: 0, percent: 0, resetsAt: 0 } as const;

/** Within this, parallel sessions report out of order, and one reset is given at different times. */
const SLACK = 5 * MINUTE;
const LONGEST_SHORT_PERIOD = 5 * HOUR;

const limitOf = ({ agent, minutes, model }: Reading): string => `${agent} ${minutes} ${model}`;

/** A refusal is remembered beside later readings, since the usage that led to it suggests a limit. */
const kindOf = (reading: Reading): string =>
  `${reading.account} ${reading.signIn ? "sign-in" : limitOf(reading)} ${Boolean(reading.refused)}`;

/** The truest of each kind. */
export function latestReadings<Each extends Reading>(readings: Each[], kind = kindOf): Each[] {
  const current = [...groupBy(readings, ({ account = "" }) => account).values()].flatMap(sinceSignIn);
  return [...groupBy(current, kind).values()].map((alike) => alike.reduce(merged));
}

function sinceSignIn<Each extends Reading>(readings: Each[]): Each[] {
  const signedInAt = readings.reduce((latest, { signIn, time }) => (signIn ? Math.max(latest, time) : latest), 0);
  return readings.filter(({ time }) => time >= signedInAt);
}

function merged<Each extends Reading>(first: Each, second: Each): Each {
  const truest = truer(first, second);
  if (!isSamePeriod(first, second)) return truest;
  return { ...truest, trail: trailTo(truest.time, truest.percent, trailOf(first).concat(trailOf(second))) };
}

const trailOf = ({ trail, undated, time, percent }: Reading): Trail => trail ?? (undated ? [] : trailAt(time, percent));

function truer<Each extends Reading>(first: Each, second: Each): Each {
  const later = second.time >= first.time ? second : first;
  if (!isSamePeriod(first, second)) {
    if (!first.undated && !second.undated) return later;
    return second.resetsAt > first.resetsAt ? second : first;
  }
  if (first.percent === second.percent) return later;
  // Use falls within a period only when the vendor resets it, which takes a reading that is surely later to believe.
  const [lower, higher] = first.percent < second.percent ? [first, second] : [second, first];
  return !lower.undated && lower.time > higher.time + SLACK ? lower : higher;
}

const isSamePeriod = (a: LimitReading, b: LimitReading): boolean => Math.abs(a.resetsAt - b.resetsAt) <= SLACK;

export const isShortPeriod = ({ minutes, resetsAt, time }: LimitReading): boolean =>
  minutes ? minutes <= 24 * 60 : resetsAt - time <= LONGEST_SHORT_PERIOD + SLACK;

/** An unknown model may be any of the subscription's. */
export const bindsModel = ({ model = "" }: { model?: string }, id: string, subscribedModels?: RegExp): boolean =>
  (!id || (subscribedModels?.test(id) ?? true)) && id.toLowerCase().includes(model);

/** One for each limit that binds a session of this model now. */
export function readingsInForce(
  readings: LimitReading[],
  { model, subscribedModels, answers }: { model?: string; subscribedModels?: RegExp; answers: Answers[] },
  now: number,
): LimitReading[] {
  const binds = (reading: LimitReading, id = ""): boolean => bindsModel(reading, id, subscribedModels);
  const isDisproved = (reading: LimitReading): boolean =>
    Boolean(reading.refused) &&
    answers.some((each) => Object.entries(each).some(([id, time]) => time > reading.time && binds(reading, id)));
  const standing = sinceSignIn(readings).filter(
    (reading) =>
      !reading.signIn &&
      (reading.resetsAt || reading.time + (reading.minutes * MINUTE || LONGEST_SHORT_PERIOD)) > now &&
      binds(reading, model) &&
      !isDisproved(reading),
  );
  // A refusal that names no period is of the limit that resets when it does.
  const named = standing.map((reading) => {
    const known = standing.find(
      (other) => other.minutes && other.model === reading.model && isSamePeriod(other, reading),
    );
    return { ...reading, agent: undefined, account: undefined, minutes: reading.minutes || (known?.minutes ?? 0) };
  });
  return latestReadings(named, limitOf);
}
