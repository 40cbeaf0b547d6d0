// Go on, compact or start afresh.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planOfSize } from "../../src/core/plan/task";
import { runCheck } from "../../src/core/verdict/check";
import { VERDICTS } from "../../src/core/verdict/verdict";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, prose } from "../support/home";
import { after, longSession, MINUTE } from "../support/long-session";

describe("the cache", () => {
  test.each([
    ["5m", 5],
    ["1h", 60],
  ])("written for %s is warm until then, and cold after", async (cacheFor, minutes) => {
    const log = Object.assign(new ClaudeLog(new Home()), { cacheFor }).turn("Fix the cart");
    const expiresAt = log.time + minutes * MINUTE;
    expect((await after(log, minutes - 0.1)).cache).toEqual({ state: "warm", expiresAt });
    expect((await after(log, minutes + 0.1)).cache).toEqual({ state: "cold", expiresAt, cause: "pause" });
  });

  const statesOf = async (log, pauses) => {
    const states = [];
    for (const minutes of pauses) states.push((await after(log, minutes)).cache.state);
    return states;
  };
  const codex = () => new CodexLog(new Home()).prompt("Fix the cart").reply("Done.", 90_000, 80_000, 50);

  test("with no promised lifetime is in doubt from five minutes to an hour", async () => {
    expect(await statesOf(codex(), [4, 6, 59, 61])).toEqual(["warm", "unknown", "unknown", "cold"]);
  });

  test.each([
    ["outlived", 90_000, ["warm", "unknown"]],
    ["did not outlive", 0, ["unknown", "cold"]],
  ])("is judged by a pause of 20 minutes that it %s", async (_, cached, expected) => {
    const log = codex();
    log.time += 20 * MINUTE;
    expect(await statesOf(log.prompt("More").reply("Done.", 95_000, cached, 50), [15, 25])).toEqual(expected);
  });

  test("is unknown, and nothing is priced, where the log shows none", async () => {
    const log = new CodexLog(new Home()).prompt("Fix the cart").reply("Done.", 90_000, 0, 50);
    expect(await after(log, 90)).toMatchObject({ cache: { state: "unknown", expiresAt: null }, cost: null });
  });

  test("is cold once another model is chosen, at that model's prices, and warm again on going back", async () => {
    const log = longSession(390_000);
    const choose = (name) =>
      log.prompt(`<local-command-stdout>Set model to \u001b[1m${name}\u001b[22m</local-command-stdout>`);
    expect((await after(choose("Default (Opus 4.6 · Most capable)"), 1)).cache.state).toBe("warm");
    expect(await after(choose("Sonnet 4.6 (1M context)"), 1)).toMatchObject({
      cache: { state: "cold", cause: "model" },
      cost: { nextRequest: { cold: expect.closeTo(2.34) } },
      lead: [expect.stringContaining("The cache is for another model.")],
    });
    expect((await after(choose("Opus 4.6 (1M context)"), 1)).cache.state).toBe("warm");
  });

  test("is in doubt after a change of effort, until the next response", async () => {
    const log = longSession(90_000).prompt("<local-command-stdout>Set effort level to max</local-command-stdout>");
    expect(await statesOf(log, [1, 90])).toEqual(["unknown", "cold"]);
    expect(await statesOf(log.turn("More"), [1])).toEqual(["warm"]);
  });

  test("that is only in doubt is no reason to leave where even a miss costs less than a restart", async () => {
    const log = new CodexLog(new Home())
      .prompt("Fix")
      .reply("Done.", 21_000, 0, 50)
      .prompt("More")
      .reply("Done.", 72_000, 20_000, 50);
    expect(await after(log, 20)).toMatchObject({ move: "continue", cache: { state: "unknown" } });
  });

  test("is no reason to leave once the prompt has been sent", async () => {
    const log = longSession(100_000);
    expect((await after(log, 90)).move).toBe("restart");
    log.time += 90 * MINUTE;
    expect(await after(log.prompt("And the discount"), 0.1)).toMatchObject({
      move: "continue",
      cache: { state: "warm" },
    });
  });
});

describe("the cost", () => {
  test("of 390K after 90 idle minutes says to start afresh", async () => {
    const answer = await after(longSession(390_000), 90);
    expect(answer).toMatchObject({
      verdict: "new-session",
      move: "restart",
      action: { kind: "hand-off" },
      lead: ["The cache has expired. Going on costs ≈$3.90; a restart ≈$0.71–1.08."],
      cost: { unit: "dollars", nextRequest: { warm: expect.closeTo(0.195), cold: expect.closeTo(3.9) } },
    });
    // 62K written for an hour and read six times, and 2,000 tokens of output.
    expect(answer.cost.options.restart).toMatchObject({ first: { mid: expect.closeTo(0.856) }, payback: 0 });
  });

  test("of compacting includes reading everything once more", async () => {
    const log = longSession(390_000);
    const [warm, cold] = [await after(log, 1), await after(log, 90)].map(({ cost }) => cost.options.compact);
    expect(cold.first.mid - warm.first.mid).toBeCloseTo(3.9 - 0.195);
    expect([warm.payback, warm.context.mid]).toEqual([5, expect.closeTo(57_000, -3)]);
  });

  test("follows the tier, and a price that rises with the prompt", async () => {
    const fast = longSession(100_000).reply("Done.", { context: 100_000, usage: { speed: "fast" } });
    expect((await after(fast, 1)).cost.nextRequest.warm).toBeCloseTo(0.3);
    const { options } = (await after(longSession(400_000, { model: "claude-sonnet-4-5[1m]" }), 1)).cost;
    expect([options.continue.perRequest, options.restart.perRequest]).toEqual([0.24, expect.closeTo(0.0186, 3)]);
  });

  test("of a model with no price is a multiple of a fresh session's request", async () => {
    const home = new Home();
    home.settings({ contextWindow: 1_000_000 });
    const answer = await after(longSession(310_000, { home, model: "office-large" }), 1);
    expect(answer.cost).toMatchObject({ unit: "fresh-requests", nextRequest: { warm: expect.closeTo(5) } });
    expect(answer.lead[0]).toContain("for ≈5× a fresh session’s request");
  });

  test("of a free model is no reason for anything", async () => {
    const home = new Home();
    home.settings({ contextWindow: 1_000_000, prices: [{ model: "office-large", input: 0, output: 0 }] });
    expect(await after(longSession(310_000, { home, model: "office-large" }), 90)).toMatchObject({
      verdict: "go",
      cost: null,
    });
  });

  test("of a restart is learnt from the user's own sessions", async () => {
    const home = new Home();
    for (const id of "abcde")
      await after(
        new ClaudeLog(home, id).turn("Look at it", 60_000).turn("More", 70_000).edit("cart.ts").reply("Done."),
        1,
      );
    const resumed = new ClaudeLog(home, "resumed").turn("Go on with it", 150_000);
    expect((await after(resumed, 1)).cost.freshSession).toMatchObject({
      fixedPrompt: { mid: expect.closeTo(60_000, -3) },
      reading: { mid: expect.closeTo(10_000, -3) },
      sessionsSeen: 5,
    });
  });
});

describe("the move", () => {
  const working = () => longSession(390_000).prompt("Add the discount");

  test.each([
    ["an edit", (log) => log.edit("cart.ts"), "compact"],
    [
      "a check that passes and one that fails",
      (log) => log.edit("cart.ts").shell("tsc", "").shell("npm test", "1 failed", true),
      "compact",
    ],
    ["a failing check", (log) => log.edit("cart.ts").shell("npm test", "1 failed", true), "compact"],
    ["a commit with a task open", (log) => log.todos({ Tax: "pending" }).shell("git commit -m x", ""), "compact"],
    [
      "notes alone",
      (log) => log.edit("notes.md").call("Write", { file_path: "/tmp/probe.sh", content: "" }).result("Written."),
      "restart",
    ],
    ["a commit", (log) => log.edit("cart.ts").shell("git commit -m x", ""), "restart"],
    ["a passing check", (log) => log.edit("cart.ts").shell("npm test", "3 passed"), "restart"],
    ["the last task", (log) => log.edit("cart.ts").todos({ Tax: "completed" }), "restart"],
  ])("after %s", async (_, work, move) => {
    expect((await after(work(working()).reply("Done."), 1)).move).toBe(move);
  });

  test("to compact names what to keep, and gives way to a restart when the cache is cold", async () => {
    const log = working().todos({ "Add\nthe tax": "in_progress", Ship: "pending" }).edit("src/cart.ts").reply("Done.");
    expect((await after(log, 1)).action).toEqual({
      kind: "copy",
      label: "Copy /compact",
      command:
        "/compact Keep the goal, my instructions, the open tasks (Add the tax; Ship), the edits to cart.ts and any failing check.",
    });
    expect((await after(log, 90)).move).toBe("restart");
  });

  test("waits for the end of the turn, and stays the same through it", async () => {
    const log = working();
    for (const step of [() => log.edit("cart.ts"), () => log.shell("npm test", "3 passed"), () => log.edit("tax.ts")])
      expect(await after(step(), 0.1)).toMatchObject({
        headline: "Compact or restart after this turn",
        advice: "Let the agent finish. Then send /compact, or hand off if the task is done.",
      });
  });

  test("is to go on after compacting a session whose first request held a resumed conversation", async () => {
    const log = new ClaudeLog(new Home()).turn("Go on with it", 136_000).compact();
    expect(await after(log, 1)).toMatchObject({ verdict: "go", cache: { state: "cold", cause: "compaction" } });
  });

  test("is not to leave just because a compaction made the cache cold", async () => {
    expect(await after(longSession(390_000).compact(50_000), 0.1)).toMatchObject({ move: "continue" });
  });

  test("is no compaction where the last one kept nearly everything", async () => {
    const log = longSession(390_000)
      .compact(130_000)
      .turn("More", 175_000)
      .prompt("More")
      .edit("cart.ts")
      .reply("Done.");
    expect((await after(log, 1)).move).toBe("restart");
  });

  test("rests on a warm cache during a long command, while the next request is priced cold", async () => {
    const log = Object.assign(longSession(100_000), { cacheFor: "5m" })
      .prompt("Test it")
      .call("Bash", { command: "make" });
    const { move, cost } = await after(log, 12);
    expect([move, cost.options.continue.first.mid]).toEqual(["continue", expect.closeTo(0.626)]);
  });

  test("is not to leave for a ceiling that a fresh session would pass as well", async () => {
    const log = longSession(50_000);
    log.home.settings({ contextCeiling: 30_000 });
    expect(await after(log, 1)).toMatchObject({ verdict: "caution", move: "continue" });
  });

  test.each([0, 95])("waits for the week's reset once the week is spent, with the day at %i%", async (current_day) => {
    const log = longSession(390_000);
    const tracker = { current_day, daily_limit: 100, current_week: 100, weekly_limit: 100, week_reset: "on Friday" };
    log.home.write("shop/State/token_tracker.json", tracker);
    const { headline, lead, advice } = await after(log, 1);
    expect([headline, lead[0].slice(0, 17), advice]).toEqual([
      "Wait",
      "100% of this week",
      "Wait until the budget resets on Friday. Hand off to a new session.",
    ]);
  });

  const small = (context, home) => longSession(context, { home, model: "claude-opus-4-6" });

  test("is to go on where the 65% mark is all that speaks against it", async () => {
    expect(await after(small(130_300), 1)).toMatchObject({
      verdict: "new-session",
      move: "continue",
      lead: [expect.stringMatching(/he context has just passed the 65% mark/)],
      advice: "Finish this thread here, and start afresh before the next task.",
    });
  });

  test("is not to go on where the next prompt will probably be cut", async () => {
    const log = new ClaudeLog(new Home());
    log.model = "claude-opus-4-6";
    log.turn("Fix the cart", 37_000);
    for (let fill = 0; fill < 4; fill++) log.compact().turn("More", 40_000).turn("Build the next part", 152_000);
    expect(await after(log, 1)).toMatchObject({
      move: "restart",
      lead: [expect.stringContaining("during the next prompt")],
    });
  });

  test("follows the user's own marks and ceiling", async () => {
    const log = longSession(90_000);
    const answers = [];
    for (const settings of [
      {},
      { "marks.caution": 9 },
      { "marks.newSession": 8 },
      { "marks.stop": 8 },
      { contextCeiling: 89_999 },
    ]) {
      log.home.settings(settings);
      const { verdict, move } = await after(log, 1);
      answers.push(`${verdict} ${move}`);
    }
    expect(answers).toEqual([
      "go continue",
      "caution continue",
      "new-session continue",
      "stop restart",
      "new-session restart",
    ]);
  });

  test("for work that fits no session says where to split it", async () => {
    expect(await after(small(40_000), 1, { tasks: 200 })).toMatchObject({
      verdict: "caution",
      lead: [
        "By a rule of thumb, the 200 tasks left need ≈400–800K, more than one session holds. Split the work after about 40 tasks.",
      ],
    });
  });

  test("does not hide a week that is nearly spent", async () => {
    const log = longSession(390_000);
    log.home.write("shop/State/token_tracker.json", { current_week: 96, weekly_limit: 100 });
    expect((await after(log, 1)).lead).toEqual([
      expect.stringContaining("re-reads"),
      expect.stringContaining("96% of this week"),
    ]);
  });
});

test("more tasks, context or spend never give milder advice", async () => {
  const amounts = fc.record({ tasks: fc.nat(80), percent: fc.nat(45), day: fc.nat(55), week: fc.nat(55) });
  const setting = fc.record({
    window: fc.constantFrom(32_000, 200_000, 1_000_000),
    cacheFor: fc.constantFrom("5m", "1h"),
    pause: fc.constantFrom(1, 20, 90),
    steps: fc.constantFrom(0, 5),
    stepSize: fc.integer({ min: 500, max: 9000 }),
    ceiling: fc.constantFrom(0, 120_000),
  });
  await fc.assert(
    fc.asyncProperty(
      setting,
      fc.array(fc.tuple(amounts, amounts), { minLength: 40, maxLength: 40 }),
      async (given, pairs) => {
        const home = new Home({ keep: true });
        home.settings({ contextWindow: given.window, contextCeiling: given.ceiling });
        const log = Object.assign(new ClaudeLog(home), { cacheFor: given.cacheFor, model: "claude-opus-4-6" });
        log.turn("Fix the cart", 8000);
        for (let step = 0; step < given.steps; step++) log.prompt(prose(given.stepSize)).edit("cart.ts").reply("Done.");
        log.save();
        home.now = log.time + given.pause * MINUTE;
        const project = home.open();
        const [session, shared] = [(await home.latest("exact", project)).session(), project.sharedFacts()];
        home.remove();
        const adviceAt = ({ tasks, percent, day, week }) => {
          session.vitals.gauge.latest.tokens = Math.min(given.window, 9000 + (percent * given.window) / 100);
          const tracker = { changedAt: home.now, day: { used: day, limit: 100 }, week: { used: week, limit: 100 } };
          const { verdict, move, newSession } = runCheck({ session, plan: planOfSize(tasks) }, { ...shared, tracker });
          return [-VERDICTS.indexOf(verdict), Number(move !== "continue"), Number(newSession)];
        };
        for (const [base, more] of pairs)
          for (const key in more) {
            const [before, later] = [adviceAt(base), adviceAt({ ...base, [key]: base[key] + more[key] })];
            expect(
              later.every((gravity, index) => gravity >= before[index]),
              `${JSON.stringify(base)} with more ${key}`,
            ).toBe(true);
          }
      },
    ),
    { numRuns: 40 },
  );
});
