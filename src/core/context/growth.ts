// How much a prompt or a task adds. Sizes are very skewed, and are modelled by a gamma distribution whose mean is itself uncertain.
import { sum } from "../collections";
import type { Range } from "../estimate/range";

/** Enough of a set of sizes to combine it with others. */
export interface Sizes {
  count: number;
  mean: number;
}

interface Growth extends Sizes {
  /** The lower, the more skewed. */
  shape: number;
}

/** Coding sessions at large: a prompt adds a median of 3.9K tokens, a mean of 9.4K and a 90th percentile of 23K. */
const TYPICAL_PROMPT = { mean: 9400, shape: 0.6 };
/** Steps are cut where they run long, so they vary less than prompts. */
const TASK_SHAPE = 1.5;
/** How many of a session's own prompts weigh as much as what was expected of it beforehand. */
const EXPECTATION_WEIGHT = 4;
/** How many prompts from the user's other sessions weigh as much as sessions at large. */
const TYPICAL_WEIGHT = 20;
/** The 10th to the 90th percentile. */
const Z_80 = 1.2816;
const MOST_PROMPTS = 999;

export function pool(parts: Sizes[]): Sizes {
  const count = sum(parts, (part) => part.count);
  return { count, mean: sum(parts, (part) => part.count * part.mean) / (count || 1) };
}

export const sizesOf = (sizes: number[]): Sizes =>
  pool(sizes.filter((size) => size > 0).map((mean) => ({ count: 1, mean })));

export function promptGrowth(thisSession: number[], history?: Sizes): Growth {
  const { mean } = pool([{ mean: TYPICAL_PROMPT.mean, count: TYPICAL_WEIGHT }, ...(history ? [history] : [])]);
  return { ...pool([{ mean, count: EXPECTATION_WEIGHT }, sizesOf(thisSession)]), shape: TYPICAL_PROMPT.shape };
}

export const taskGrowth = (finishedSteps: number[]): Growth => ({ ...sizesOf(finishedSteps), shape: TASK_SHAPE });

/** The 80% range of the total of the next `count` sizes. Over the total of those seen, it is a ratio of two gamma variables. */
export function totalOfNext(count: number, { shape, mean, count: seen }: Growth): Range {
  if (count <= 0) return { low: 0, mid: 0, high: 0 };
  const [ahead, behind] = [count * shape, seen * shape + 1];
  const at = (z: number): number => ((mean * seen * ahead) / behind) * ratioQuantile(ahead, behind, z);
  return { low: at(-Z_80), mid: at(0), high: at(Z_80) };
}

/** Paulson's approximation to the F distribution, for gamma variables of these shapes and a normal score `z`. */
function ratioQuantile(upperShape: number, lowerShape: number, z: number): number {
  const [upperVariance, lowerVariance] = [1 / (9 * upperShape), 1 / (9 * lowerShape)];
  const [upper, lower] = [1 - upperVariance, 1 - lowerVariance];
  const spread = Math.sqrt(
    upperVariance * lower ** 2 + lowerVariance * upper ** 2 - z ** 2 * upperVariance * lowerVariance,
  );
  return Math.max(0, (upper * lower + z * spread) / (lower ** 2 - z ** 2 * lowerVariance)) ** 3;
}

/** How many whole prompts fit into `room`. */
export function promptsThatFit(room: number, growth: Growth): Range {
  const fitting = (bound: keyof Range): number => {
    let count = 0;
    while (count < MOST_PROMPTS && totalOfNext(count + 1, growth)[bound] <= room) count++;
    return count;
  };
  return { low: fitting("high"), mid: fitting("mid"), high: fitting("low") };
}
