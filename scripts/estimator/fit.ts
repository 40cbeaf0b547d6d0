// Fits the estimator's weights, then judges the method on sources that were left out of the fit.
import { writeFileSync } from "node:fs";
import { groupBy, unique } from "../../src/core/collections";
import { boundsOf, type Familiar } from "../../src/core/estimate/bounds";
import { WEIGHT_UNIT } from "../../src/core/estimate/features";
import { roundOutward } from "../../src/core/estimate/range";
import { quantile } from "../statistics";
import { cachedSamples } from "./cache";
import { familiarWith } from "./familiar";
import { fitWeights } from "./regression";
import type { FittedFamily, Sample } from "./samples";

const FAMILIES: FittedFamily[] = ["claude", "claude-4.7", "gpt"];
const SHORTEST_JUDGED_TEXT = 200;
/** Programming languages are left out several at a time, which saves most of the fits. */
const FOLDS_OF_CODE = 3;

interface Fit {
  weights: Map<FittedFamily, Int32Array>;
  familiar: Familiar;
}

interface Trial {
  sample: Sample;
  error: number;
  inside: boolean;
  width: number;
}

function fit(samples: Sample[], start: number[], families: FittedFamily[]): Fit {
  const stored = (family: FittedFamily): Int32Array =>
    Int32Array.from(fitWeights(samples, family, start), (weight) => Math.round(weight * WEIGHT_UNIT));
  return { weights: new Map(families.map((family) => [family, stored(family)])), familiar: familiarWith(samples) };
}

const judgedFamily = ({ truth }: Sample): FittedFamily => truth?.family as FittedFamily;

function trial(sample: Sample, { weights, familiar }: Fit): Trial {
  const tokens = sample.truth?.tokens as number;
  const { low, mid, high } = roundOutward(boundsOf(sample, weights.get(judgedFamily(sample)) as Int32Array, familiar));
  return {
    sample,
    error: 100 * Math.abs(mid / tokens - 1),
    inside: low <= tokens && tokens <= high,
    width: high / low,
  };
}

function score(trials: Trial[]): object {
  const errors = trials.map(({ error }) => error);
  const widths = trials.map(({ width }) => width);
  const rounded = (value: number): number => Number(value.toFixed(1));
  return {
    texts: trials.length,
    "median %": rounded(quantile(errors, 0.5)),
    "p90 %": rounded(quantile(errors, 0.9)),
    "worst %": rounded(quantile(errors, 1)),
    "in range %": rounded((100 * trials.filter(({ inside }) => inside).length) / trials.length),
    "median high/low": rounded(quantile(widths, 0.5)),
  };
}

function foldsOf(judged: Sample[]): Sample[][] {
  const languages = unique(judged.filter(({ corpus }) => corpus === "code").map(({ source }) => source));
  const foldOf = ({ corpus, source }: Sample): string =>
    corpus === "code" ? `code ${languages.indexOf(source) % FOLDS_OF_CODE}` : source;
  return [...groupBy(judged, foldOf).values()];
}

async function main(fieldFolder: string | undefined): Promise<void> {
  if (!fieldFolder) throw new Error("This needs a folder of real sessions. Name it, or set LEEWAY_FIELD.");
  const { whole, pieces } = await cachedSamples(fieldFolder);
  const start = fitWeights(pieces, "gpt");
  const shipped = fit(whole, start, FAMILIES);
  const weights = Object.fromEntries([...shipped.weights].map(([family, each]) => [family, [...each]]));
  writeFileSync("src/core/estimate/weights.json", `${JSON.stringify(weights)}\n`);
  writeFileSync("src/core/estimate/familiar.json", `${JSON.stringify(shipped.familiar)}\n`);

  const judged = whole.filter(({ truth }) => (truth?.tokens ?? 0) >= SHORTEST_JUDGED_TEXT);
  const heldOut = foldsOf(judged).flatMap((left) => {
    const sources = new Set(left.map(({ source }) => source));
    const isKept = ({ source }: Sample): boolean => !sources.has(source);
    const ownStart = pieces.every(isKept) ? start : fitWeights(pieces.filter(isKept), "gpt");
    const without = fit(whole.filter(isKept), ownStart, unique(left.map(judgedFamily)));
    return left.map((sample) => trial(sample, without));
  });
  const inFit = judged.map((sample) => trial(sample, shipped));
  const inField = heldOut.filter(({ sample }) => sample.corpus === "field");

  const groups = [
    ...groupBy(heldOut, ({ sample }) => `left out: ${sample.corpus}`),
    ...groupBy(heldOut, ({ sample }) => `left out: ${sample.corpus}, ${judgedFamily(sample)}`),
    ...groupBy(inField, ({ sample }) => `left out: ${sample.source}, ${judgedFamily(sample)}`),
    ...groupBy(inFit, ({ sample }) => `in the fit: ${sample.corpus}`),
  ];
  console.table(Object.fromEntries(groups.map(([name, trials]) => [name, score(trials)])));
  for (const { sample, error, inside } of heldOut)
    if (sample.corpus === "prose" && !inside)
      console.log(`${sample.source} (${judgedFamily(sample)}), left out: ${error.toFixed(0)}% off, outside the range`);
}

void main(process.argv[2] ?? process.env.LEEWAY_FIELD);
