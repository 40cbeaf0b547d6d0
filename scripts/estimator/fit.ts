// Fits the estimator's weights, then judges the method on sources that were left out of the fit.
import { writeFileSync } from "node:fs";
import { groupBy } from "../../src/core/collections";
import { WEIGHT_UNIT } from "../../src/core/estimate/estimate";
import { rangeAround } from "../../src/core/estimate/range";
import { quantile } from "../statistics";
import { fitWeights, predict } from "./regression";
import { FAMILIES, type FittedFamily, loadSamples, piecesOf, type Sample } from "./samples";

const SHORTEST_JUDGED_TEXT = 200;
const samples = loadSamples();
const pieces = piecesOf(samples);
const firstFits = new Map<string, number[]>();

function fitWithout(source: string, family: FittedFamily): number[] {
  const isKept = (sample: Sample): boolean => sample.source !== source;
  const key = pieces.every(isKept) ? "" : source;
  if (!firstFits.has(key)) firstFits.set(key, fitWeights(pieces.filter(isKept), "gpt"));
  return fitWeights(samples.filter(isKept), family, firstFits.get(key));
}

const fitted = new Map(FAMILIES.map((family) => [family, fitWithout("", family)]));
const stored = [...fitted].map(([family, weights]) => [
  family,
  weights.map((weight) => Math.round(weight * WEIGHT_UNIT)),
]);
writeFileSync("src/core/estimate/weights.json", `${JSON.stringify(Object.fromEntries(stored))}\n`);

interface Trial {
  sample: Sample;
  error: number;
  inside: boolean;
}

function trial(sample: Sample, weights: number[]): Trial {
  const tokens = sample.truth?.tokens as number;
  const { low, mid, high } = rangeAround(predict(sample.counts, weights));
  return { sample, error: 100 * Math.abs(mid / tokens - 1), inside: low <= tokens && tokens <= high };
}

function score(trials: Trial[]): object {
  const errors = trials.map(({ error }) => error);
  const rounded = (value: number): number => Number(value.toFixed(1));
  return {
    texts: trials.length,
    "median %": rounded(quantile(errors, 0.5)),
    "p90 %": rounded(quantile(errors, 0.9)),
    "worst %": rounded(quantile(errors, 1)),
    "worst source": trials[errors.indexOf(Math.max(...errors))]?.sample.source,
    "in range %": rounded((100 * trials.filter(({ inside }) => inside).length) / trials.length),
  };
}

const judged = samples.filter(({ truth }) => (truth?.tokens ?? 0) >= SHORTEST_JUDGED_TEXT);
const heldOut = FAMILIES.flatMap((family) => {
  const bySource = groupBy(
    judged.filter(({ truth }) => truth?.family === family),
    ({ source }) => source,
  );
  return [...bySource].flatMap(([source, left]) => {
    const weights = fitWithout(source, family);
    return left.map((sample) => trial(sample, weights));
  });
});
const inFit = judged.map((sample) => trial(sample, fitted.get(sample.truth?.family ?? "gpt") as number[]));

const groups = [
  ...groupBy(heldOut, ({ sample }) => `left out: ${sample.corpus}`),
  ...groupBy(heldOut, ({ sample }) => `left out: ${sample.corpus}, ${sample.truth?.family}`),
  ...groupBy(inFit, ({ sample }) => `in the fit: ${sample.corpus}`),
];
console.table(Object.fromEntries(groups.map(([name, trials]) => [name, score(trials)])));
for (const { sample, error } of heldOut.filter(({ sample, error }) => sample.corpus === "prose" && error > 15)) {
  console.log(`${sample.source} (${sample.truth?.family}), left out: ${error.toFixed(0)}%`);
}
