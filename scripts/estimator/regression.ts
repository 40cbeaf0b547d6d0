import { describeFeature, FEATURE_COUNT, type Feature } from "../../src/core/estimate/features";
import type { FittedFamily, Sample } from "./samples";

const PASSES = { first: 60, final: 250 };
const SHORTEST_USEFUL_TEXT = 8;
/** Roughly how many tokens a family counts for each of o200k's. */
const SCALE: Record<FittedFamily, number> = { claude: 1.15, "claude-4.7": 1.45, gpt: 1 };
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
 * low estimate, and outliers are reweighted down so that the median text is served best. `start` holds the weights of
 * an earlier fit, to which this one stays close.
 */
export function fitWeights(samples: Sample[], family: FittedFamily, start?: number[]): number[] {
  const labelled = samples.filter((sample) => (sample.labels[family] ?? 0) >= SHORTEST_USEFUL_TEXT);
  const labels = labelled.map((sample) => sample.labels[family] as number);
  const priors = Array.from({ length: FEATURE_COUNT }, (_, index) => {
    const feature = describeFeature(index);
    const typical = prior(feature);
    if (!start || feature.type === "script") return typical;
    return {
      tokens: (start[index] as number) * SCALE[family],
      stiffness: typical.stiffness * (feature.type === "letters" ? 3 : 20),
    };
  });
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

  for (let pass = 0; pass < (start ? PASSES.final : PASSES.first); pass++) {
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
