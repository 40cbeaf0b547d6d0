// How much a prompt or a task adds. Growth is very skewed, so it is modelled by its logarithm.
import { sum } from "../collections";
import type { Range } from "../estimate/range";

/** Enough of a set of sizes to combine it with others. */
export interface LogMoments {
  count: number;
  mean: number;
  variance: number;
}

/** Coding sessions at large: a prompt adds a median of 3.9K tokens and a mean of 9.4K. */
const TYPICAL_PROMPT = { mean: Math.log(3900), variance: 2 * Math.log(9400 / 3900) };
const TYPICAL_TASK_VARIANCE = 0.8;
/** How many of a session's own prompts weigh as much as what was expected of it beforehand. */
const EXPECTATION_WEIGHT = 3;
/** How many prompts from the user's other sessions weigh as much as sessions at large. */
const TYPICAL_WEIGHT = 20;
/** A session changes character as it goes, so its own past never makes its mean certain. */
const DRIFT_VARIANCE = 0.1;
const SMALLEST_SIZE = 200;
/** The 10th to the 90th percentile. */
const Z_80 = 1.2816;
const MOST_PROMPTS = 999;

export function momentsOf(sizes: number[]): LogMoments {
  const logs = sizes.filter((size) => size > 0).map((size) => Math.log(Math.max(SMALLEST_SIZE, size)));
  const count = logs.length;
  const mean = sum(logs, (log) => log) / (count || 1);
  return { count, mean, variance: sum(logs, (log) => (log - mean) ** 2) / (count || 1) };
}

export function pool(parts: LogMoments[]): LogMoments {
  const count = sum(parts, (part) => part.count);
  const mean = sum(parts, (part) => part.count * part.mean) / (count || 1);
  return {
    count,
    mean,
    variance: sum(parts, (part) => part.count * (part.variance + (part.mean - mean) ** 2)) / (count || 1),
  };
}

export function promptGrowth(thisSession: number[], history?: LogMoments): LogMoments {
  const expected = pool([{ ...TYPICAL_PROMPT, count: TYPICAL_WEIGHT }, ...(history ? [history] : [])]);
  return pool([{ ...expected, count: EXPECTATION_WEIGHT }, momentsOf(thisSession)]);
}

export function taskGrowth(finishedSteps: number[]): LogMoments {
  const seen = momentsOf(finishedSteps);
  return pool([seen, { count: EXPECTATION_WEIGHT, mean: seen.mean, variance: TYPICAL_TASK_VARIANCE }]);
}

/** The 80% range of the total of the next `count` sizes, by the Fenton–Wilkinson approximation. */
export function totalOfNext(count: number, growth: LogMoments): Range {
  if (count <= 0) return { low: 0, mid: 0, high: 0 };
  const variance = Math.log(1 + (Math.exp(growth.variance) - 1) / count);
  const mid = count * Math.exp(growth.mean + (growth.variance - variance) / 2);
  const spread = Math.exp(Z_80 * Math.sqrt(variance + growth.variance / growth.count + DRIFT_VARIANCE));
  return { low: mid / spread, mid, high: mid * spread };
}

/** How many whole prompts fit into `room`. */
export function promptsThatFit(room: number, growth: LogMoments): Range {
  const fitting = (bound: keyof Range): number => {
    let count = 0;
    while (count < MOST_PROMPTS && totalOfNext(count + 1, growth)[bound] <= room) count++;
    return count;
  };
  return { low: fitting("high"), mid: fitting("mid"), high: fitting("low") };
}
