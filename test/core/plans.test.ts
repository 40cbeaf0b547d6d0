import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planInMarkdown } from "../../src/core/plan/markdown";
import { planWaves } from "../../src/core/plan/waves";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const tasksInMarkdown = (markdown) => planInMarkdown(markdown).tasks;
const wavesOf = (markdown, size = 5) =>
  planWaves(tasksInMarkdown(markdown), size).map((wave) => wave.map(({ number }) => number));

describe("reading a plan", () => {
  test.each([
    [
      "task sections, whose sub-steps and code are not tasks",
      "# Plan\n### Task 1: Tax\n**Files:**\n- Modify: `src/tax.ts:10-20`\n\n- [ ] Step 1: test\n```md\n### Task 9: Not one\n```\n### Task 2: Cart\nFiles: src/cart.ts\n\nDepends on Task 1, like src/other.ts.",
      [
        { title: "Tax", files: ["src/tax.ts"] },
        { title: "Cart", files: ["src/cart.ts", "src/other.ts"], after: [1] },
      ],
    ],
    [
      "a checklist with ids, and its order stated apart",
      "## Phase 1\n- [x] T001 Set up\n- [ ] T002 [P] [US1] Model in src/a.py\n- [ ] T003 Route in src/b.py\n## Dependencies\n- T002 blocks T003\n## Validation Checklist\n- [ ] All tests pass",
      [{ done: true }, { title: "Model in src/a.py", files: ["src/a.py"] }, { after: [2] }],
    ],
    [
      "a numbered list among other lists",
      "## Goals\n1. Be fast\n2. Be right\n3. Be kind\n## Steps\n1. Write db/schema.sql\n   1. A sub-step\n2. Load it, after step 1\n## Risks\n1. None",
      [{ files: ["db/schema.sql"] }, { after: [1] }],
    ],
    [
      "dotted numbers",
      "## 1. API\n- [x] 1.1 Add a.ts\n- [ ] 1.2 Add b.ts\n## 2. UI\n- [ ] 2.1 Add c.ts (blocked by 1.2)",
      [{ done: true }, {}, { after: [2] }],
    ],
    [
      "phases that are marked done",
      "## Phase 1: Base ✅\ntext\n## Phase 2: Rest\nIt depends on 3 services and Node.js.",
      [{ done: true }, { after: [], files: [] }],
    ],
    [
      "no-break spaces and colour codes",
      "- [ ]\u00a0a.ts\n- [ ] \u001b[32mb.ts, after\u00a0task 1\u001b[0m",
      [{ files: ["a.ts"] }, { files: ["b.ts"], after: [1] }],
    ],
    ["front matter and CRLF", "---\r\ntitle: x\r\n---\r\n- [ ] Fix src\\a.ts\r\n", [{ files: ["src/a.ts"], line: 4 }]],
  ])("%s", (_, markdown, tasks) => {
    expect(tasksInMarkdown(markdown)).toMatchObject(tasks);
  });

  test("2,000 tasks are read, and one more is refused", () => {
    const plan = (count) =>
      Array.from({ length: count }, (_, index) => `### Task ${index + 1}: Part\n- src/f${index}.ts\n`).join("\n");
    expect(wavesOf(plan(2000))).toHaveLength(400);
    expect(() => tasksInMarkdown(plan(2001))).toThrow("limit of 2,000");
  });

  test("the plan that a session wrote is found, and followed as it is ticked", async () => {
    const home = new Home();
    const plan = "- [ ] Fix a.ts\n- [ ] Fix b.ts\n";
    new ClaudeLog(home).prompt("Plan it").create("PLAN.md", plan).reply("Done.").save();
    expect((await home.look()).capacity).toMatchObject({ origin: "plan", tasks: 2 });
    home.write("shop/PLAN.md", plan.replace("[ ]", "[x]"));
    expect((await home.look()).capacity).toMatchObject({ tasks: 1, finished: 1 });
  });
});

test("progress through an unticked plan never goes back, so the verdict cannot flap", async () => {
  const home = new Home();
  const log = new ClaudeLog(home)
    .prompt("Plan it")
    .call("ExitPlanMode", { plan: "1. Do it\n".repeat(6) })
    .result("Approved.")
    .edit("a.ts");
  const left = [];
  for (const next of [
    () => log.reply("Next.", { stop: null }),
    () => log.edit("b.ts"),
    () => log.reply("Done."),
    () => log.prompt("More").edit("c.ts"),
  ]) {
    next().save();
    left.push((await home.look()).capacity?.tasks ?? 0);
  }
  expect(left).toEqual([6, 6, 0, 0]);
});

describe("waves", () => {
  test.each([
    ["- [ ] a.ts\n- [x] b.ts\n- [ ] c.ts\n- [ ] a.ts again", [[1, 3], [4]]],
    ["- [ ] Move src/api/\n- [ ] Edit src/api/user.ts\n- [ ] Edit user.ts", [[1], [2], [3]]],
    ["- [ ] a.ts\n- [ ] Think it over\n- [ ] b.ts", [[1], [2], [3]]],
  ])("case %#", (markdown, waves) => {
    expect(wavesOf(markdown)).toEqual(waves);
  });

  test.each([
    ["1. a.ts, after task 2\n2. b.ts, after task 1", "Tasks 1 and 2 wait for each other"],
    ["## U0. a.ts, needs U1\n## U1. b.ts, needs U0", "U0 and U1 wait for each other"],
  ])("an impossible order names its tasks, %#", (markdown, message) => {
    expect(() => wavesOf(markdown)).toThrow(message);
  });

  test("hold each unfinished task once, share no file, keep every order and stay within the size", async () => {
    const task = fc.record({
      done: fc.boolean(),
      files: fc.subarray(["a.ts", "b.ts", "c.ts", "lib/", "lib/d.ts", "lib/e.ts"], { maxLength: 2 }),
      after: fc.array(fc.nat(), { maxLength: 2 }),
    });
    const overlap = (a, b) =>
      a.files.some((one) => b.files.some((other) => one.startsWith(other) || other.startsWith(one)));
    const property = fc.property(
      fc.array(task, { maxLength: 25, size: "max" }),
      fc.integer({ min: 1, max: 5 }),
      (drafts, size) => {
        const tasks = drafts.map((draft, index) => ({
          ...draft,
          title: "Task",
          number: index + 1,
          after: index ? draft.after.map((n) => 1 + (n % index)) : [],
        }));
        const waves = planWaves(tasks, size);
        const open = tasks.filter(({ done }) => !done);
        const place = (each) => waves.findIndex((wave) => wave.includes(each));
        expect(waves.flat().sort((a, b) => a.number - b.number)).toEqual(open);
        expect(waves.filter((wave) => wave.length > size)).toEqual([]);
        for (const [index, later] of open.entries()) {
          const before = open
            .slice(0, index)
            .filter(
              (earlier) =>
                overlap(earlier, later) ||
                later.after.includes(earlier.number) ||
                !earlier.files.length ||
                !later.files.length,
            );
          expect(before.filter((earlier) => place(earlier) >= place(later))).toEqual([]);
        }
      },
    );
    await fc.assert(property, { numRuns: 400 });
  });
});

test("the forecast follows the session's own pace", async () => {
  const promptsLeft = async (growth) => {
    const home = new Home();
    const log = new ClaudeLog(home);
    for (let turn = 12; turn >= 0; turn--) log.turn(`Task ${turn}`, 140_000 - turn * growth);
    log.save();
    return (await home.look()).forecast.promptsLeft;
  };
  const [slow, fast] = [await promptsLeft(1000), await promptsLeft(10_000)];
  expect(fast.low <= 6 && fast.high >= 6).toBe(true);
  expect(slow.mid).toBeGreaterThan(2 * fast.mid);
});
