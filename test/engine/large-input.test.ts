// Each input is large enough that quadratic work would run into the time-out.
import { describe, expect, test } from "vitest";
import { launchFolder } from "../../src/agents/claude-code/paths";
import { callOf } from "../../src/agents/codex/tools";
import { markdownPresets } from "../../src/agents/kit/presets";
import { unwrapCommon } from "../../src/agents/kit/prompts";
import { planInMarkdown } from "../../src/core/plan/markdown";
import { planWaves } from "../../src/core/plan/waves";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";
import { SAMPLES } from "../support/samples";

const tasksInMarkdown = (markdown) => planInMarkdown(markdown).tasks;
const MILLION = 1_000_000;
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");
const filled = (piece, length = MILLION) => piece.repeat(length / piece.length);

describe("a plan", () => {
  test.each([
    ["brackets", filled("[")],
    ["links that never close", filled("[a](")],
    ["emphasis", filled("*a **a ", MILLION / 2) + filled(" a** a*", MILLION / 2)],
    ["comments that never close", filled("a <!-- ")],
    ["quotes within quotes", filled(">")],
    ["quotes between lines", "> # a\nb\n".repeat(45_000)],
    ["lines of punctuation", `${filled(".", 40)}\n`.repeat(90_000)],
    ["line separators", filled(".\u2028")],
    ["accents", filled("\u0301\u0316")],
    ["terminal codes that never end", filled("\x1b[;") + filled("\x1b]8;a")],
    ["one long terminal code", `\x1b]${filled(";a")}\n\n\x1b[${filled(";")}`],
    ["cells", `a|b\n-|-\n${filled("|")}`],
    ["references", filled("after task 9, 9 ")],
    ["cues", filled("needs no ")],
    ["spaces", `a${filled(" ")}b`],
    ["a list of references that leads nowhere", `## Dependencies\n${"T1 , ".repeat(45)}`],
  ])("is read past %s", (_, text) => {
    const tasks = tasksInMarkdown(`### Task 1: a.ts\n\n${text}\n\n### Task 2: b.ts, ${text.slice(0, 500).trim()}`);
    expect(tasks.map(({ files }) => files[0])).toEqual(["a.ts", "b.ts"]);
  });

  test.each([
    ["15,000 headings and list items", lines(20_000, (n) => `- [ ] Do ${n}`)],
    ["100,000 lines", filled("a\n")],
    ["5 MiB", filled("a", 6 * MILLION)],
    ["20 levels", `${filled("- ", 50_000)}a`],
    ["20 levels", lines(300, (n) => `${"  ".repeat(n)}- a`)],
    ["100,000 dependencies", `- [ ] a ${filled("after task 1-2000. ")}`],
    ["100,000 dependencies", `${lines(2000, (n) => `- [ ] T${n} a`)}\n## Dependencies\nT1-1000 blocks T1001-2000`],
    ["20,000 files", `- [ ] ${lines(50_000, (n) => `src/${n}/index.ts`)}`],
  ])("is refused past the limit of %s", (limit, text) => {
    expect(() => tasksInMarkdown(text)).toThrow(`limit of ${limit}`);
  });

  test("may be pasted from a terminal, with its colours, links and cursor movements", () => {
    const plan =
      "\x1b[2K\x1b[1m- [ ] Add \x1b]8;;file:///tax\x07tax\x1b]8;;\x07\x1b[0m\x1b[K\n\x1b[?25l- [ ] Add shipping";
    expect(tasksInMarkdown(plan).map(({ title }) => title)).toEqual(["Add tax", "Add shipping"]);
  });

  test("may be one chain, written backwards", () => {
    const plan = lines(2000, (n) => `- [ ] f${n}.ts${n < 2000 ? `, after task ${n + 1}` : ""}`);
    const waves = planWaves(tasksInMarkdown(plan), 5);
    expect([waves.length, waves[0][0].number]).toEqual([2000, 2000]);
  });

  test("is refused waves when its short file names could mean too many files", () => {
    const plan = `- [ ] ${lines(15_000, (n) => `src/${n}/index.ts`)}\n${lines(1999, () => "- [ ] index.ts")}`;
    expect(() => planWaves(tasksInMarkdown(plan), 5)).toThrow("limit of 500,000");
  });

  test.each([filled("- [ ] a\n"), `${filled("- ", 50_000)}a`])(
    "past a limit leaves its session whole, %#",
    async (plan) => {
      const home = new Home();
      new ClaudeLog(home).prompt("Plan it").create("PLAN.md", plan).reply("Done.", { context: 30_000 }).save();
      expect(await home.look()).toMatchObject({ context: { tokens: 30_000 }, capacity: null });
    },
  );
});

test.each(["<image ", "<task ", "<ide_a "])("a prompt full of %j is kept as typed", (opener) => {
  const prompt = filled(opener, 900_000).trim();
  for (let turn = 0; turn < 10; turn++) expect(unwrapCommon(prompt)).toHaveLength(prompt.length);
});

test("a path of any length is read", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).prompt("Fix it").create(filled("-plan-", 3 * MILLION), "a");
  log.reply("Done.", { context: 30_000 }).save();
  expect((await home.look()).context.tokens).toBe(30_000);
  expect(launchFolder(`/shop${filled("/a")}`, "/projects/-shop/s.jsonl")).toBe("/shop");
});

test("a checkpoint line of any length names its step", async () => {
  const home = new Home();
  new ClaudeLog(home)
    .prompt("Fix it")
    .reply(`Token checkpoint · Step 1: ${filled("税", 12 * MILLION)}`)
    .save();
  expect((await home.look()).steps[0].name).toMatch(/^税+…$/);
});

test("a script or patch of any length is read", () => {
  const long = filled("a", 20 * MILLION);
  expect(callOf({ name: "exec", input: `run({cmd: "npm test"}); run({cmd: "${long}"})` }).action.type).toBe("command");
  expect(callOf({ name: "apply_patch", input: `*** Begin Patch\n*** Add File: ${long}` }).action.type).toBe("edit");
});

test("an agent definition whose front matter never closes binds no model", () => {
  const host = { files: () => ["scout.md"], text: () => `---${filled("\n")}model: x`, changedAt: () => 0 };
  expect(markdownPresets(host, ["agents"])).toMatchObject([{ name: "scout", model: undefined }]);
});

test.each([`name: ${filled("[")}`, filled("name: a\n"), `name: a${filled("\n b")}`])(
  "front matter of any size or depth still binds its model, %#",
  (field) => {
    const host = { files: () => ["scout.md"], text: () => `---\n${field}\nmodel: x\n---`, changedAt: () => 0 };
    expect(markdownPresets(host, ["agents"])).toMatchObject([{ model: "x" }]);
  },
);

test("subagents nested too deep in one record cost that record alone", async () => {
  const home = new Home();
  const [path, records] = SAMPLES.pi(home);
  home.write(path, jsonLines(records));
  const before = await home.look(path);
  const opening = (n) =>
    `{"role":"toolResult","toolName":"subagent","toolCallId":"c${n}","details":{"results":[{"messages":[`;
  const message = lines(20_000, opening).replaceAll("\n", "") + "]}]}}".repeat(20_000);
  home.append(path, `{"type":"message","id":"deep","message":${message}}\n`);
  const after = await home.look(path);
  expect(after.context.tokens).toBe(before.context.tokens);
  expect((await home.latest()).detailedSession().detail.subagents.size).toBeLessThan(100);
  expect(after.problems).toMatchObject([{ message: expect.stringMatching(/^Skipped 1 line past a limit .* nested/) }]);
});

test("subagents nested thousands deep are all listed", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).prompt("Fix");
  for (let depth = 1; depth <= 5000; depth++) {
    log.call("Agent", { description: "Look", prompt: "Look" }).result("", { toolUseResult: { agentId: `a${depth}` } });
    log.common = { isSidechain: true, agentId: `a${depth}` };
  }
  log.save();
  expect((await home.look()).routes.at(-1).depth).toBe(5000);
});
