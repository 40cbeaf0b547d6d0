// Fits the forecast's constants, by the pinball loss of its three quantiles.
import { groupBy, sum } from "../../src/core/collections";
import type { Growth } from "../../src/core/context/growth";
import type { Range } from "../../src/core/estimate/range";
import type { Point } from "./forecast-points";

export interface Forecaster {
  typical: Growth;
  /** The constants that a fit may change. */
  free: (keyof Growth)[];
  forecast(point: Point, typical: Growth): Range;
}

/** Every fit starts here, so that none knows of the sessions that it leaves out. */
const START: Growth = { mean: 10_000, weight: 6, lastingSpread: 0.5, passingSpread: 0.5, pivot: 1 };
const STEPS = [1.5, 1.2, 1.08, 1.03];

function lossOf({ low, mid, high }: Range, { truth, count }: Point): number {
  // By square roots, so that a few huge prompts do not decide the fit.
  const scaled = (tokens: number): number => Math.sqrt(Math.max(0, tokens) / count);
  const pinball = (share: number, bound: number): number => {
    const error = scaled(truth) - scaled(bound);
    return Math.max(share * error, (share - 1) * error);
  };
  return pinball(0.1, low) + pinball(0.5, mid) / 2 + pinball(0.9, high);
}

export function fit({ free, forecast }: Forecaster, points: Point[]): Growth {
  const repositories = [...groupBy(points, ({ repository }) => repository).values()];
  // One repository has over half of the points, so each weighs by the root of its number.
  const loss = (typical: Growth): number =>
    sum(repositories, (own) => sum(own, (point) => lossOf(forecast(point, typical), point)) / Math.sqrt(own.length));
  let best = { typical: START, loss: loss(START) };
  for (const step of STEPS) {
    for (let before = Number.POSITIVE_INFINITY; best.loss < before;) {
      before = best.loss;
      for (const name of free)
        for (const factor of [step, 1 / step]) {
          const typical = { ...best.typical, [name]: best.typical[name] * factor };
          const tried = { typical, loss: loss(typical) };
          if (tried.loss < best.loss) best = tried;
        }
    }
  }
  return best.typical;
}
