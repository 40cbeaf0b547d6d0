import { expect, test } from "vitest";
import { planInMarkdown } from "../../src/core/plan/markdown";
import { planWaves } from "../../src/core/plan/waves";

const wavesOf = (markdown, size = 5) =>
  planWaves(planInMarkdown(markdown).tasks, size).map((wave) => wave.map(({ number }) => number));

test("a table's lettered tasks keep their labels and their order", () => {
  const plan =
    "| ID | Task | Depends on |\n|-|-|-|\n| A | a.ts | - |\n| B | b.ts | A |\n| C | c.ts | - |\n| D | d.ts | all |";
  expect(planInMarkdown(plan).tasks.map(({ label }) => label)).toEqual(["A", "B", "C", "D"]);
  expect(wavesOf(plan)).toEqual([[1, 3], [2], [4]]);
});

test.each([
  ["Create `src/AgentLogos.tsx`", '```ts\nimport { logos } from "./AgentLogos";\n```'],
  ["Add `normalizeEngine()` to a.ts", "Call `normalizeEngine` there."],
  ["Add the `base_commit` field in a.go", "Set base_commit on save."],
])("a task follows the one that makes what it uses: %s", (making, using) => {
  expect(wavesOf(`### Step 1: ${making}\n### Step 2: b.ts\n### Step 3: c.ts\n${using}`)).toEqual([[1, 2], [3]]);
});

test("what follows the last task is not its text, and a stated order outweighs a shared name", () => {
  expect(wavesOf("### Step 1: Add `taxRate` in a.ts\n### Step 2: b.ts\n## Notes\ntaxRate")).toEqual([[1, 2]]);
  expect(wavesOf("### Step 1: Add `taxRate` in a.ts\nNeeds step 2.\n### Step 2: b.ts\ntaxRate")).toEqual([[2], [1]]);
});

test.each([
  "1. a.ts\n2. b.ts. Uses the helper from the previous step.",
  "Do these strictly in order.\n\n1. a.ts\n2. b.ts",
  "1. a.ts\n2. b.ts. Must be last.",
  "1. a.ts\n2. Finally, deploy with b.sh",
  "## Part 1: a.ts (DO THIS FIRST)\n## Part 2: b.ts",
])("an order in plain words is kept: %j", (plan) => {
  expect(wavesOf(plan)).toEqual([[1], [2]]);
});

test("tasks keep the plan's order where that needs no more waves", () => {
  expect(wavesOf("1. a.ts\n2. b.ts\n3. c.ts, needs 2", 1)).toEqual([[1], [2], [3]]);
});
