// Models that the catalog does not have yet, as of 2027-01-04. Take a row out once the catalog has it.
// The figures are those of pi 1.12.0's model list. Claude Code 2.1.358 reports the same for the Claude models.

import type { ModelPrice } from "@pydantic/genai-prices";

const claude = (input: number, cacheRead: number, output: number): ModelPrice => ({
  input_mtok: input,
  cache_read_mtok: cacheRead,
  cache_write_mtok: input * 1.25,
  cache_write_1h_mtok: input * 2,
  output_mtok: output,
  web_searches_kcount: 10,
});

const LONG_GPT_PROMPT = 272_000;

const rising = (base: number, factor: number): ModelPrice[string] => ({
  base,
  tiers: [{ start: LONG_GPT_PROMPT, price: base * factor }],
});

const gpt = (input: number, cacheRead: number, output: number): ModelPrice => ({
  input_mtok: rising(input, 2),
  cache_read_mtok: rising(cacheRead, 2),
  cache_write_mtok: rising(input * 1.25, 2),
  output_mtok: rising(output, 1.5),
});

const gemini = (input: number, cacheRead: number, output: number): ModelPrice => ({
  input_mtok: input,
  cache_read_mtok: cacheRead,
  output_mtok: output,
});

export const NEWER_MODELS = new Map<string, ModelPrice>([
  ["claude-fable-5-2", claude(8, 0.2, 40)],
  ["claude-opus-5-6", claude(4, 0.2, 20)],
  ["claude-sonnet-5-6", claude(2, 0.1, 10)],
  ["gemini-4-carbon", gemini(4, 0.2, 20)],
  ["gemini-4-hydrogen", gemini(1.5, 0.075, 7.5)],
  ["gemini-4-neon", gemini(3, 0.15, 15)],
  ["gpt-6-cyber", gpt(20, 2, 100)],
  ["gpt-6.1-terra", gpt(1, 0.05, 5)],
  ["gpt-6.2-astra", gpt(8, 0.4, 40)],
  ["gpt-6.2-sol", gpt(2, 0.1, 10)],
  ["gpt-6.3-astra", gpt(8, 0.4, 40)],
]);
