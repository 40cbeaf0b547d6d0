import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines, prose, source } from "../support/home";
import { startEngine } from "../support/live";
import { SAMPLES } from "../support/samples";

function lookAt(log, question = {}) {
  log.save();
  log.home.now = log.time + 60_000;
  return log.home.look(undefined, question);
}
const sessionAt = (context, model = "claude-sonnet-4-5") =>
  Object.assign(new ClaudeLog(new Home()), { model }).turn("Fix the cart", context);

test.each([
  [79_999, "ok"],
  [80_000, "caution"],
  [130_000, "caution"],
  [130_001, "at risk"],
])("%i of 200K is %s", async (tokens, status) => {
  expect((await lookAt(sessionAt(tokens))).context).toMatchObject({ status, range: null, lowerBound: false });
});

test.each([
  [200_000, 200_000],
  [200_001, 1_000_000],
])("a context of %i shows that the window is %i", async (tokens, window) => {
  expect((await lookAt(sessionAt(tokens))).context.window).toBe(window);
});

describe("with no transcript, the signals that were ticked add up", () => {
  test.each([
    [{}, 0, 10],
    [{ largeReads: 1 }, 5, 10],
    [{ largeReads: 2 }, 5, 10],
    [{ largeReads: 3 }, 10, 20],
    [{ explorations: 1 }, 15, 25],
    [{ explorations: 2 }, 40, 60],
    [{ explorations: 3 }, 40, 60],
    [{ explorations: 4 }, 60, 80],
    [{ planReadBack: true }, 5, 10],
    [{ debuggingTurns: 4 }, 30, 50],
    [{ compacted: true }, 85, 100],
    [{ explorations: 4, debuggingTurns: 4 }, 90, 100],
  ])("%o is %i–%i percent of 200K, judged by its midpoint", async (signals, low, high) => {
    expect((await new Home().look(undefined, { signals })).context).toMatchObject({
      basis: "signals",
      range: { low: low * 2000, high: high * 2000 },
      percent: (low + high) / 2,
      lowerBound: false,
    });
  });

  test("to the same tokens in a larger window", async () => {
    const home = new Home();
    home.settings({ contextWindow: 1_000_000 });
    const { context } = await home.look(undefined, { signals: { explorations: 2 } });
    expect(context).toMatchObject({ tokens: 100_000, percent: 10 });
  });
});

describe("the forecast", () => {
  /** The first prompt brings the context to 20K, and each later one adds `size`. */
  function growing(log, prompts, size) {
    log.turn("Fix the cart", 20_000);
    for (let prompt = 0; prompt < prompts; prompt++) log.turn("Now the next part", log.context + size);
    return log;
  }

  test("brackets the prompts left at a steady pace, and the context after each of the next five", async () => {
    const { forecast } = await lookAt(growing(new ClaudeLog(new Home()), 10, 9000));
    const { promptsLeft, perPrompt, cone } = forecast;
    // 110K is used, so ten more such prompts fit.
    expect(promptsLeft.low).toBeLessThan(10);
    expect(promptsLeft.high).toBeGreaterThan(10);
    expect(Math.abs(promptsLeft.mid - 10)).toBeLessThanOrEqual(3);
    expect([perPrompt.low < 9000, perPrompt.high > 9000]).toEqual([true, true]);
    expect(cone).toHaveLength(5);
    for (const [index, { low, mid, high }] of cone.entries()) {
      const steady = 110_000 + (index + 1) * 9000;
      expect([low >= 110_000, low < steady, high > steady]).toEqual([true, true, true]);
      // Most prompts are smaller than the mean, so the median is behind a steady pace.
      expect([mid - 110_000 > (steady - 110_000) / 3, mid < steady]).toEqual([true, true]);
    }
  });

  test("follows this session's own pace", async () => {
    const left = async (prompts, size) =>
      (await lookAt(growing(new ClaudeLog(new Home()), prompts, size))).forecast.promptsLeft.mid;
    expect(await left(30, 2000)).toBeGreaterThan(3 * (await left(3, 20_000)));
  });

  test("leaves out a prompt whose turn is still running", async () => {
    const log = growing(new ClaudeLog(new Home()), 3, 5000);
    const before = (await lookAt(log)).forecast.promptsSeen;
    log.prompt("And the tax").call("Bash", { command: "ls" }, { context: 40_000 });
    expect((await lookAt(log)).forecast.promptsSeen).toBe(before);
    expect((await lookAt(log.result("cart.ts").reply("Done."))).forecast.promptsSeen).toBe(before + 1);
  });
});

describe("the work left", () => {
  test("by the rule of thumb, a wave adds 10–20K, and one that no longer fits starts a session", async () => {
    const log = sessionAt(20_000).turn("More", 160_000);
    const { capacity } = await lookAt(log, { tasks: 16 });
    expect(capacity).toMatchObject({ tasks: 16, finished: 0, need: { low: 40_000, high: 80_000 }, stepsSeen: 0 });
    expect(capacity.waves).toMatchObject([
      { tasks: { length: 5 }, newSession: false, contextAfter: 175_000, adds: { low: 10_000, high: 20_000 } },
      { tasks: { length: 5 }, newSession: false, contextAfter: 190_000 },
      { tasks: { length: 5 }, newSession: true, contextAfter: expect.closeTo(60_000, -3) },
      { tasks: { length: 1 }, newSession: false, contextAfter: expect.closeTo(75_000, -3) },
    ]);
  });

  test.each([
    [3, 0],
    [4, 4],
  ])("after %i steps that edited files, the need rests on %i", async (steps, stepsSeen) => {
    const log = new ClaudeLog(new Home());
    for (let step = 0; step < steps; step++)
      log
        .prompt(`Build part ${step}: ${prose(3000)}`)
        .edit(`part${step}.ts`)
        .reply("Done.");
    log.turn(`Explain it: ${prose(3000)}`).turn("Explain the tax too");
    expect((await lookAt(log, { tasks: 2 })).capacity.stepsSeen).toBe(stepsSeen);
  });

  test("the agent's todo items are counted, but not as a plan's tasks", async () => {
    const todos = { A: "completed", B: "pending", C: "pending", D: "pending", E: "pending", F: "pending" };
    const log = new ClaudeLog(new Home()).prompt("Fix the cart").todos(todos).reply("Done.", { context: 90_000 });
    expect(await lookAt(log)).toMatchObject({ verdict: "caution", capacity: { tasks: 5, finished: 1 } });
  });
});

test("a context under Codex's offset is 0%, and one past its window is no more than 100%", async () => {
  const log = new CodexLog(new Home());
  expect((await lookAt(log.prompt("Fix").reply("Done.", 5000, 0, 50))).context.percent).toBe(0);
  expect((await lookAt(log.prompt("More").reply("Done.", 260_000, 0, 50))).context.percent).toBe(100);
});

test("after a compaction, the context is the fixed prompt, what was kept and what has come since", async () => {
  const log = sessionAt(20_000).turn("More", 150_000).compact(6000);
  const { context, notes } = await lookAt(log);
  expect(context).toMatchObject({ basis: "estimated", tokens: expect.closeTo(26_000, -3), lowerBound: false });
  expect(notes).toEqual(["The agent has compacted this conversation 1 time."]);

  const { tokens, range } = (await lookAt(log.prompt(prose(10_000)))).context;
  expect(tokens).toBeGreaterThan(26_000 + 7500);
  expect(tokens).toBeLessThan(26_000 + 15_000);
  expect([range.low < tokens, range.high > tokens]).toEqual([true, true]);
  expect((await lookAt(log.reply("Done.", { context: 41_000 }))).context).toMatchObject({
    basis: "reported",
    tokens: 41_000,
  });
});

describe("the signals in a transcript are listed, and leave a reported figure alone", () => {
  const failingTurns = (count) => (log) => {
    for (let turn = 0; turn < count; turn++)
      log.prompt("Try again").shell("npm test", "FAIL", true).shell("npm test", "FAIL", true);
  };

  test.each([
    ["a read of 200 lines", (log) => log.read("a.ts", source(200)), [0, 10]],
    ["a read of 201 lines", (log) => log.read("a.ts", source(201)), [5, 10]],
    ["three turns with failing commands", failingTurns(3), [0, 10]],
    ["four such turns", failingTurns(4), [30, 50]],
  ])("%s", async (_, work, [low, high]) => {
    const log = new ClaudeLog(new Home()).prompt("Fix the cart");
    work(log);
    const { context } = await lookAt(log.reply("Done.", { context: 30_000 }));
    expect(context).toMatchObject({ tokens: 30_000, signals: [{ low, high }] });
  });
});

test("a log without tool results is at least as full as its own content, and has no forecast", async () => {
  const home = new Home();
  const [path, records] = SAMPLES.cursor(home);
  const reply = { role: "assistant", message: { content: [{ type: "text", text: prose(100_000) }] } };
  home.write(path, jsonLines([...records, reply]));
  const { context, forecast } = await home.look();
  expect([context.lowerBound, context.tokens > 75_000, forecast]).toEqual([true, true, null]);
});

test("a young session's forecast learns from other sessions that the editor has followed", async () => {
  const home = new Home();
  const young = new ClaudeLog(home, "young").turn("Fix the cart").save();
  const perPrompt = () => home.json(["check", young]).forecast.perPrompt.mid;
  const before = perPrompt();
  const earlier = new ClaudeLog(home, "earlier").turn("Build the shop");
  for (let prompt = 0; prompt < 60; prompt++) earlier.turn("Now the next part", earlier.context + 500);
  earlier.save();
  await startEngine(home);
  await expect.poll(perPrompt, { timeout: 30_000, interval: 1000 }).toBeLessThan(before / 2);
});

test("no prompt is said to fit in a full window", async () => {
  expect((await lookAt(sessionAt(200_000))).forecast.promptsLeft).toEqual({ low: 0, mid: 0, high: 0 });
});
