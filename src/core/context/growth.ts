// How much the next prompts or tasks will add. The total of `count` of them follows a Weibull distribution:
//   count × mean × (draw / pivot) ^ (lastingSpread + passingSpread / count), for a standard exponential draw.
// The constants come from real sessions. The benchmark's `forecast` part scores them, and fits them anew.
import { sum } from "../collections";
import type { Range } from "../estimate/range";
import type { Context } from "./context";

/** Enough of a set of sizes to combine it with others. */
export interface Sizes {
  count: number;
  mean: number;
}

export interface Growth {
  mean: number;
  /** How many of a session's own sizes weigh as much as `mean`. */
  weight: number;
  /** The doubt that does not average out, since the sizes in one stretch of work are alike. */
  lastingSpread: number;
  /** The doubt that does. */
  passingSpread: number;
  /** The draw at which sizes average `mean`. The higher it is, the more often they fall short of that. */
  pivot: number;
}

export const TYPICAL_PROMPTS: Growth = { mean: 14_000, weight: 6, lastingSpread: 0.6, passingSpread: 0.95, pivot: 1.4 };
export const TYPICAL_TASKS: Growth = { mean: 6000, weight: 6, lastingSpread: 0.5, passingSpread: 0.7, pivot: 0.7 };
/** How many prompts from the user's other sessions weigh as much as sessions at large. */
const TYPICAL_WEIGHT = 50;
const SHARES_BELOW: Range = { low: 0.1, mid: 0.5, high: 0.9 };
const MOST_PROMPTS = 999;

export function pool(parts: Sizes[]): Sizes {
  const count = sum(parts, (part) => part.count);
  return { count, mean: sum(parts, (part) => part.count * part.mean) / (count || 1) };
}

export const sizesOf = (sizes: number[]): Sizes =>
  pool(sizes.filter((size) => size > 0).map((mean) => ({ count: 1, mean })));

/** What to expect once these sizes have been seen. */
function learn(expected: Growth, seen: Sizes, weight = expected.weight): Growth {
  return { ...expected, mean: pool([{ mean: expected.mean, count: weight }, seen]).mean };
}

export function promptGrowth(thisSession: number[], history?: Sizes, typical = TYPICAL_PROMPTS): Growth {
  return learn(history ? learn(typical, history, TYPICAL_WEIGHT) : typical, sizesOf(thisSession));
}

export const taskGrowth = (finishedSteps: number[], typical = TYPICAL_TASKS): Growth =>
  learn(typical, sizesOf(finishedSteps));

/** The median and the 80% range of the total of the next `count` sizes, given that it stays within `room`. */
export function totalOfNext(count: number, growth: Growth, room = Number.POSITIVE_INFINITY): Range {
  if (count <= 0) return { low: 0, mid: 0, high: 0 };
  const { mean, lastingSpread, passingSpread, pivot } = growth;
  const spread = lastingSpread + passingSpread / Math.max(1, count);
  const shareWithinRoom = -Math.expm1(-pivot * (room / (count * mean)) ** (1 / spread));
  const at = (share: number): number => count * mean * (-Math.log1p(-share * shareWithinRoom) / pivot) ** spread;
  return { low: at(SHARES_BELOW.low), mid: at(SHARES_BELOW.mid), high: at(SHARES_BELOW.high) };
}

/** The context after more prompts, unless the agent compacts first. A window that is only assumed may be outgrown. */
export function contextAfter(
  prompts: number,
  growth: Growth,
  { tokens, room, largerWindow }: Pick<Context, "tokens" | "room" | "largerWindow">,
): Range {
  const { low, mid, high } = totalOfNext(prompts, growth, largerWindow ? largerWindow - tokens : room);
  return { low: Math.round(tokens + low), mid: Math.round(tokens + mid), high: Math.round(tokens + high) };
}

/** How many whole prompts fit into `room`. */
export function promptsThatFit(room: number, growth: Growth): Range {
  const fitting = (bound: keyof Range): number => {
    let [fits, tooMany] = [0, MOST_PROMPTS + 1];
    while (tooMany - fits > 1) {
      const count = (fits + tooMany) >> 1;
      if (totalOfNext(count, growth)[bound] <= room) fits = count;
      else tooMany = count;
    }
    return fits;
  };
  return { low: fitting("high"), mid: fitting("mid"), high: fitting("low") };
}
