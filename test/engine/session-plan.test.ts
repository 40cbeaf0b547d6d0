import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { startEngine } from "../support/live";

const PLAN = `# Shop\n${[0, 1, 2, 3, 4, 5].map((n) => `### Task ${n}: Part ${n}\nFiles: a${n}.ts, b${n}.ts\n`).join("")}`;
const BUSY = { context: 90_000 };

function begin(prompt) {
  const home = new Home();
  const path = home.write("shop/docs/plans/shop.md", PLAN);
  return { home, path, log: new ClaudeLog(home).prompt(prompt) };
}

describe("a session's plan is found", () => {
  test.each([
    `Implement the following plan:\n\n${PLAN}`,
    "Carry out @docs/plans/shop.md",
    "/implement-plan docs/plans/shop.md",
    "Continue “Write it”. First read the checkpoint in .leeway/handoff-update-plan.md and the plan in docs/plans/shop.md.",
  ])("in the prompt that started it, %#", async (prompt) => {
    const { home, log } = begin(prompt);
    log.reply("Starting.", BUSY).save();
    expect(await home.look()).toMatchObject({ verdict: "new-session", capacity: { tasks: 6 } });
  });

  test("where it reads the plan that it was asked to work on", async () => {
    const { home, log, path } = begin("Carry on with the plan");
    log.call("Read", { file_path: path }).result(PLAN).reply("Starting.", BUSY).save();
    expect((await home.look()).capacity).toMatchObject({ tasks: 6, path });
  });

  test.each(["Why is the cart slow?", "Review docs/plans/shop.md and run the tests"])(
    "but is no work to come if it was only read, after %j",
    async (prompt) => {
      const { home, log, path } = begin(prompt);
      log.call("Read", { file_path: path }).result(PLAN).edit("a0.ts").reply("Done.", BUSY).save();
      expect(await home.look()).toMatchObject({ verdict: "caution", capacity: null });
      expect(home.json(["waves"])).toMatchObject({ tasks: 6, setAside: "only-read" });
    },
  );
});

test("a task looks done once its every file is edited, and is never called finished", async () => {
  const { home, log } = begin("Implement docs/plans/shop.md");
  log
    .edit("a0.ts")
    .edit("b0.ts")
    .edit("a1.ts")
    .edit("b1.ts")
    .edit("a2.ts")
    .edit("b2.tsx")
    .reply("So far.", BUSY)
    .save();
  expect((await home.look()).verdict).toBe("caution");
  expect(home.json(["waves"])).toMatchObject({ tasks: 4, finished: 0, looksDone: [1, 2], waves: [[3, 4, 5, 6]] });
  const text = home.run(["waves"]).stdout;
  expect(text).toMatch(/^4 tasks left, 2 look done, in 1 wave\n {2}Wave 1 {2}Task 2\. Part 2;/);
  expect(text).toContain("Looks done, since its files were edited: Task 0. Part 0");
});

test("a plan that was worked through leaves no tasks, although nobody ticked it", async () => {
  const { home, log } = begin(`Implement the following plan:\n\n${PLAN}`);
  for (let task = 0; task < 6; task++) log.edit(`a${task}.ts`);
  log.reply("Done.", BUSY).save();
  expect(await home.look()).toMatchObject({ verdict: "caution", capacity: null });
});

test.each([PLAN, `1. Follow AGENTS.md\n${"1. Add a section\n".repeat(5)}`])(
  "a plan whose files are only references leaves no tasks once it has been worked on, %#",
  async (plan) => {
    const { home, log } = begin(`Implement the following plan:\n\n${plan}`);
    log.edit("README.md").reply("Done.", BUSY).save();
    expect((await home.look()).capacity).toBeNull();
  },
);

test.each([
  [5, undefined],
  [2, 4],
])("after a checked turn that touched %i of six tasks, %s count as left", async (touched, left) => {
  const { home, log } = begin("Implement docs/plans/shop.md");
  for (let task = 0; task < touched; task++) log.edit(`a${task}.ts`).edit(`b${task}.ts`);
  log.call("Bash", { command: "npm test" }).result("ok").create("plan-review.md", "- [ ] Ask").reply("Done.").save();
  expect((await home.look()).capacity?.tasks).toBe(left);
});

test("the waves say why a task runs alone, what was ignored and what was left out", () => {
  const home = new Home();
  home.write(
    "shop/p.md",
    "## U1. a.ts\n## U2. b.ts, like U1\n## U3. c.ts\nDepends on U9\n## Out of scope\n- [ ] Gifts",
  );
  const text = home.run(["waves", "p.md"]).stdout.replace(/\s+/g, " ");
  expect(text).toContain("runs alone: it mentions U1 in words that were not understood");
  expect(text).toContain("Ignored: U3 follows U9, which the plan does not have.");
  expect(text).toContain("Left out: 1 item under “Out of scope” (line 6)");
  expect(home.json(["waves", "p.md"]).leftOut).toEqual([
    { heading: "Out of scope", line: 6, items: 1, reason: "excluded" },
  ]);
});

describe("a chosen plan", () => {
  const tasksIn = async ({ service }) => (await service.check({})).check.capacity?.tasks;

  test("holds after a reload and on every surface, until it is dropped", async () => {
    const { home, log, path } = begin("Fix the cart");
    const transcript_path = log.reply("Done.", BUSY).save();
    await (await startEngine(home)).service.choosePlan({ path });
    const reloaded = await startEngine(home);
    expect(await tasksIn(reloaded)).toBe(6);
    expect(home.json(["check"]).capacity).toMatchObject({ tasks: 6, path, isChosen: true });
    expect(home.run(["statusline"], { session_id: log.id, transcript_path }).stdout).toContain("6 tasks left");
    await reloaded.service.setTasksLeft({});
    expect(home.json(["check"]).capacity).toBeNull();
  });

  test("counts again once a typed count is cleared", async () => {
    const { home, log, path } = begin("Fix the cart");
    log.reply("Done.").save();
    const { service } = await startEngine(home);
    await service.choosePlan({ path });
    await service.setTasksLeft({ tasks: 9 });
    expect(home.json(["check"]).capacity.tasks).toBe(9);
    await service.setTasksLeft({});
    expect(home.json(["check"]).capacity).toMatchObject({ tasks: 6, isChosen: true });
  });

  test("replaces a typed count, and has the editor's unsaved text until the file changes", async () => {
    const { home, log, path } = begin("Fix the cart");
    log.reply("Done.").save();
    const { service } = await startEngine(home);
    await service.setTasksLeft({ tasks: 9 });
    await service.choosePlan({ path, text: "- [ ] a.ts\n- [ ] b.ts" });
    expect(home.json(["check"]).capacity.tasks).toBe(2);
    home.write(path, "- [ ] a.ts");
    expect(home.json(["check"]).capacity.tasks).toBe(1);
  });

  test("waits for a session, across reloads, where there is none", async () => {
    const { home, log } = begin("Fix the cart");
    await (await startEngine(home)).service.choosePlan({ path: join(home.project, "docs/plans/shop.md") });
    const reloaded = await startEngine(home);
    expect(await tasksIn(reloaded)).toBe(6);
    log.reply("Done.").save();
    await reloaded.service.pin(undefined);
    expect(home.json(["check"]).capacity).toMatchObject({ tasks: 6, isChosen: true });
  });
});
