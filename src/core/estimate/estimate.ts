import { boundsOf } from "./bounds";
import familiar from "./familiar.json";
import { byFamily, type Family, familyOf } from "./family";
import { countFeatures, FEATURE_COUNT, tokensOf } from "./features";
import { noRange, type Range, roundOutward } from "./range";
import weightsByFamily from "./weights.json";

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
  countFeatures(text, counts.fill(0));
  return tokensOf(counts, weightsOf(family));
}

/** Not yet rounded, so that several can be added up. */
export function estimateBounds(text: string, family: Family): Range {
  countFeatures(text, counts.fill(0));
  return boundsOfCounted(text, family);
}

const boundsOfCounted = ({ length }: string, family: Family): Range =>
  length ? boundsOf({ counts, length }, weightsOf(family), familiar) : noRange();

/** For a text that will be gone by the time its model is known. */
export function estimateForEveryFamily(text: string): Record<Family, Range> {
  countFeatures(text, counts.fill(0));
  return byFamily((family) => boundsOfCounted(text, family));
}

export const estimateText = (text: string, model?: string): Range =>
  roundOutward(estimateBounds(text, familyOf(model)));
