// When a limit will be full at the present pace, and who is filling it.
//
// The alarm is decided on whole quarter hours. Within one, only spend changes, and more spend can only raise it.
// So it cannot flap from one response to the next.
import { MINUTE, QUARTER_HOUR, startOfQuarter } from "../calendar";
import { groupBy, maxBy, sum } from "../collections";
import type { Quarters } from "./trail";

export interface Pace {
  earliest: number;
  latest: number;
  spender?: Spender;
}

export interface Spender {
  key: string;
  agentLabel: string;
  title?: string;
  /** The name of its folder. */
  project?: string;
}

/** What one session has lately spent on one model. */
export interface SessionUse {
  agent: string;
  session: string;
  project: string;
  model: string;
  tokens: number;
  /** At list prices. Null if a response has none. */
  cost: number | null;
}

/** A limit and how it is being filled, in the limit's own unit. */
export interface Course {
  left: number;
  spent: Quarters;
  ends: { resetsAt: number } | { rollsOver: number };
}

/** The running quarter hour and the two before it. */
export const PACE_QUARTERS = 3;
/** People pause and stop, so a pace says nothing beyond this, however far off the reset is. */
const HORIZON = 90 * MINUTE;
/** The range runs from the expected wait divided by this to the wait multiplied by it. */
const SPREAD = 2;
const ROUND_TO = 5 * MINUTE;

/** Nothing unless the limit will be full soon, and before it resets. */
export function paceOf(course: Course, now: number): Pace | undefined {
  const { left, ends } = course;
  const start = startOfQuarter(now);
  const [running, previous] = [spentIn(course, start), spentIn(course, start - QUARTER_HOUR)];
  if (left <= 0 || running + previous === 0) return undefined;

  const resetsAt = "resetsAt" in ends ? ends.resetsAt : Infinity;
  const alarmingRate = (quarter: number, leftThen: number): number => {
    const [rate, end] = [steadyRate(course, quarter), quarter + QUARTER_HOUR];
    return end + timeToFill(course, leftThen + freedAfter(course, now, end), rate, end) < resetsAt ? rate : 0;
  };
  // A quarter begins empty, so the last one's alarm stands until this one has had its say.
  const steady = Math.max(alarmingRate(start, left), alarmingRate(start - QUARTER_HOUR, left + running));
  if (!steady) return undefined;

  const lately = latestQuarters(course, start);
  const mean = sum(lately, (amount) => amount) / (now - start + (PACE_QUARTERS - 1) * QUARTER_HOUR);
  const wait = Math.min(timeToFill(course, left, Math.max(mean, steady), now), HORIZON);
  const earliest = Math.max(now, Math.floor((now + wait / SPREAD) / ROUND_TO) * ROUND_TO);
  const latest = Math.min(resetsAt, Math.ceil((now + wait * SPREAD) / ROUND_TO) * ROUND_TO);
  return earliest < latest ? { earliest, latest } : undefined;
}

const spentIn = ({ spent }: Course, quarter: number): number =>
  spent.findLast(([start]) => start === quarter)?.[1] ?? 0;

const latestQuarters = (course: Course, last: number): number[] =>
  Array.from({ length: PACE_QUARTERS }, (_, back) => spentIn(course, last - back * QUARTER_HOUR));

/** Per millisecond. The busiest quarter is left out, since one burst, such as a cache miss, is no pace. */
function steadyRate(course: Course, last: number): number {
  const amounts = latestQuarters(course, last);
  return (sum(amounts, (amount) => amount) - Math.max(...amounts)) / ((PACE_QUARTERS - 1) * QUARTER_HOUR);
}

/** What drops out of a rolling limit between two times. */
function freedAfter({ spent, ends }: Course, from: number, to: number): number {
  if (!("rollsOver" in ends)) return 0;
  return sum(spent, ([start, amount]) => {
    const dropsAt = start + QUARTER_HOUR + ends.rollsOver;
    return from < dropsAt && dropsAt <= to ? amount : 0;
  });
}

/** Infinite if it takes longer than the horizon. */
function timeToFill(course: Course, left: number, rate: number, from: number): number {
  for (let quarter = startOfQuarter(from); quarter < from + HORIZON; quarter += QUARTER_HOUR) {
    const wait = (left + freedAfter(course, from, quarter)) / rate;
    if (from + wait <= quarter + QUARTER_HOUR) return wait;
  }
  return Infinity;
}

/** A subscription drains with cache reads too, so there the price is the better measure, if every use has one. */
export function biggestUse(uses: SessionUse[], measure: "tokens" | "cost"): SessionUse | undefined {
  const unit = uses.every(({ cost }) => cost !== null) ? measure : "tokens";
  const sessions = groupBy(uses, ({ agent, session }) => `${agent} ${session}`).values();
  return maxBy(sessions, (ofSession) => sum(ofSession, (use) => use[unit] ?? 0))?.[0];
}
