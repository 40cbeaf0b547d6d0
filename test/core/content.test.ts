import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, prose, source } from "../support/home";

function reportOf(story) {
  const home = new Home();
  story(new ClaudeLog(home).prompt("Fix the cart")).save();
  return home.look();
}

const LONG = prose(2000);
const IMAGE = { type: "image", source: { type: "base64", data: "AAAA" } };

test.each([
  ["search total", "Searches", (log) => log.call("Grep", { pattern: "total" }).result(LONG)],
  ["search rg total src", "Searches", (log) => log.shell(`rg total ${log.cwd}/src`, LONG)],
  ["fetch of https://shop.test", "Searches", (log) => log.call("WebFetch", { url: "https://shop.test" }).result(LONG)],
  ["read of …/cart.ts", "File reads", (log) => log.read(`${"deep/".repeat(20)}cart.ts`, LONG)],
  ["output of mcp__db__query", "Command output", (log) => log.call("mcp__db__query", {}).result(LONG)],
  ["tool output", "Command output", (log) => log.call("Grep", {}).result("a").result(LONG)],
  ["result of “Find it”", "Subagent results", (log) => log.call("Agent", { description: "Find it" }).result(LONG)],
  ["a subagent’s result", "Subagent results", (log) => log.prompt(`<task-notification>${LONG}</task-notification>`)],
  ["a command that you ran", "Summaries and attachments", (log) => log.prompt(`<bash-stdout>${LONG}</bash-stdout>`)],
])("“%s” counts under “%s”", async (item, part, story) => {
  const { fill, steps } = await reportOf(story);
  const large = fill.parts.filter(({ tokens }) => tokens.mid > 1500 && tokens.mid < 3000);
  expect([fill.largest[0].label, steps[0].driver, ...large.map(({ label }) => label)]).toEqual([item, item, part]);
});

test("the results of parallel calls go each to its own call", async () => {
  const { fill } = await reportOf((log) => {
    const [tax, cart] = ["tax.ts", "cart.ts"].map((file_path) => log.call("Read", { file_path }).lastCall);
    Object.assign(log, { lastCall: cart }).result(source(200));
    return Object.assign(log, { lastCall: tax }).result(source(100));
  });
  expect(fill.largest.slice(0, 2).map(({ label }) => label)).toEqual(["read of cart.ts", "read of tax.ts"]);
});

test("a picture counts 1,200 tokens, with a wide range", async () => {
  const { fill, steps } = await reportOf((log) => log.read("logo.png", [IMAGE]));
  expect(fill.largest[0].tokens).toEqual({ low: 300, mid: 1212, high: 2600 });
  expect([steps[0].tokens.low < 400, steps[0].tokens.high > 2500]).toEqual([true, true]);
});

test("an output that the log cut short has a wider range", async () => {
  const { fill } = await reportOf((log) => log.shell("make", `<persisted-output>\n${LONG}`));
  const { mid, high } = fill.largest[0].tokens;
  expect(high / mid).toBeGreaterThan(1.5);
});

describe("after a compaction", () => {
  const compacted = (log) => log.reply("Done.", { context: 150_000 }).compact(6000);
  const tokensAfter = async (story) => (await reportOf((log) => story(compacted(log)))).context.tokens;
  const inject = (log, kind) => log.add({ type: "user", [kind]: true, message: { role: "user", content: LONG } });

  test("its summary is part of what was kept, and other text adds to that", async () => {
    const kept = await tokensAfter((log) => log);
    expect(await tokensAfter((log) => inject(log, "isCompactSummary"))).toBe(kept);
    expect((await tokensAfter((log) => inject(log, "isMeta"))) - kept).toBeGreaterThan(1500);
  });
});

test("the title that the user gave outlasts the agent's later one", async () => {
  const { title } = await reportOf((log) =>
    log.add({ type: "custom-title", customTitle: "Mine" }).add({ type: "ai-title", aiTitle: "Cart fix" }),
  );
  expect(title).toBe("Mine");
});

describe("signals", () => {
  const PLAN = "- [ ] Add tax\n".repeat(250);
  const explore = (log, failed) => log.call("Agent", { description: "Explore the tests" }).result("Done.", { failed });
  const fourTurns = (log, work) => [1, 2, 3, 4].reduce((each) => work(each.prompt("Fix it")), log);

  test.each([
    ["a large plan written, then read back", (log) => log.create("plan.md", PLAN).read("plan.md", PLAN)],
    ["1 large file read", (log) => log.create("plan.md", PLAN).read("cart.ts", source(201))],
    ["a fresh session", (log) => log.read("cart.ts", `${source(200)}\n`).shell("make", source(300))],
    ["2 exploration subagent results", (log) => explore(explore(explore(log, false), true), false)],
    ["a long debugging run", (log) => fourTurns(log, (each) => each.shell("npm test", "1 failed", true))],
    ["a fresh session", (log) => fourTurns(log, (each) => each.shell("npm test", "ok"))],
    ["a fresh session", (log) => fourTurns(log, (each) => each.shell("cat gone.ts", "No such file", true))],
  ])("show %s (%#)", async (signal, story) => {
    expect((await reportOf(story)).context.signals.map(({ label }) => label)).toEqual([signal]);
  });
});

test("a response that is logged again with a lower count keeps its highest", async () => {
  const { usage, steps, throughput } = await reportOf((log) => {
    for (const output of [30, 400, 50]) log.reply("Part.", { id: "msg-streamed", output, stop: null });
    return log;
  });
  expect([usage.output, steps[0].usage.output, throughput.measurements[0].outputTokens]).toEqual([400, 400, 400]);
});
