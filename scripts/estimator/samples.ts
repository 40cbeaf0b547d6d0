import { readFileSync } from "node:fs";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { type Family, familyOf } from "../../src/core/estimate/family";
import { countFeatures, FEATURE_COUNT } from "../../src/core/estimate/features";
import { sharedPath } from "../shared-data";

export type FittedFamily = Exclude<Family, "unknown">;
export const FAMILIES: FittedFamily[] = ["claude", "claude-4.7", "gpt"];

export interface Sample {
  /** A repository or a language: what is left out of a fit as a whole. */
  source: string;
  corpus: "transcripts" | "prose" | "code";
  text: string;
  counts: Uint32Array;
  /** What the weights are fitted to. */
  labels: Partial<Record<FittedFamily, number>>;
  /** The provider's own count, which is what they are judged by. */
  truth?: { family: FittedFamily; tokens: number };
}

interface Row {
  model: string;
  text: string;
  tokens: number | null;
  repo: string;
  name: string;
  reference: { claudeTo46: number; claudeFrom47: number; o200k: number };
}

const PROSE_LANGUAGES = 20;

function rows(name: string): Row[] {
  const lines = readFileSync(sharedPath("data/token-counts", name), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

function sample(source: string, corpus: Sample["corpus"], text: string, labels: Sample["labels"], row?: Row): Sample {
  const counts = new Uint32Array(FEATURE_COUNT);
  countFeatures(text, counts);
  const truth = row?.tokens ? { family: familyOf(row.model) as FittedFamily, tokens: row.tokens } : undefined;
  return { source, corpus, text, counts, labels, truth };
}

export function loadSamples(): Sample[] {
  const transcripts = rows("transcripts.jsonl").map((row) => {
    const { claudeTo46, claudeFrom47, o200k } = row.reference;
    return sample(
      row.repo,
      "transcripts",
      row.text,
      { claude: claudeTo46, "claude-4.7": claudeFrom47, gpt: o200k },
      row,
    );
  });
  const languages = rows("languages.jsonl");
  const names = [...new Set(languages.map((row) => row.name))];
  const corpusOf = (row: Row): Sample["corpus"] => (names.indexOf(row.name) < PROSE_LANGUAGES ? "prose" : "code");
  const recorded = languages.map((row) =>
    sample(row.name, corpusOf(row), row.text, { [familyOf(row.model)]: row.tokens }, row),
  );
  const counted = languages
    .filter((row) => familyOf(row.model) === "claude")
    .map((row) => {
      const tokens = countTokens(row.text);
      return sample(row.name, corpusOf(row), row.text, { gpt: tokens }, { ...row, model: "gpt", tokens });
    });
  return [...transcripts, ...recorded, ...counted];
}

const PIECE = /[\s\S]{150}[^\n]{0,200}\n?/g;
const LONGEST_CUT_TEXT = 9000;

/**
 * The texts in pieces of a few lines, counted by o200k. Whole texts are too few to tell a rare letter pair from one
 * repository's vocabulary; thousands of pieces can, and what they teach carries over to the other tokenizers.
 */
export function piecesOf(samples: Sample[]): Sample[] {
  return samples
    .filter(({ labels, corpus }) => labels.gpt && corpus !== "prose")
    .flatMap(({ source, text }) =>
      (text.slice(0, LONGEST_CUT_TEXT).match(PIECE) ?? []).map((piece) =>
        sample(source, "transcripts", piece, { gpt: countTokens(piece, { disallowedSpecial: new Set() }) }),
      ),
    );
}
