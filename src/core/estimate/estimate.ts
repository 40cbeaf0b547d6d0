import { type Family, familyOf } from "./family";
import { countFeatures, FEATURE_COUNT } from "./features";
import { type Range, rangeAround } from "./range";
import weightsByFamily from "./weights.json";

/** Weights are stored as whole thousandths of a token. */
export const WEIGHT_UNIT = 1000;

const counts = new Uint32Array(FEATURE_COUNT);
const loaded: Partial<Record<Family, Int32Array>> = {};

function weightsOf(family: Family): Int32Array {
  // An unknown tokenizer is taken to lie between the two best-known ones.
  loaded[family] ??=
    family === "unknown"
      ? weightsOf("gpt").map((weight, index) => (weight + (weightsOf("claude")[index] as number)) / 2)
      : Int32Array.from(weightsByFamily[family]);
  return loaded[family];
}

export function estimateTokens(text: string, family: Family): number {
  if (!text) return 0;
  const weights = weightsOf(family);
  countFeatures(text, counts.fill(0));
  let total = 0;
  for (let index = 0; index < FEATURE_COUNT; index++) total += (counts[index] as number) * (weights[index] as number);
  return Math.max(1, Math.round(total / WEIGHT_UNIT));
}

export const estimateText = (text: string, model?: string): Range => rangeAround(estimateTokens(text, familyOf(model)));
