import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planInMarkdown } from "../../src/core/plan/markdown";
import { taskName } from "../../src/core/plan/task";
import { planWaves } from "../../src/core/plan/waves";

const tasksIn = (markdown) => planInMarkdown(markdown).tasks;
const namesIn = (markdown) => tasksIn(markdown).map(taskName);
const wavesOf = (markdown) => planWaves(tasksIn(markdown), 5).map((wave) => wave.map(({ number }) => number));

describe("tasks are found by their form", () => {
  test.each([
    ["Task 0", "Task 1"],
    ["U1", "U2"],
    ["Step 1", "Step 2"],
    ["WP-1", "WP-2"],
    ["Slice A", "Slice B"],
    ["Work item 3", "Work item 4"],
    ["PR #1", "PR #2"],
    ["Phase II", "Phase III"],
    ["Task A.1", "Task A.2"],
    ["Aufgabe 1", "Aufgabe 2"],
    ["任务 1", "任务 2"],
    ["1.1", "1.2"],
  ])("under the running labels %s and %s", (first, second) => {
    for (const form of ["### %: @", "## %. @", "**%: @**", "- [ ] **%: @**", "- % — @"]) {
      const task = (label, title) => `${form.replace("%", label).replace("@", title)}\n\nSome words.\n\n`;
      const plan = `# Shop\n\n${task(first, "Tax")}${task(second, "Cart")}`;
      expect(namesIn(plan), plan).toEqual([`${first}. Tax`, `${second}. Cart`]);
    }
  });

  test.each([
    ["a number that is no label", "- [ ] Fix 404: pages\n- [ ] S3 upload", ["1. Fix 404: pages", "2. S3 upload"]],
    ["a letter for each area", "## Back\n### B1. A\n### B2. B\n## Front\n### F1. C", ["B1. A", "B2. B", "F1. C"]],
    ["a table", "| # | Task | Files |\n|--|--|--|\n| 0 | Tax | a.ts |\n| 1 | Cart | b.ts |", ["0. Tax", "1. Cart"]],
    ["a table with no edges", "Task | Owner\n--- | ---\nTax | me\nCart | you", ["1. Tax", "2. Cart"]],
    [
      "headings, and not their summary",
      "| Task | Size |\n|-|-|\n| T1 | S |\n| T2 | M |\n## T1: A\n## T2: B",
      ["T1. A", "T2. B"],
    ],
    [
      "boxes under groups",
      "## Phase 1: A\n- [ ] a\n- [ ] b\n## Phase 2: B\n- [ ] c\n## Cleanup\n- [ ] d",
      ["1. a", "2. b", "3. c", "4. d"],
    ],
    [
      "phases with criteria",
      "## Phase 1: A\n### Success criteria\n- [ ] a\n## Phase 2: B\nDone when:\n- [ ] b",
      ["Phase 1. A", "Phase 2. B"],
    ],
    ["a phase with no parts", "## Phase 1: A\n### 1.1 B\n### 1.2 C\n## Phase 2: D", ["1.1. B", "1.2. C", "Phase 2. D"]],
    [
      "numbers that start again",
      "## Phase 1\n1. a\n2. b\n## Phase 2\n1. c",
      ["Phase 1/1. a", "Phase 1/2. b", "Phase 2/1. c"],
    ],
    [
      "boxes that are steps",
      "## 1. Tax\nFiles: a.ts\n- [ ] a\n- [ ] b\n## 2. Cart\nFiles: b.ts\n- [ ] c",
      ["1. Tax", "2. Cart"],
    ],
    ["steps that are not indented", "- [ ] 1. Tax\n- [ ] 1.1 Rates\n- [ ] 2. Cart", ["1. Tax", "2. Cart"]],
    ["chapters", "## 1. Goals\n## 2. Risks\n## 3. Steps\n1. Tax\n2. Cart", ["1. Tax", "2. Cart"]],
    ["options", "## Option 1: A\n## Option 2: B\n## Steps\n1. Tax\n2. Cart", ["1. Tax", "2. Cart"]],
    [
      "groups with letters",
      "## A. Server\n### A1 — a\n### A2 — b\n## B. Page\n### B1 — c",
      ["A1. a", "A2. b", "B1. c"],
    ],
    [
      "a task outside its phase",
      "## Phase 1\n### Task 1: a\n## Phase 2\n### Task 2: b\n## Help\n### Task 3: c",
      ["Task 1. a", "Task 2. b", "Task 3. c"],
    ],
    [
      "phases that come again with their results",
      "## Phase 1: A\n### 1.1 a\n### 1.2 b\n## Phase 1 results\n### Stage 1.1 output\n## Phase 2: B\n# Log\n## Phase 2: B",
      ["1.1. a", "1.2. b", "Phase 2. B"],
    ],
    [
      "a phase that goes on under a second heading",
      "## Phase 1: API\n### 1.1 a\n## Phase 1: Page\n### 1.2 b\n## Phase 2: C",
      ["1.1. a", "1.2. b", "Phase 2. C"],
    ],
    [
      "boxes that sum up a range of tasks",
      "- [ ] T1 a\n- [ ] T2 b\n## Tracking\n- [ ] T1-T2 complete",
      ["T1. a", "T2. b"],
    ],
    [
      "a remark on two tasks",
      "- T-1, T-2: researched\n- T-3 & T-4: ready\n## Phase 1: A\n## Phase 2: B",
      ["Phase 1. A", "Phase 2. B"],
    ],
    [
      "groups with a word of their own",
      "## P0 — Crashes\n| # | Fix |\n|--|--|\n| P0.1 | a |\n| P0.2 | b |\n## P1 — Polish\n- P1.1 — c\n- P1.2 — d",
      ["P0.1. a", "P0.2. b", "P1.1. c", "P1.2. d"],
    ],
    [
      "lettered items of a batch",
      "## Batch 1: A\n- **1a (§3)** — a\n- **1b** — b\n## Batch 2: B",
      ["1a. (§3) — a", "1b. b", "Batch 2. B"],
    ],
    [
      "numbered boxes under a heading with no label",
      "## Phase 1: A\n- [ ] 1. a\n## Phase 2: B\n- [ ] 2. b\n## Throughout\n- [ ] 3. c",
      ["1. a", "2. b", "3. c"],
    ],
    [
      "numbered sections that end in notes",
      "## 1. Tax\n## 2. Cart\n## 3. Files to touch\n## 4. Out of scope for now",
      ["1. Tax", "2. Cart"],
    ],
    [
      "a design whose last chapter lists the work",
      "## 1. Voice\n## 2. Texts\n### B1. Lead\n### B2. Worker\n## 3. Deferred\n## 4. Execution\n1. a\n2. b",
      ["1. a", "2. b"],
    ],
    [
      "rows that a second table reports on",
      "## Phase 1: A\n| # | Work |\n|-|-|\n| 1.1 | a |\n### Results\n| # | Work |\n|-|-|\n| 1.1 | went well |\n## Phase 2: B",
      ["1.1. a", "Phase 2. B"],
    ],
    [
      "phases that are talked of again",
      "## Phase 1: a\n## Phase 2: b\n## Examples\n### Phase 1",
      ["Phase 1. a", "Phase 2. b"],
    ],
    ["a box with a sign of its own", "- [x] a\n- [⏭️] b\n- [ ] c", ["1. a", "2. b", "3. c"]],
    ["a heading for each file", "## Changes\n### `a.ts`\n- x\n- y\n### `b.ts`\n- z", ["1. a.ts", "2. b.ts"]],
  ])("among %s", (_, markdown, names) => expect(namesIn(markdown)).toEqual(names));

  test("with the details that follow a bold box", () => {
    const plan =
      "- [ ] **Unit 1: Tax**\n\nFiles:\n- a.ts\n\n- [ ] **Unit 2: Cart**\n\nDependencies: Unit 1\n\nSee b.ts";
    expect(tasksIn(plan)).toMatchObject([{ files: ["a.ts"] }, { files: ["b.ts"], after: [1] }]);
  });

  test("in a table, with its status, files and dependencies", () => {
    const plan = `| ID | Task | Files | Depends on | Status |\n|---|---|---|---|---|
| W1 | Tax | a.ts | — | ✅ |\n| W2 | Cart | b.ts | W1 | not done |\n| W3 | Mail | c.ts | 1, 2 | Done |`;
    expect(tasksIn(plan)).toMatchObject([
      { done: true, files: ["a.ts"], after: [] },
      { done: false, after: [1] },
      { done: true, after: [1, 2] },
    ]);
  });
});

describe("nothing is dropped in silence", () => {
  const TOPICS = [
    "Background jobs",
    "Notes: the page",
    "Email verification",
    "Update dependencies",
    "Risk scores",
    "Summary view",
    "Context menu",
  ];

  test.each(TOPICS)("under the heading %s", (topic) => {
    expect(tasksIn(`# Plan\n## ${topic}\n- [ ] a\n## API\n- [ ] b`)).toHaveLength(2);
    expect(tasksIn(`# Plan\n## ${topic}\n1. a\n## API\n1. b`)).toHaveLength(2);
    expect(tasksIn(`# Plan\n## 1. ${topic}\n## 2. API`)).toHaveLength(2);
    expect(tasksIn(`# Plan\n## ${topic}\n### Step 1: a\n## API\n### Step 2: b`)).toHaveLength(2);
  });

  test.each(["Notes", "Verification", "Dependencies", "Background"])("where the tasks go on under %s", (topic) => {
    for (const [first, second] of [
      ["- [ ] a", "- [ ] b"],
      ["1. a", "2. b"],
      ["### Step 1: a", "### Step 2: b"],
    ])
      expect(tasksIn(`# Plan\n## API\n${first}\n## ${topic}\n${second}`), second).toHaveLength(2);
  });

  test("what is left out is named, with the reason", () => {
    const plan = "# Plan\n## Task 1: a\n- [ ] x\n## Acceptance criteria\n- [ ] y\n- [ ] z\n## Extras\n1. w";
    expect(planInMarkdown(plan).leftOut).toEqual([
      { heading: "Acceptance criteria", line: 5, items: 2, reason: "criteria" },
      { heading: "Extras", line: 8, items: 1, reason: "other-form" },
    ]);
  });

  test("each box under any headings is a task or is reported", async () => {
    const heading = fc.constantFrom(...TOPICS, "Notes", "Out of scope", "Success criteria", "Tasks", "Testing");
    const sections = fc.array(fc.tuple(heading, fc.constantFrom("##", "###"), fc.nat(3)), {
      maxLength: 30,
      size: "max",
    });
    const property = fc.property(sections, (drawn) => {
      const markdown = drawn
        .map(([title, marks, boxes]) => `${marks} ${title}\n${"- [ ] Do it\n".repeat(boxes)}`)
        .join("");
      const { tasks, leftOut } = planInMarkdown(markdown);
      const found = tasks.filter(({ title }) => title === "Do it").length;
      fc.pre(found === tasks.length);
      const reported = leftOut.reduce((all, { items }) => all + items, 0);
      expect(found + reported).toBeGreaterThanOrEqual(markdown.split("[ ]").length - 1);
    });
    await fc.assert(property, { numRuns: 200 });
  });
});

describe("a task is finished", () => {
  const isDone = (text) => tasksIn(`### Task 1: ${text}\n### Task 2: Cart`)[0].done;

  test.each([
    "Tax ✅",
    "✅ Tax",
    "Tax (done)",
    "Tax [COMPLETE]",
    "Tax — Done",
    "Tax (completed 2026-03-01)",
    "~~Tax~~",
    "Tax\n**Status:** Complete",
    "Tax\n- Status: ✅ merged",
    "Tax\n- [x] a\n- [x] b",
  ])("with %j", (text) => expect(isDone(text)).toBe(true));

  test.each([
    "Parser (complete rewrite)",
    "Show a ✅ when saved",
    "Replace the dot with ✅",
    "✅ icon for lists",
    "Auto-complete",
    "List (completed orders)",
    "Add a column: Done",
    "~~Old~~ new tax",
    "Tax\nStatus: not done",
    "Tax\nStatus: complete rewrite needed",
    "Tax\n- [x] a\n- [ ] b",
  ])("but not with %j", (text) => expect(isDone(text)).toBe(false));

  test("when its phase is, unless its own box is empty", () => {
    const plan = "## Phase 1: Base (done)\n### Task 1: a\n### Task 2: b\n- [ ] x\n## Phase 2: Rest\n### Task 3: c";
    expect(tasksIn(plan).map(({ done }) => done)).toEqual([true, false, false]);
  });
});

describe("order", () => {
  const planWith = (words, at = 4) =>
    [1, 2, 3, 4]
      .map((n) => `### Task ${n}: Part ${"ABCD"[n - 1]}\nFiles: f${n}.ts\n\n${n === at ? words : ""}\n`)
      .join("\n");

  test.each([
    ["needs 2 and 3", [2, 3]],
    ["Depends on:\n- Task 1\n- Task 3 (the API)", [1, 3]],
    ["**Depends on:**\n\n1. Task 2", [2]],
    ["- Blocked by:\n  - 2\n  - 3\n- Size: 1", [2, 3]],
    ["#### Dependencies\nTasks 1 and 2", [1, 2]],
    ["Do this once task 2 is done.", [2]],
    ["Start when Tasks 1 & 3 have landed.", [1, 3]],
    ["Requires tasks 1–3.", [1, 2, 3]],
    ["Prerequisites: T1 through T3", [1, 2, 3]],
    ["Depends on: #1, #2", [1, 2]],
    ["Depends on: 1 (schema, 2 tables), 3", [1, 3]],
    ["This builds on Task 2's parser.", [2]],
    ["Wait for task 3.", [3]],
    ["It needs the types from Task 1.", [1]],
    ["Task 2 must be finished first.", [2]],
    ["Do not start before Task 3 is merged.", [3]],
    ["Cannot start until task 1 is complete.", [1]],
    ["After the previous task.", [3]],
    ["Depends on: all previous tasks", [1, 2, 3]],
    ["Depends on: Part B, Part C", [2, 3]],
    ["Depends on Task 1, but is independent of Task 2.", [1]],
    ["Dependencies: none (can run in parallel with Task 1)", []],
    ["It does not depend on Task 2.", []],
    ["It broke after #482.", []],
    ["Depends on: #482 and PR 17", []],
    ["It needs 2 retries, after 3 seconds.", []],
    ["Requires Node 2.", []],
    ["Step 2 comes after step 1.", []],
  ])("is read from %j", (words, after) => {
    const task = tasksIn(planWith(words))[3];
    expect(task.after).toEqual(after);
    expect(task.unclearMention).toBeUndefined();
  });

  test.each(["Do this once task 4 is done.", "Depends on: Task 4", "Task 4 blocks this."])(
    "may point ahead: %j",
    (words) => {
      expect(wavesOf(planWith(words, 1))).toEqual([[2, 3, 4], [1]]);
    },
  );

  test.each(["Blocks: Task 4", "Must land before Task 4.", "Required by task 4."])(
    "may name what follows: %j",
    (words) => {
      expect(tasksIn(planWith(words, 1))[3].after).toEqual([1]);
    },
  );

  test.each([
    "- Task 4 depends on Task 2",
    "- Task 4 (the API) can start only after Task 2",
    "- Task 2 blocks Task 4",
    "- Task 4 (T4) depends only on Part B",
    "- Task 1 is simple, and Task 4 runs after Task 2",
    "Task 2 → Task 4",
    "- 4 depends on 2",
    "| Task | Depends on |\n|-|-|\n| Task 4 | Task 2 |",
    "| Task | Depends on |\n|-|-|\n| 4 | 2 |",
  ])("may be stated apart: %j", (words) => {
    expect(tasksIn(`${planWith("")}\n## Sequencing\n${words}`).map(({ after }) => after)).toEqual([[], [], [], [2]]);
  });

  test.each([
    [" (depends on Phase A)", ""],
    ["\nStart after Phase A.", ""],
    ["\n**Depends on:** Storage", ""],
    ["", "## Order\n- **Checkout (Phase B)**: Depends on Storage (Phase A)"],
  ])("passes from a phase to its tasks, %#", (own, apart) => {
    const plan = `## Phase A: Storage\n- [ ] a.ts\n- [ ] b.ts\n## Phase B: Checkout${own}\n- [ ] c.ts\n- [ ] d.ts\n${apart}`;
    expect(wavesOf(plan)).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  test("follows labels, and not places", () => {
    expect(
      wavesOf("## Task 0: a.ts\n## Task 1: b.ts\n## Task 2: c.ts, after Task 0\n## Task 3: d.ts, needs 2"),
    ).toEqual([[1, 2], [3], [4]]);
  });

  test("is kept by a task whose words about another were not understood", () => {
    const plan = planWith("Mind what Task 1 does here.", 3);
    expect(tasksIn(plan)[2]).toMatchObject({ after: [], unclearMention: "Task 1" });
    expect(wavesOf(plan)).toEqual([[1, 2], [3], [4]]);
  });

  test("is not turned round by a passing remark", () => {
    const plan = `${planWith("The column is filled by the next release, some time after Task 4.", 1)}Depends on Task 1.`;
    expect(wavesOf(plan)).toEqual([[1, 2, 3], [4]]);
  });
});

describe("a remark in a list of dependencies", () => {
  test.each(["none (U2 consumes it)", "none; U2 reserves the slot and can land later"])("is none: %s", (value) => {
    const plan = `### U1. a.ts\n**Dependencies:** ${value}\n### U2. b.ts\n**Dependencies:** U1`;
    expect(wavesOf(plan)).toEqual([[1], [2]]);
  });
});

describe("phases", () => {
  const plan = (second, word = "Phase") =>
    `## ${word} 1: A\n- [ ] a.ts\n- [ ] b.ts\n## ${word} 2: B\n${second}\n- [ ] c.ts\n- [ ] d.ts\n## ${word} 3: C\n- [ ] e.ts`;

  test("come one after another where the plan says nothing else", () => {
    expect(wavesOf(plan(""))).toEqual([[1, 2], [3, 4], [5]]);
    expect(wavesOf("## Phase 1\n### Task 1: a.ts\n## Phase 2\n### Task 2: b.ts\n**After:**\n")).toEqual([[1], [2]]);
    expect(wavesOf("## Phase 1: a.ts\n## Phase 2: b.ts")).toEqual([[1], [2]]);
  });

  test.each(["Runs in parallel with Phase 1.", "Depends on: none"])("overlap where it says so: %s", (words) => {
    expect(wavesOf(plan(words))).toEqual([[1, 2, 3, 4], [5]]);
  });

  test("are not tracks, which have no order", () => {
    expect(wavesOf(plan("", "Track"))).toEqual([[1, 2, 3, 4, 5]]);
  });
});

test("Cursor's plan lists its tasks in its front matter, which need not be valid YAML", () => {
  const todo = (id, content, status) => `  - id: ${id}\n    content: ${content}\n    status: ${status}\n`;
  const plan = `---\nname: Shop\ntodos:\n${todo("tax", "Step: rates in a.ts", "completed")}${todo("cart", '"Cart in\n      b.ts"', "pending")}${todo("old", "Dropped", "cancelled")}${todo("form", "Form in c.ts", "pending")}    dependencies:\n      - cart\nisProject: false\n---\n## 1. Why\n## 2. How`;
  for (const saved of [plan, plan.replaceAll("\n", "\r\n")])
    expect(tasksIn(saved)).toMatchObject([
      { title: "Step: rates in a.ts", done: true, line: 4 },
      { title: "Cart in b.ts", done: false, files: ["b.ts"] },
      { title: "Form in c.ts", after: [2] },
    ]);
  expect(namesIn("---\ntodos: []\n---\n1. a\n2. b")).toEqual(["1. a", "2. b"]);
});

test.each([
  "### Task B.1: a.ts\n### Task B.2: b.ts\nRead it via B.1.",
  "- [ ] T1 a.ts\n- [ ] T2 b.ts\n## Order\n- T2 in parallel after the schema (T1)",
])("a task is found by its bare label, or behind its name: %j", (plan) => {
  expect(wavesOf(plan)).toEqual([[1], [2]]);
});

test("Cursor's todos keep their order and blank lines, and a cancelled one is reported", () => {
  const plan =
    "---\ntodos:\n  - content: a.ts\n\n  - content: b.ts (depends on task 1)\n  - content: c\n    status: cancelled\n---\n";
  expect(wavesOf(plan)).toEqual([[1], [2]]);
  expect(planInMarkdown(plan).leftOut).toMatchObject([{ items: 1, reason: "dropped" }]);
});

test.each(["the schema (Task 2), the client (Task 3)", "Task 2 types and Task 3 helpers"])(
  "a task may depend on later ones: %s",
  (value) => {
    const plan = `### Task 1: a.ts\nDepends on: ${value}\n### Task 2: b.ts\n### Task 3: c.ts`;
    expect(wavesOf(plan)).toEqual([[2, 3], [1]]);
  },
);

test.each([
  "Tax\nStatus: Implemented in part",
  "Tax\nStatus: done, except for the tests",
  "Add order state (completed, cancelled)",
  "Tax\nStatus: ✅ merged, then reverted",
  "Tax\n- [x] write the test\n- add expiry",
  "Tax\nStatus: blocked\n- [x] Read the rates",
])("a task that is partly done is open: %j", (task) => {
  expect(tasksIn(`### Task 1: ${task}`)).toMatchObject([{ done: false }]);
});

test.each(["- [ ] ~~Old invoices~~ dropped", "- [ ] Old invoices. Status: won't do"])("%s is left out", (item) => {
  expect(planInMarkdown(`- [ ] Tax\n${item}`)).toMatchObject({
    tasks: [{ title: "Tax" }],
    leftOut: [{ items: 1, reason: "dropped" }],
  });
});

test("bullets under a line that announces them are tasks, and a status may close a line", () => {
  expect(tasksIn("TODO:\n- a.ts. Status: done\n- b.ts").map(({ done }) => done)).toEqual([true, false]);
});

test("follow-ups and a section between the tasks are named as left out", () => {
  const { leftOut } = planInMarkdown("## Step 1: a\n## Cleanup\nDelete it.\n## Step 2: b\n## Follow-ups\n- c\n- d");
  expect(leftOut.map(({ line, items }) => [line, items])).toEqual([
    [2, 1],
    [6, 2],
  ]);
});
