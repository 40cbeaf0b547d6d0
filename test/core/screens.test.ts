import { utimesSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../src/core/collections";
import { rangeAround } from "../../src/core/estimate/range";
import { range } from "../../src/present/format";
import { ClaudeLog } from "../support/claude";
import { Home, source } from "../support/home";
import { startEngine } from "../support/live";

test("a range has one unit, so its first figure is the smaller", async () => {
  expect([range({ low: 250, mid: 9000, high: 45_000 }), range(rangeAround(7000))]).toEqual(["≈0.25–45K", "≈5.2–8.8K"]);
  const property = fc.property(fc.integer({ min: 10, max: 1e9 }), (tokens) => {
    const [low, high] = range(rangeAround(tokens))
      .match(/[\d.]+/g)
      .map(Number);
    expect(low).toBeLessThan(high);
  });
  await fc.assert(property, { seed: 1 });
});

async function shown(log) {
  log.save();
  const live = await startEngine(log.home);
  await live.until(({ session, figures }) => session && figures.leading.length).toBe(4);
  return live.snapshot;
}
const recent = () => Object.assign(new ClaudeLog(new Home()), { time: Date.now() - 60_000 });

test("the figures lead with the context, whose meter is no graver than the verdict", async () => {
  const log = recent().turn("Fix the cart", 140_000);
  const { figures, status } = await shown(log);
  expect(figures.leading.map(({ label }) => label)).toEqual(["Context", "Next prompt", "This session", "Tokens today"]);
  expect([status.verdict, figures.leading[0].meter.level]).toEqual(["new-session", "caution"]);
  expect(figures.leading[2].value).toContain((await log.home.usage()).cost.toFixed(2));
});

test("the next prompt costs its first request, and a warm one for each tool call", async () => {
  const log = Object.assign(recent(), { time: Date.now() - 3_600_000, cacheFor: "5m" }).turn("Fix the cart", 100_000);
  expect((await shown(log)).figures.leading[1]).toMatchObject({
    value: "≈$0.38",
    details: ["+ ≈$0.03 a tool call", "cache is cold"],
  });
});

test("a subagent of an earlier day shows its date, and no badge for a model that could not be checked", async () => {
  const log = Object.assign(recent(), { time: Date.now() - 86_400_000 });
  log.prompt("Audit it").call("Agent", { prompt: "Go", description: "Audit" }).result("Done.").reply("Done.");
  log.time = Date.now() - 60_000;
  const { bursts, unverified } = (await shown(log.turn("Fix the cart"))).session;
  expect(bursts).toMatchObject([{ caption: expect.stringMatching(/^\d\d-\d\d \d\d:/), dispatches: [{ state: null }] }]);
  expect(unverified).toHaveLength(1);
});

test("what fills the window is sorted, and adds up to the context even where the estimates are too high", async () => {
  const { session } = await shown(
    recent().prompt("Fix it").read("cart.ts", source(6000)).reply("Done.", { context: 50_000 }),
  );
  const { title, parts } = session.fill;
  expect([title, parts[0].label]).toEqual(["What fills the 50K of context", "File reads"]);
  expect(parts.find(({ kind }) => kind === "fixed-prompt").amount).toBe("≈20K");
  expect(sum(parts, ({ percent }) => percent)).toBeCloseTo(100);
});

test("the header says when only a subagent is at work", async () => {
  const log = recent().prompt("Audit it").call("Agent", { prompt: "Go", run_in_background: true });
  const child = Object.assign(new ClaudeLog(log.home), {
    time: Date.now(),
    common: { isSidechain: true, agentId: "a1" },
  });
  child.path = `${log.folder}/${log.id}/subagents/agent-a1.jsonl`;
  child.prompt("Go").call("Bash", { command: "make" }).save();
  log.result("Started.", { toolUseResult: { status: "async_launched", isAsync: true, agentId: "a1" } });
  expect((await shown(log.reply("It runs."))).picker.detail).toMatch(/^a subagent is working/);
});

test("a limit from an earlier day leads nowhere, and says so in the tooltip", async () => {
  const log = recent().turn("Fix the cart");
  const old = new Date(Date.now() - 10 * 86_400_000);
  utimesSync(log.home.write("shop/State/token_tracker.json", { current_day: 190_000 }), old, old);
  const { figures, status } = await shown(log);
  expect(figures.leading.at(-1).label).toBe("Tokens today");
  expect(status.tooltip).toMatch(/95%.*so not counted/);
});

test("an image among the selected files is passed over, and counted", async () => {
  const home = new Home();
  const parts = [home.write("shop/a.ts", source(20)), home.write("shop/b.png", "\0PNG")].map((path) => ({ path }));
  expect(await home.api().estimate({ parts, skipsBinary: true })).toMatchObject({ skipped: 1, parts: [{}] });
});
