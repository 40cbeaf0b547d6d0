import { sum } from "../../src/core/collections";
import type { Familiar } from "../../src/core/estimate/bounds";
import { ALPHABETS, LETTER_PAIRS } from "../../src/core/estimate/features";
import type { Sample } from "./samples";

/** With fewer in any one document, an alphabet's weight is mostly a guess. */
const FEWEST_LETTERS = 100;
const FEWEST_PAIRS = 200;
/** The share that a pair is given if it was never seen. */
const FLOOR = 1 / 60_000;

const pairsIn = ({ counts }: Sample): number => sum(counts.subarray(0, LETTER_PAIRS), (count) => count);

/** How many bits of surprise each letter pair is, with every text counting alike. */
function surprises(samples: Sample[]): number[] {
  const texts = samples
    .map((sample) => ({ counts: sample.counts, pairs: pairsIn(sample) }))
    .filter(({ pairs }) => pairs >= FEWEST_PAIRS);
  return Array.from({ length: LETTER_PAIRS }, (_, index) => {
    const share = sum(texts, ({ counts, pairs }) => (counts[index] as number) / pairs) / texts.length;
    return -Math.log2(share + FLOOR);
  });
}

/** A pair is odd if it is rare in English and code, and more so if other languages use it more. */
export function familiarWith(samples: Sample[]): Familiar {
  const prose = samples.filter(({ corpus }) => corpus === "prose");
  const isForeign = ({ corpus, source }: Sample): boolean => corpus === "prose" && source !== "English";
  const abroad = surprises(samples.filter(isForeign));
  const atHome = surprises(samples.filter((sample) => !isForeign(sample)));
  const fitted = ALPHABETS.filter(({ index }) =>
    prose.some(({ counts }) => (counts[index] as number) >= FEWEST_LETTERS),
  );
  return {
    alphabets: fitted.map(({ name }) => name),
    oddness: atHome.map((bits, index) => Math.round(10 * (bits + (bits - (abroad[index] as number))))),
  };
}
