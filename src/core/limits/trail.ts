// The recent past of a figure that only rises until it resets, such as a subscription's percentage.
import { QUARTER_HOUR, startOfQuarter } from "../calendar";

/** The lowest and highest figure seen in each of the latest quarter hours, oldest first. */
export type Trail = [start: number, low: number, high: number][];

/** The amount spent in each quarter hour. */
export type Quarters = [start: number, amount: number][];

/** As far back as a pace looks, and the quarter before that to measure from. */
const KEPT = 4 * QUARTER_HOUR;

export const trailAt = (time: number, figure: number): Trail => [[startOfQuarter(time), figure, figure]];

/** What led up to this figure. A higher one is from before a reset, so it is left out. */
export function trailTo(time: number, figure: number, seen: Trail): Trail {
  const last = startOfQuarter(time);
  const trail: Trail = [];
  for (const [start, low, high] of seen) {
    if (start < last - KEPT || start > last || high > figure) continue;
    const known = trail.find((quarter) => quarter[0] === start);
    if (!known) trail.push([start, low, high]);
    else [known[1], known[2]] = [Math.min(known[1], low), Math.max(known[2], high)];
  }
  return trail.sort((a, b) => a[0] - b[0]);
}

/** A rise over a gap is left out, since nothing says when it was spent. */
export const risesIn = (trail: Trail = []): Quarters =>
  trail.map(([start, low, high], place) => {
    const before = trail[place - 1];
    return [start, Math.max(0, high - (before?.[0] === start - QUARTER_HOUR ? before[2] : low))];
  });

export const isTrail = (value: unknown): value is Trail =>
  Array.isArray(value) &&
  value.every((quarter) => Array.isArray(quarter) && quarter.length === 3 && quarter.every(Number.isFinite));
