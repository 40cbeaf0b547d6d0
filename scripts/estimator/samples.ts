import { readFileSync } from "node:fs";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { groupBy } from "../../src/core/collections";
import { type Family, familyOf } from "../../src/core/estimate/family";
import { countFeatures, FEATURE_COUNT } from "../../src/core/estimate/features";
import { sharedPath } from "../shared-data";
import { type FieldStep, fieldSteps } from "./field-steps";

export type FittedFamily = Exclude<Family, "unknown">;

export interface Sample {
  /** A repository or a language: what is left out of a fit as a whole. */
  source: string;
  corpus: "transcripts" | "field" | "prose" | "code";
  length: number;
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

const countO200k = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });

function rows(name: string): Row[] {
  const lines = readFileSync(sharedPath("data/token-counts", name), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

type Text = Sample & { text: string };

function sample(source: string, corpus: Sample["corpus"], text: string, labels: Sample["labels"], row?: Row): Text {
  const counts = new Uint32Array(FEATURE_COUNT);
  countFeatures(text, counts);
  const truth = row?.tokens ? { family: familyOf(row.model) as FittedFamily, tokens: row.tokens } : undefined;
  return { source, corpus, text, length: text.length, counts, labels, truth };
}

function referenceTexts(): Text[] {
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
const cut = (text: string): string[] => text.slice(0, LONGEST_CUT_TEXT).match(PIECE) ?? [];

const piece = (source: string, text: string): Text => sample(source, "transcripts", text, { gpt: countO200k(text) });

/** With the older models Claude Code added some 70 unlogged tokens to many results. Short ones are judged, not fitted. */
const FIELD = { shortestText: 400, shortestBesideUnlogged: 8000, piecesOfEach: 2500 };

function fieldText({ repository, family, text, tokens }: FieldStep): Text {
  const truth = { family: family as FittedFamily, tokens };
  const isSwamped = family === "claude" && text.length < FIELD.shortestBesideUnlogged;
  return { ...sample(repository, "field", text, isSwamped ? {} : { [family]: tokens }), truth };
}

/** At most `most`, evenly spread. */
const thinned = <T>(items: T[], most: number): T[] =>
  items.filter((_, index) => index % Math.ceil(items.length / most) === 0);

/** What the fit needs, without any text. */
export interface Samples {
  whole: Sample[];
  pieces: Sample[];
}

export async function loadSamples(fieldFolder: string): Promise<Samples> {
  const reference = referenceTexts();
  const steps = (await fieldSteps(fieldFolder)).filter(
    ({ family, text }) => family !== "unknown" && text.length >= FIELD.shortestText,
  );
  const fieldPieces = [...groupBy(steps, ({ repository }) => repository)].flatMap(([repository, own]) =>
    thinned(
      own.flatMap(({ text }) => cut(text)),
      FIELD.piecesOfEach,
    ).map((text) => piece(repository, text)),
  );
  const referencePieces = reference
    .filter(({ labels, corpus }) => labels.gpt && corpus !== "prose")
    .flatMap(({ source, text }) => cut(text).map((part) => piece(source, part)));
  const withoutText = ({ text: _, ...rest }: Text): Sample => rest;
  return {
    whole: [...reference, ...steps.map(fieldText)].map(withoutText),
    pieces: [...referencePieces, ...fieldPieces].map(withoutText),
  };
}
