// The advice as each surface gives it.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { answerHook, answerStatusLine } from "../../src/api/hook";
import { advisory } from "../../src/present/advisory";
import { checkText } from "../../src/present/check";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { startEngine } from "../support/live";
import { longSession, MINUTE } from "../support/long-session";

const payloadOf = (log, rest = {}) =>
  JSON.stringify({ session_id: log.id, transcript_path: log.save(), cwd: log.cwd, ...rest });

async function hook(log, hook_event_name, rest = {}) {
  const { output } = await answerHook(log.home.open(), payloadOf(log, { hook_event_name, prompt: "Go on", ...rest }));
  return output ? JSON.parse(output) : undefined;
}

const statusLine = async (log, rest) => (await answerStatusLine(log.home.open(), payloadOf(log, rest))).output;

function idleFor(minutes, log) {
  log.save();
  log.home.stopClock(log.time + minutes * MINUTE);
  return log;
}

test("check answers in five lines, and gives the rest with --why", () => {
  const { home } = idleFor(90, longSession(390_000));
  expect(home.run(["check"]).stdout.split("\n")).toEqual([
    "START AFRESH: The cache has expired. Going on costs ≈$3.90; a restart",
    "≈$0.71–1.08.",
    'Hand off to a new session. Run "leeway handoff".',
    expect.stringMatching(/^39% context, 390K of 1M · /),
    "Next request ≈$3.90 · cache expired 30 min ago",
    "Claude Code · Fix the cart · 90 min ago",
    "",
  ]);
  const why = home.run(["check", "--why"]).stdout;
  expect(why).toMatch(/Start afresh +≈\$0\.71–1\.08 once, then ≈\$0\.03 a request/);
  expect(why.match(/A subscription/g)).toHaveLength(1);
  expect(Math.max(...why.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(80);
});

test("check takes a session's id, or enough of its start", () => {
  const home = new Home();
  for (const id of ["7f3a9c-one", "7f3a9c-two"]) new ClaudeLog(home, id, `/elsewhere/${id}`).turn(`Fix ${id}`).save();
  expect(home.json(["check", "7f3a9c-t"]).session).toMatchObject({ id: "7f3a9c-two", title: "Fix 7f3a9c-two" });
  expect(home.run(["check", "7f3a9c"])).toMatchObject({ status: 2, stderr: expect.stringContaining("More than one") });
  expect(home.run(["check", "0000"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no session has that id"),
  });
});

test("a typed task count holds on every surface until it is cleared", async () => {
  const log = new ClaudeLog(new Home()).turn("Fix the cart", 90_000);
  const { home } = log;
  log.save();
  const live = await startEngine(home);
  const headline = ({ status }) => status.headline;
  expect(home.json(["check", "--tasks", "8"]).move).toBe("restart");
  expect(home.json(["check"]).move).toBe("continue");

  await live.service.setTasksLeft({ tasks: 8 });
  await live.until(headline).toBe("Start afresh");
  expect(live.snapshot.plan).toMatchObject({ name: "Your task count", drop: "Clear this count" });
  expect(home.json(["check"]).reasons[0]).toBe("45% of the context is used, with 8 tasks left.");
  expect(await statusLine(log)).toMatch(/^Start afresh: 8 tasks left/);

  expect(home.json(["check", "--clear-tasks"]).move).toBe("continue");
  await live.until(headline).toBe("Go on, with care");
  home.json(["check", "--tasks", "6", "--keep"]);
  await live.until(({ status }) => status.text).toMatch(/^Start afresh: 6 tasks left/);
});

describe("a prompt into a cold and costly session", () => {
  test("warns the user once for each pause, and not the agent", async () => {
    const log = idleFor(90, longSession(390_000));
    expect(await hook(log, "UserPromptSubmit", { prompt: "<task-notification>" })).toBeUndefined();
    expect(await hook(log, "UserPromptSubmit")).toEqual({
      systemMessage: expect.stringMatching(
        /^Leeway: The cache has expired\. Going on costs ≈\$3\.90; .* paste its prompt/,
      ),
    });
    expect(await hook(log, "UserPromptSubmit")).toBeUndefined();
    log.time = log.home.now;
    expect(await hook(idleFor(90, log.turn("More")), "UserPromptSubmit")).toHaveProperty("systemMessage");
  });

  test("names /clear as the way out where the connection has the hook for it", async () => {
    const log = idleFor(90, longSession(390_000));
    log.home.json(["connect", "claude-code"]);
    expect((await hook(log, "UserPromptSubmit")).systemMessage).toMatch(/--write\) and type \/clear\.$/);
  });

  test("warns only once in all where a restart saves little", async () => {
    const log = idleFor(90, longSession(100_000));
    expect(await hook(log, "UserPromptSubmit")).toHaveProperty("systemMessage");
    log.time = log.home.now;
    expect(await hook(idleFor(90, log.turn("More")), "UserPromptSubmit")).toBeUndefined();
  });

  test("warns once while a long transcript is still being read, whatever compactions turn up in it", async () => {
    const log = longSession(100_000);
    for (let part = 0; part < 3; part++) log.shell("cat log", "x ".repeat(3_000_000)).compact().turn("More", 100_000);
    idleFor(90, log.shell("cat log", "x ".repeat(1_000_000)).turn("More", 390_000));
    const replies = [];
    for (let call = 0; call < 5; call++) replies.push(await hook(log, "UserPromptSubmit"));
    expect(replies.filter((reply) => reply?.systemMessage)).toHaveLength(1);
  });

  test("is seen as such where the agent has already logged it", async () => {
    const log = longSession(390_000);
    log.time += 90 * MINUTE;
    expect(await hook(idleFor(0, log.prompt("Go on")), "UserPromptSubmit")).toHaveProperty("systemMessage");
  });

  test("is held back once, with the setting", async () => {
    const log = idleFor(90, longSession(390_000));
    log.home.settings({ holdColdPrompts: true });
    expect(await hook(log, "UserPromptSubmit")).toEqual({
      decision: "block",
      reason: expect.stringContaining("was not sent"),
    });
    expect(await hook(log, "UserPromptSubmit")).toBeUndefined();
  });

  test.each([
    ["warm", 390_000, 30],
    ["small", 60_000, 90],
  ])("is not one into a %s session", async (_, context, minutes) => {
    expect(await hook(idleFor(minutes, longSession(context)), "UserPromptSubmit")).toBeUndefined();
  });
});

test("a move that pays is told to the user once, at the end of a turn, and never to the agent", async () => {
  const log = idleFor(0.1, longSession(390_000).prompt("More").edit("cart.ts"));
  expect(await hook(log, "PostToolUse")).toBeUndefined();
  expect(await hook(log, "Stop")).toEqual({
    systemMessage: expect.stringMatching(/Compacting costs .* Send \/compact/),
  });
  expect(await hook(log, "Stop")).toBeUndefined();
});

test("the status line's word on the cache holds for the other surfaces, until the next response", async () => {
  const log = idleFor(50, longSession(390_000));
  const expires_at = Math.round(log.time / 1000) + 100 * 60;
  await statusLine(log, { prompt_cache: { warm: true, ttl: "1h", expires_at } });
  expect((await idleFor(90, log).home.look()).cache).toEqual({ state: "warm", expiresAt: expires_at * 1000 });
  log.time += 90 * MINUTE;
  expect((await idleFor(30, log.turn("More")).home.look()).cache.state).toBe("warm");
});

describe("in the editor", () => {
  test("a large session that waits shows the time left on its cache, and its expiry notifies nobody", async () => {
    const home = new Home();
    const session = (id, minutesAgo) =>
      Object.assign(new ClaudeLog(home, id), {
        cacheFor: "5m",
        model: "claude-opus-4-6[1m]",
        time: Date.now() - minutesAgo * MINUTE,
      })
        .turn("Fix the cart", 37_000)
        .turn("More", 90_000)
        .save();
    session("lapsed", 7);
    const live = await startEngine(home);
    await live.until(({ status }) => status.text).toBe("Start afresh: cache is cold · 9% context");
    session("warm", 1);
    await live.until(({ status }) => status.text).toMatch(/^Go on · 9% context · cache [34] min$/);
    expect(live.notices).toEqual([]);
  });

  test("each kind of trouble notifies by itself, and a limit does with no session", async () => {
    const home = new Home();
    home.write("shop/State/token_tracker.json", {
      current_day: 95,
      daily_limit: 100,
      current_week: 96,
      weekly_limit: 100,
    });
    const live = await startEngine(home);
    await expect
      .poll(() => live.notices.map(({ text }) => text.slice(0, 12)))
      .toEqual(["95% of today", "96% of this "]);
    longSession(390_000, { home }).save();
    await live
      .until(() => live.notices.slice(2))
      .toMatchObject([{ setting: "notify.newSession", action: { kind: "hand-off" } }]);
  });
});

test("every surface gives the same move", async () => {
  const session = fc.record({
    context: fc.integer({ min: 40, max: 195 }),
    model: fc.constantFrom("claude-opus-4-6", "claude-opus-4-6[1m]"),
    minutes: fc.constantFrom(2, 90),
    edits: fc.boolean(),
    tasks: fc.option(fc.nat(12), { nil: undefined }),
  });
  await fc.assert(
    fc.asyncProperty(session, async ({ context, model, minutes, edits, tasks }) => {
      const home = new Home();
      const log = Object.assign(new ClaudeLog(home), { model, time: Date.now() - minutes * MINUTE });
      log.turn("Fix the cart", 37_000).prompt("More");
      (edits ? log.edit("cart.ts") : log).reply("Done.", { context: context * 1000 }).save();
      await home.api().setTasksLeft({ tasks });
      const { check, session: summary } = await home.api().check({ skipLedger: true });
      const live = await startEngine(home);
      await live.until((snapshot) => snapshot?.status.session).toBeTruthy();
      const { status } = live.snapshot;
      const tool_input = { plan: "1. Do it\n".repeat(tasks ?? 0) };
      const told = tasks >= 3 && (await hook(log, "PreToolUse", { tool_name: "ExitPlanMode", tool_input }));
      const texts = [status.text, checkText(check, summary), await statusLine(log), advisory(check), summary.headline];
      expect(status.move).toBe(check.move);
      for (const text of [...texts, ...(told ? [told.hookSpecificOutput.additionalContext] : [])])
        expect(/^(?:leeway: )?(compact|start afresh)?/.exec(text.toLowerCase())[1]).toBe(
          { compact: "compact", restart: "start afresh" }[check.move],
        );
    }),
    { numRuns: 15 },
  );
});
