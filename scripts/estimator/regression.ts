import { describeFeature, FEATURE_COUNT, type Feature } from "../../src/core/estimate/features";
import type { FittedFamily, Sample } from "./samples";

const PASSES = { first: 40, final: 100 };
const SHORTEST_USEFUL_TEXT = 8;
/** Roughly how many tokens a family counts for each of o200k's. */
const SCALE: Record<FittedFamily, number> = { claude: 1.15, "claude-4.7": 1.45, gpt: 1 };
/** Its larger vocabulary spends about this much on a letter outside ASCII, for each token of Claude's. */
const LETTER_IN_O200K = 0.55;
/** How firmly a fit keeps to what o200k taught. The newest Claude tokenizer differs most in what is not a letter pair. */
const LOYALTY: Record<FittedFamily, { letters: number; rest: number }> = {
  claude: { letters: 0.3, rest: 1 },
  "claude-4.7": { letters: 1, rest: 0.3 },
  gpt: { letters: 0.3, rest: 1 },
};
/** One document stands for a whole language, so it counts as much as this many tool results. */
const IMPORTANCE: Record<Sample["corpus"], number> = { transcripts: 1, field: 1, prose: 12, code: 4 };

/** What a feature costs in a typical tokenizer, and how firmly the fit is held to that where data is thin. */
function prior(feature: Feature, family: FittedFamily): { tokens: number; stiffness: number } {
  switch (feature.type) {
    case "letters":
      return { tokens: 0.05, stiffness: 0.03 };
    case "script":
      return {
        tokens: feature.typicalTokens * (family === "gpt" && feature.isLetter ? LETTER_IN_O200K : 1),
        stiffness: 0.02,
      };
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
    const typical = prior(feature, family);
    if (!start || feature.type === "script") return typical;
    return {
      tokens: (start[index] as number) * SCALE[family],
      stiffness: typical.stiffness * LOYALTY[family][feature.type === "letters" ? "letters" : "rest"],
    };
  });
  const weights = priors.map(({ tokens }) => tokens);
  const columns = columnsOf(labelled, labels);
  const errors = new Float64Array(labelled.length).fill(-1);
  for (const [index, column] of columns.entries()) shift(errors, column, weights[index] as number);

  for (let pass = 0; pass < (start ? PASSES.final : PASSES.first); pass++) {
    const trust = Float64Array.from(labelled, ({ corpus }, row) => {
      const isCurated = corpus === "prose" || corpus === "code";
      const outlier = isCurated ? 1 : Math.max(1, Math.abs(errors[row] as number) / 0.05);
      return (IMPORTANCE[corpus] * Math.min(1, (labels[row] as number) / 300)) / outlier;
    });
    for (const [index, { tokens, stiffness }] of priors.entries()) {
      const [weight, column] = [weights[index] as number, columns[index] as Column];
      const { rows, shares } = column;
      let slope = stiffness * (weight - tokens);
      let curvature = stiffness;
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at] as number;
        const pull = (trust[row] as number) * (shares[at] as number);
        slope += pull * (errors[row] as number);
        curvature += pull * (shares[at] as number);
      }
      const change = Math.max(-weight, -slope / curvature);
      weights[index] = weight + change;
      if (change) shift(errors, column, change);
    }
  }
  return weights;
}

/** The samples that have a feature, and its count in each as a share of the label. */
interface Column {
  rows: Uint32Array;
  shares: Float64Array;
}

function columnsOf(samples: Sample[], labels: number[]): Column[] {
  const columns = Array.from({ length: FEATURE_COUNT }, () => ({ rows: [] as number[], shares: [] as number[] }));
  for (const [row, { counts }] of samples.entries())
    for (let index = 0; index < FEATURE_COUNT; index++) {
      if (!counts[index]) continue;
      columns[index]?.rows.push(row);
      columns[index]?.shares.push((counts[index] as number) / (labels[row] as number));
    }
  return columns.map(({ rows, shares }) => ({ rows: Uint32Array.from(rows), shares: Float64Array.from(shares) }));
}

function shift(errors: Float64Array, { rows, shares }: Column, change: number): void {
  for (let at = 0; at < rows.length; at++) (errors[rows[at] as number] as number) += change * (shares[at] as number);
}
