import * as fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { estimateText } from "../../src/core/estimate/estimate";
import { familyOf } from "../../src/core/estimate/family";
import { rangeAround } from "../../src/core/estimate/range";
import { readText } from "../../src/engine/platform/files";
import { range } from "../../src/present/format";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

test.each(["LICENSE", "src/core/plan/waves.ts", "biome.json", "webview/styles/base.css"])(
  "the range for %s holds its true count",
  (path) => {
    const text = readText(path);
    const { low, high } = estimateText(text, "gpt-5");
    expect(countTokens(text)).toSatisfy((tokens) => tokens >= low && tokens <= high);
  },
);

test.each([
  ["claude-opus-4-20250514", "claude"],
  ["claude-3-5-sonnet-20241022", "claude"],
  ["claude-opus-4-7[1m]", "claude-4.7"],
  ["openai/gpt-5-codex", "gpt"],
  ["llama-4", "unknown"],
])("%s counts like %s", (model, family) => {
  expect(familyOf(model)).toBe(family);
});

test("bounds are rounded outward to two digits", () => {
  expect(range(rangeAround(1030))).toBe("≈0.77–1.3K");
});

test("any text has an ordered range, and more text never has fewer tokens", () =>
  fc.assert(
    fc.property(
      fc.string({ unit: "binary" }),
      fc.string(),
      fc.constantFrom("gpt-5", "opus", "other"),
      (text, more, model) => {
        const { low, mid, high } = estimateText(text, model);
        expect(low >= 0 && low <= mid && mid <= high).toBe(true);
        expect(estimateText(text + more, model).mid).toBeGreaterThanOrEqual(mid);
      },
    ),
  ));

test("a step's range holds in a language that the fit has not seen", async () => {
  const text = "ሰላም፣ እባክህ የጋሪውን ጠቅላላ ዋጋ አስተካክል። ግብሩ በትክክል አልተሰላም። ".repeat(60);
  const [home, words] = [new Home(), "Fix the cart. "];
  Object.assign(new ClaudeLog(home), { model: "gpt-5" })
    .turn(words + text)
    .save();
  const [{ tokens }] = (await home.look()).steps;
  const alone = estimateText(text, "gpt-5");
  expect(countTokens(words + text)).toSatisfy((count) => count >= tokens.low && count <= tokens.high);
  expect(tokens.high).toBeGreaterThan(0.9 * alone.high);
});
