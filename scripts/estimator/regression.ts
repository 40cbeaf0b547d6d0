import { describeFeature, FEATURE_COUNT, type Feature } from "../../src/core/estimate/features";
import type { FittedFamily, Sample } from "./samples";

const PASSES = 400;
const SHORTEST_USEFUL_TEXT = 30;
/** One document stands for a whole language, so it counts as much as this many tool results. */
const IMPORTANCE: Record<Sample["corpus"], number> = { transcripts: 1, prose: 12, code: 4 };

/** What a feature costs in a typical tokenizer, and how firmly the fit is held to that where data is thin. */
function prior(feature: Feature): { tokens: number; stiffness: number } {
  switch (feature.type) {
    case "letters":
      return { tokens: 0.05, stiffness: 0.03 };
    case "script":
      return { tokens: feature.typicalTokens, stiffness: 0.02 };
    case "repeat":
      return { tokens: feature.kind === "digit" ? 0.33 : feature.kind === "wide" ? 0 : 0.06, stiffness: 0.05 };
    case "run":
      if (feature.kind === "wide") return { tokens: 0, stiffness: 5 };
      return { tokens: feature.kind === "lower" ? 0.03 : 0.35, stiffness: 0.1 };
    case "change":
      if (feature.to === "wide" || feature.from === "wide")
        return { tokens: feature.to === "wide" ? 0 : 0.4, stiffness: 0.3 };
      return { tokens: feature.to === "space" ? 0.1 : 0.85, stiffness: 0.03 };
  }
}

/**
 * Ridge regression on relative error, by coordinate descent. No weight may be negative, so no text can get an absurdly
 * low estimate, and outliers are reweighted down so that the median text is served best.
 */
export function fitWeights(samples: Sample[], family: FittedFamily): number[] {
  const labelled = samples.filter((sample) => (sample.labels[family] ?? 0) >= SHORTEST_USEFUL_TEXT);
  const labels = labelled.map((sample) => sample.labels[family] as number);
  const priors = Array.from({ length: FEATURE_COUNT }, (_, index) => prior(describeFeature(index)));
  const weights = priors.map(({ tokens }) => tokens);
  const columns = weights.map((_, index) =>
    labelled.flatMap(({ counts }, row) =>
      counts[index] ? [{ row, share: counts[index] / (labels[row] as number) }] : [],
    ),
  );
  const errors = Float64Array.from(
    labelled,
    ({ counts }, row) => predict(counts, weights) / (labels[row] as number) - 1,
  );

  for (let pass = 0; pass < PASSES; pass++) {
    const trust = labelled.map(({ corpus }, row) => {
      const outlier = corpus === "transcripts" ? Math.max(1, Math.abs(errors[row] as number) / 0.05) : 1;
      return (IMPORTANCE[corpus] * Math.min(1, (labels[row] as number) / 300)) / outlier;
    });
    for (const [index, { tokens, stiffness }] of priors.entries()) {
      const [weight, column] = [weights[index] as number, columns[index] ?? []];
      let slope = stiffness * (weight - tokens);
      let curvature = stiffness;
      for (const { row, share } of column) {
        slope += (trust[row] as number) * share * (errors[row] as number);
        curvature += (trust[row] as number) * share * share;
      }
      const change = Math.max(-weight, -slope / curvature);
      weights[index] = weight + change;
      for (const { row, share } of column) (errors[row] as number) += change * share;
    }
  }
  return weights;
}

export const predict = (counts: Uint32Array, weights: number[]): number =>
  weights.reduce((total, weight, index) => total + weight * (counts[index] as number), 0);
