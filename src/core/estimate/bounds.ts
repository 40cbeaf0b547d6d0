// How far off an estimate may be. The weights fit English, code and a few languages; other text gets a wider range.
import { ALPHABETS, LETTER_PAIRS, tokensOf, WEIGHT_UNIT } from "./features";
import { MARGIN, type Range } from "./range";

/** What the fit has seen. */
export interface Familiar {
  alphabets: string[];
  /** For each pair of letters, how much it speaks against English and code, in tenths of a bit. */
  oddness: number[];
}

export interface Counted {
  counts: Uint32Array;
  length: number;
}

/** The margins for a language that the fit has not seen. A tokenizer has seldom seen much of it either. */
const FOREIGN_MARGIN = { below: 0.4, above: 1 };
/** The mean oddness that nine in ten tool results stay under, and that of a plainly foreign text. */
const ODDNESS = { usual: 75, foreign: 87 };
const PAIRS_PER_CHARACTER_OF_PROSE = 0.55;
/** With this share of letters that no fitted language uses, a text is in none of them. */
const TELLING_SHARE = 0.02;
/** The fit has only a language or two for each of these, and others use the very same letters. */
const SHARED = { alphabets: ["cyrillic", "hebrew", "arabic", "devanagari"], foreignness: 0.4 };
/** A letter of an unfitted alphabet costs at least this share of its guess, and at most a token for each byte. */
const LEAST_OF_A_GUESS = 0.5;

const clamp = (share: number): number => Math.min(1, Math.max(0, share));

/** From 0 for English and code to 1 for prose whose letter pairs are unlike them. */
function foreignnessOfPairs({ counts, length }: Counted, oddness: number[]): number {
  let pairs = 0;
  let total = 0;
  for (let index = 0; index < LETTER_PAIRS; index++) {
    const count = counts[index] as number;
    if (!count) continue;
    pairs += count;
    total += count * (oddness[index] as number);
  }
  if (!pairs) return 0;
  const odd = clamp((total / pairs - ODDNESS.usual) / (ODDNESS.foreign - ODDNESS.usual));
  return odd * clamp(pairs / length / PAIRS_PER_CHARACTER_OF_PROSE);
}

export function boundsOf(text: Counted, weights: Int32Array, familiar: Familiar): Range {
  const mid = tokensOf(text.counts, weights);
  const unfitted = { letters: 0, tokens: 0, bytes: 0 };
  let sharedTokens = 0;
  for (const { name, index, bytes } of ALPHABETS) {
    const letters = text.counts[index] as number;
    if (!letters) continue;
    const tokens = (letters * (weights[index] as number)) / WEIGHT_UNIT;
    if (!familiar.alphabets.includes(name)) {
      unfitted.letters += letters;
      unfitted.tokens += tokens;
      unfitted.bytes += letters * bytes;
    } else if (SHARED.alphabets.includes(name)) sharedTokens += tokens;
  }
  const foreignness = Math.max(
    foreignnessOfPairs(text, familiar.oddness),
    clamp(unfitted.letters / text.length / TELLING_SHARE),
    SHARED.foreignness * clamp(sharedTokens / mid),
  );
  const margin = (foreign: number): number => MARGIN + foreignness * (foreign - MARGIN);
  const rest = Math.max(0, mid - unfitted.tokens);
  return {
    low: Math.min(mid, rest * (1 - margin(FOREIGN_MARGIN.below)) + unfitted.tokens * LEAST_OF_A_GUESS),
    mid,
    high: Math.max(mid, rest * (1 + margin(FOREIGN_MARGIN.above)) + unfitted.bytes),
  };
}
