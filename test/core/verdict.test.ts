import { describe, expect, test } from "vitest";
import { runCheck } from "../../src/core/verdict/check";
import { sessionNotices } from "../../src/core/verdict/notices";
import { noticeView } from "../../src/present/notices";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, prose } from "../support/home";

function verdictAt({ context, day, week, tasks }) {
  const home = new Home();
  if (context) new ClaudeLog(home).turn("Fix the cart", context).save();
  if (day || week)
    home.write("shop/State/token_tracker.json", {
      current_day: day ?? 0,
      current_week: week ?? 0,
      daily_limit: 100_000,
      weekly_limit: 100_000,
    });
  return home.look(undefined, { tasks });
}

test.each([
  [{}, "unknown", false],
  [{ day: 1 }, "go", false],
  [{ context: 79_999 }, "go", false],
  [{ context: 79_999, tasks: 20 }, "go", false],
  [{ context: 40_000, tasks: 200 }, "caution", false],
  [{ context: 80_000 }, "caution", false],
  [{ context: 80_000, tasks: 4 }, "caution", false],
  [{ context: 80_000, tasks: 5 }, "new-session", true],
  [{ context: 130_000 }, "caution", false],
  [{ context: 130_001 }, "new-session", true],
  [{ context: 170_000 }, "new-session", true],
  [{ context: 170_001 }, "stop", true],
  [{ day: 69_999, week: 69_999 }, "go", false],
  [{ day: 70_000 }, "caution", false],
  [{ week: 70_000 }, "caution", false],
  [{ day: 89_999, week: 89_999 }, "caution", false],
  [{ day: 90_000 }, "defer", false],
  [{ week: 90_000 }, "warn", false],
  [{ context: 170_001, day: 90_000 }, "stop", true],
  [{ context: 130_001, day: 90_000 }, "defer", true],
  [{ context: 130_001, week: 90_000 }, "new-session", true],
  [{ context: 80_000, week: 90_000 }, "warn", false],
])("%o gives %s", async (facts, verdict, newSession) => {
  expect(await verdictAt(facts)).toMatchObject({ verdict, newSession });
});

test("every row that applies gives a reason with its number", async () => {
  const { reasons } = await verdictAt({ context: 140_000, day: 95_000, week: 72_000 });
  expect(reasons.map((reason) => /\d+%/.exec(reason)[0])).toEqual(["95%", "70%", "72%"]);
});

test.each([
  [157_000, "new-session"],
  [157_001, "stop"],
])("with auto-compaction at 167K, %i tokens give %s", async (context, verdict) => {
  const home = new Home();
  Object.assign(new ClaudeLog(home), { model: "claude-sonnet-4-6" }).turn("Fix the cart", context).save();
  expect(await home.look()).toMatchObject({ verdict, context: { compactsAt: 167_000 } });
});

test.each([
  [1, "here", "go"],
  [5, "in a fresh session", "new-session"],
  [12, "in no one session", "new-session"],
])("%i tasks as large as the finished ones fit %s", async (tasks, fits, verdict) => {
  const home = new Home();
  const log = new ClaudeLog(home);
  for (const part of "abcde")
    log
      .prompt(`Build part ${part}: ${prose(50_000)}`)
      .edit(`${part}.ts`)
      .reply("Done.");
  log.turn("Tidy up", 78_000).save();
  expect(await home.look(undefined, { tasks })).toMatchObject({ verdict, capacity: { fits } });
});

test("four explorations, a plan read back and 15 tasks are 65–90% by signals", async () => {
  const signals = { explorations: 4, planReadBack: true };
  const { verdict, context } = await new Home().look(undefined, { signals, tasks: 15 });
  expect([verdict, context.basis, context.range.low, context.range.high]).toEqual([
    "new-session",
    "signals",
    130_000,
    180_000,
  ]);
});

test("a subscription limit binds only its own agent, and only until it resets", async () => {
  const home = new Home();
  const resets_at = Math.round(Date.now() / 1000) + 3600;
  const codex = new CodexLog(home)
    .prompt("Fix it")
    .reply("Done.", 20_000, 0, 50, { primary: { used_percent: 93, window_minutes: 300, resets_at } })
    .save();
  const claude = new ClaudeLog(home).turn("Fix it").save();
  await home.usage();
  expect([(await home.look(codex)).verdict, (await home.look(claude)).verdict]).toEqual(["defer", "go"]);
  home.now = (resets_at + 1) * 1000;
  expect((await home.look(codex)).verdict).toBe("go");
});

test("the user's own limit counts input, cache writes and output, but no cache reads", () => {
  const home = new Home();
  home.settings({ "budget.fiveHours": 200 });
  new ClaudeLog(home).turn("Fix the cart", 50_000).save();
  expect(home.json(["check"])).toMatchObject({ verdict: "defer", budget: { daily: { used: 190, limit: 200 } } });
});

describe("notifications", () => {
  const noticeIn = async (home) => {
    const project = home.open();
    const session = (await project.sessions.latest(project.roots, "exact")).session();
    const check = runCheck({ session }, project.sharedFacts());
    const [notice] = sessionNotices(session, check, project.machine.settings);
    return notice && noticeView(notice, check, session);
  };

  test("new-session waits for the turn to end, and stop does not", async () => {
    const home = new Home();
    const log = new ClaudeLog(home).prompt("Fix the cart").call("Bash", { command: "ls" }, { context: 140_000 });
    log.save();
    expect(await noticeIn(home)).toBeUndefined();
    log.result("a").reply("Done.").save();
    expect(await noticeIn(home)).toMatchObject({ severity: "warning", action: { kind: "hand-off" } });
    log.prompt("More").call("Bash", { command: "ls" }, { context: 180_000 }).save();
    expect((await noticeIn(home)).text).toMatch(/Fix the cart: .*90% .* Let the agent finish. Then send/);
  });

  test("a level keeps its key until a compaction re-arms it", async () => {
    const home = new Home();
    const log = new ClaudeLog(home);
    const keys = [];
    for (const next of [
      () => log.turn("A", 140_000),
      () => log.turn("B", 150_000),
      () => log.compact().turn("C", 140_000),
    ]) {
      next().save();
      keys.push((await noticeIn(home)).key);
    }
    expect([keys[0] === keys[1], keys[1] === keys[2]]).toEqual([true, false]);
  });

  test("caution speaks only at a moment that matters", async () => {
    const home = new Home();
    const log = new ClaudeLog(home).turn("Fix the cart", 90_000);
    log.save();
    expect(await noticeIn(home)).toBeUndefined();
    log.prompt("Look around").delegate({}).delegate({}).save();
    expect((await noticeIn(home)).setting).toBe("notify.caution");
  });

  test("an old session and a silenced kind say nothing", async () => {
    const home = new Home();
    new ClaudeLog(home).turn("Fix the cart", 190_000).save();
    home.now = Date.now() + 3_600_000;
    expect(await noticeIn(home)).toBeUndefined();
    home.now = undefined;
    home.settings({ "notify.stop": false });
    expect(await noticeIn(home)).toBeUndefined();
  });
});

test("a subscription limit that one session reported binds the agent's other sessions", async () => {
  const home = new Home();
  const primary = { used_percent: 93, window_minutes: 300, resets_at: Math.round(Date.now() / 1000) + 3600 };
  new CodexLog(home, "0100-first").prompt("Fix it").reply("Done.", 20_000, 0, 50, { primary }).save();
  const other = new CodexLog(home, "0200-other").prompt("Test it").reply("Done.", 20_000, 0, 50).save();
  await home.usage();
  expect(await home.look(other)).toMatchObject({ verdict: "defer", budget: { daily: { percent: 93 } } });
});

test.each([
  [130_000, ["65% of the context is used, with 5 tasks left."]],
  [140_000, ["70% of the context is used, with 5 tasks left."]],
])("with five tasks left, the reasons give a context of %i once", async (context, reasons) => {
  expect(await verdictAt({ context, tasks: 5 })).toMatchObject({ reasons, partial: false });
});

test("a week's limit alone is enough to say go", async () => {
  const home = new Home();
  home.settings({ "budget.weekly": 100_000 });
  expect((await home.look(undefined, { skipLedger: false })).verdict).toBe("go");
});
