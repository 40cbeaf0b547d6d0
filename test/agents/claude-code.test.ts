import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines, usage } from "../support/home";

test("a response split over lines counts once, with its final output", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).prompt("Fix the cart");
  for (const [output, stop] of [
    [9, null],
    [9, null],
    [159, "end_turn"],
  ])
    log.reply("Part", { id: "one", context: 5000, output, stop });
  log.save();
  expect((await home.usage()).totals).toEqual(usage(10, 4890, 100, 159));
  expect((await home.look()).usage).toEqual(usage(10, 4890, 100, 159));
});

test("a placeholder output count is a lower bound and gives no rate", async () => {
  const home = new Home();
  new ClaudeLog(home).prompt("Fix the cart").reply("Long. ".repeat(300), { output: 1, stop: null }).save();
  expect((await home.usage()).totals.lowerBound).toBe(true);
  expect((await home.look()).throughput).toMatchObject({
    measurements: [],
    rejected: [{ rejected: "no output count" }],
  });
});

test("a fork's copy fills its context, but the original paid for it", async () => {
  const home = new Home();
  const original = new ClaudeLog(home, "z-original").turn("Fix the cart", 50_000);
  const fork = new ClaudeLog(home, "a-fork");
  home.write(
    fork.path,
    jsonLines(
      original.records.map((record) => ({ ...record, sessionId: "a-fork", forkedFrom: { sessionId: "z-original" } })),
    ),
  );
  original.save();
  expect((await home.usage("session")).rows.map(({ key, responses }) => [key, responses])).toEqual([["z-original", 1]]);
  expect((await home.look(fork.path)).context.tokens).toBe(50_000);
});

test("subagents at any depth add to spend and not to context", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", 50_000);
  log.save();
  log.common = { isSidechain: true, agentId: "deep" };
  home.write(`${log.folder}/session-1/subagents/workflows/wf_1/agent-deep.jsonl`, log.turn("Dig", 90_000).take());
  expect((await home.usage("session")).rows).toMatchObject([{ key: "session-1", responses: 2 }]);
  expect((await home.look()).context.tokens).toBe(50_000);
});

test("an API error leaves the last real reading", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", 50_000).prompt("More");
  log
    .add({
      type: "assistant",
      isApiErrorMessage: true,
      message: { model: "<synthetic>", content: [], usage: { input_tokens: 0 } },
    })
    .save();
  expect((await home.look()).context).toMatchObject({ tokens: 50_000, basis: "reported" });
});

test("of several model calls in one response, the last gives the context", async () => {
  const home = new Home();
  const call = (type, input_tokens) => ({ type, input_tokens, output_tokens: 10 });
  const iterations = [call("message", 60_000), call("advisor_message", 7000), call("message", 61_000)];
  new ClaudeLog(home).prompt("Fix").reply("Done.", { context: 121_000, usage: { iterations } }).save();
  expect((await home.look()).context.tokens).toBe(61_000);
  expect((await home.usage()).totals.input).toBe(7010);
});

test("after a compaction the context is estimated until the next figure", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Start", 20_000).turn("Fix the cart", 180_000).compact(6000);
  log.save();
  const { context } = await home.look();
  expect(context.basis).toBe("estimated");
  expect(context.tokens).toBeCloseTo(26_000, -2);
  log.turn("Go further", 31_000).save();
  expect(await home.look()).toMatchObject({
    verdict: "go",
    context: { tokens: 31_000 },
    notes: [expect.stringContaining("compacted")],
  });
});

test("usage that disproves the window raises it, and says so", async () => {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart", 219_000).save();
  expect((await home.look()).context).toMatchObject({ window: 1_000_000, windowSource: "inferred from usage" });
});

test("a refusal is 100% of the plan until its reset", async () => {
  const home = new Home();
  const quotaLimits = { status: "rejected", rateLimitType: "five_hour", resetsAt: Math.round(Date.now() / 1000) + 600 };
  new ClaudeLog(home)
    .turn("Fix")
    .add({ type: "assistant", isApiErrorMessage: true, quotaLimits, message: { content: [] } })
    .save();
  expect(await home.look()).toMatchObject({ verdict: "defer", budget: { daily: { percent: 100 } } });
});

test("Windows paths are shown within the project, and found whatever the drive letter's case", async () => {
  const home = new Home();
  const log = new ClaudeLog(home, "windows", "c:\\Users\\Ada\\shop").prompt("Fix the cart");
  log.call("Read", { file_path: "c:\\Users\\Ada\\shop\\src\\cart.ts" }).result("total ".repeat(200)).save();
  home.project = "C:\\Users\\Ada\\shop";
  expect((await home.look()).steps[0].driver).toBe("read of src/cart.ts");
});

test.each([
  ["cli", true],
  ["claude-vscode", true],
  ["sdk-ts", true],
  ["sdk-cli", false],
])(
  "side questions and recaps leave no count, so a session from %s is a lower bound: %s",
  async (entrypoint, isShort) => {
    const home = new Home();
    const log = Object.assign(new ClaudeLog(home), { common: { entrypoint }, time: Date.now() - 3 * 86_400_000 });
    log.turn("Fix the cart");
    log.time += 2 * 86_400_000;
    const path = log.turn("Go on").save();
    const days = JSON.parse(home.run(["usage", "--by", "day", "--json"]).stdout).rows;
    expect(days.map((day) => Boolean(day.usage.lowerBound))).toEqual([isShort, isShort]);
    expect(Boolean((await home.look(path)).usage.lowerBound)).toBe(isShort);
  },
);

test("each model of an attended session is a lower bound", () => {
  const home = new Home();
  const log = Object.assign(new ClaudeLog(home), { common: { entrypoint: "cli" } }).turn("Fix the cart");
  Object.assign(log, { model: "claude-opus-5" }).turn("Go on").save();
  const { rows } = JSON.parse(home.run(["usage", "--by", "model", "--json"]).stdout);
  expect(rows.map((row) => row.usage.lowerBound)).toEqual([true, true]);
});

test("what has been used so far keeps its mark where no limit is set", () => {
  const home = new Home();
  Object.assign(new ClaudeLog(home), { common: { entrypoint: "cli" }, time: Date.now() - 2000 })
    .turn("Fix it")
    .save();
  home.run(["usage"]);
  expect(home.run(["check", "--why"]).stdout).toContain("≥190 in 5 hours");
});
