import { renameSync, utimesSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ownLimits, subscriptionLimits } from "../../src/core/limits/limits";
import { latestReadings } from "../../src/core/limits/readings";
import { writeTitles } from "../../src/engine/machine/titles";
import { percentBeside } from "../../src/present/format";
import { limitDetails, limitPercent, paceSentence } from "../../src/present/limits";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";

const [MINUTE, QUARTER, HOUR] = [60_000, 900_000, 3_600_000];
/** Ten minutes into a quarter hour, on a Wednesday. */
const NOW = Date.UTC(2027, 0, 6, 15, 10);
const RESET = Date.UTC(2027, 0, 6, 18);

/** A figure every five minutes, the last of them now. */
const timed = (figures) => figures.map((figure, place) => [NOW - (figures.length - 1 - place) * 5 * MINUTE, figure]);
const RISING = [44, 47, 50, 53, 56, 59, 62, 65, 68];

async function limitIn(home, path = undefined, skipLedger = false) {
  const { check } = await home.api(home.open()).check({ transcript: path, skipLedger });
  return check.budget.limits[0];
}

describe("a subscription", () => {
  function codex(
    home,
    readings,
    { id = "a", minutes = 300, resetsAt = RESET, tokens = 20_000, cwd = home.project } = {},
  ) {
    const log = new CodexLog(home, id, { cwd }, readings[0][0] - MINUTE);
    for (const [time, used_percent] of readings) {
      log.time = time - 2000;
      const primary = { used_percent, window_minutes: minutes, resets_at: resetsAt / 1000 };
      log.prompt("Fix it").reply("Done.", tokens, 0, 50, { primary });
    }
    return log.save();
  }
  const start = (now = NOW) => Object.assign(new Home(), { now });

  test("a steady rise gives a range of times, and names the session", async () => {
    const home = start();
    const path = codex(home, timed(RISING));
    await home.usage();
    const limit = await limitIn(home, path);
    expect(paceSentence(limit, NOW, "codex:a")).toBe(
      "At this pace the 5-hour limit is full at ≈15:35–17:00, before it resets at 18:00; this session spends most.",
    );
    expect(limitDetails(limit, NOW).join(" · ")).toBe("Codex subscription · resets at 18:00 · full at ≈15:35–17:00");
  });

  test.each([
    ["one reading", [68], {}],
    ["ten minutes of readings", [50, 59, 68], {}],
    ["one burst", [20, 20, 20, 21, 67, 67, 67, 68, 68], {}],
    ["a reset that comes first", RISING, { resetsAt: NOW + 45 * MINUTE }],
    [
      "a week that would take hours",
      [52, 53, 54, 55, 56, 57, 58, 59, 60],
      { minutes: 10_080, resetsAt: NOW + 99 * HOUR },
    ],
    ["a reset by the vendor", [...RISING.map((figure) => figure + 20), 1, 2, 3], {}],
    ["a limit that is full", RISING.map((figure) => figure + 32), {}],
  ])("there is none for %s", async (_, figures, options) => {
    const home = start();
    const limit = await limitIn(home, codex(home, timed(figures), options));
    expect([limit.percent, limit.pace]).toEqual([figures.at(-1), undefined]);
  });

  test("it outlasts a short pause, and lapses after a long one", async () => {
    const home = start(NOW + 15 * MINUTE);
    const path = codex(home, timed(RISING));
    expect((await limitIn(home, path)).pace.earliest).toBeGreaterThan(home.now);
    home.now = NOW + 20 * MINUTE;
    expect((await limitIn(home, path)).pace).toBeUndefined();
  });

  test("sessions' readings make one trail, and only that agent's sessions can be its spender", async () => {
    const home = start();
    const path = codex(home, timed(RISING).slice(7));
    codex(home, timed(RISING).slice(0, 7), { id: "b", cwd: "/code/blog" });
    Object.assign(new ClaudeLog(home), { time: NOW - MINUTE })
      .reply("Done.", { output: 900_000 })
      .save();
    await home.usage();
    const sentence = async () => paceSentence(await limitIn(home, path), NOW, "codex:a");
    expect(await sentence()).toMatch(/; another Codex session in blog spends most\.$/);
    writeTitles(home.open().machine.store, { "codex:b": { title: "Add a feed", lastUsedAt: NOW } });
    expect(await sentence()).toMatch(/; “Add a feed” \(Codex\) spends most\.$/);
    home.now = NOW + 11 * MINUTE;
    expect(paceSentence(await limitIn(home, path, true), home.now)).toMatch(/resets at 18:00\.$/);
  });

  test("Claude Code's status line leaves a trail, even after a damaged one", async () => {
    const home = new Home();
    const damaged = { agent: "claude-code", minutes: 300, percent: 9, resetsAt: RESET, time: NOW - HOUR, trail: [7] };
    home.write("leeway/observed/plan-limits.json", [damaged]);
    const log = new ClaudeLog(home);
    for (const [time, used_percentage] of timed(RISING).filter((_, place) => place % 2 === 0)) {
      home.stopClock(time);
      const path = Object.assign(log, { time: time - 20_000 })
        .turn("Go on")
        .save();
      const rate_limits = { five_hour: { used_percentage, resets_at: RESET / 1000 } };
      const call = { session_id: log.id, transcript_path: path, cwd: home.project, rate_limits };
      expect(home.run(["statusline"], call).stdout).toContain(`${used_percentage}% of 5 h`);
    }
    // A check has the ledger updated, to learn who is spending.
    await expect
      .poll(() => home.json(["check"]).budget.daily.pace, { timeout: 20_000 })
      .toMatchObject({ spender: { agentLabel: "Claude Code", project: "shop" } });
  });
});

describe("the user's own limits", () => {
  function spend(settings, spending) {
    const home = Object.assign(new Home(), { now: NOW });
    home.settings(settings);
    const log = new ClaudeLog(home);
    for (const [time, output] of spending) Object.assign(log, { time: time - MINUTE }).reply("Done.", { output });
    return limitIn(home, log.save());
  }
  const lately = timed(Array(9).fill(5000));

  test.each([
    ["budget.daily", "today’s limit is full at ≈15:30–16:40, before it resets at midnight"],
    ["budget.weekly", "this week’s limit is full at ≈15:30–16:40, before it resets Mon"],
  ])("%s has a pace, unless it is hours from full", async (setting, words) => {
    expect(paceSentence(await spend({ [setting]: 90_000 }, lately), NOW)).toBe(
      `At this pace ${words}; one Claude Code session in shop spends most.`,
    );
    expect((await spend({ [setting]: 300_000 }, lately)).pace).toBeUndefined();
  });

  test("use that drops out of the five hours makes room, and its reset does not end the pace", async () => {
    const withOld = (tokens, hoursAgo, limit) =>
      spend({ "budget.fiveHours": limit }, [[NOW - hoursAgo * HOUR, tokens], ...lately]);
    expect((await withOld(200_000, 3, 290_000)).pace).toBeDefined();
    expect((await withOld(200_000, 4.9, 290_000)).pace).toBeUndefined();
    expect(paceSentence(await withOld(1000, 4.9, 90_000), NOW)).toMatch(/5-hour limit is full at ≈15:30–16:40; one/);
  });
});

test("a tracker has a pace from its changes, also when each one replaces the file", async () => {
  const home = new Home();
  let limits = [];
  for (const [time, figure] of timed(RISING)) {
    const draft = home.write("shop/state/draft", { current_day: figure * 2000, current_week: figure * 2500 });
    utimesSync(draft, time / 1000, time / 1000);
    renameSync(draft, draft.replace(/draft$/, "token_tracker.json"));
    home.now = time;
    limits = (await home.look()).budget.limits;
  }
  // The week names no reset.
  expect(limits.map(({ pace }) => pace)).toEqual([
    { earliest: NOW + 25 * MINUTE, latest: NOW + 110 * MINUTE },
    undefined,
  ]);
});

describe("for any spending", () => {
  const START = NOW - 10 * MINUTE;
  const LIMIT = 100;
  const spendings = fc.array(fc.tuple(fc.integer({ min: -330, max: 14 }), fc.integer({ min: 1, max: 6 })), {
    maxLength: 8,
  });
  const recent = fc.array(fc.tuple(fc.integer({ min: -50, max: 14 }), fc.integer({ min: 1, max: 6 })), {
    minLength: 10,
    maxLength: 30,
    size: "max",
  });
  const histories = fc.tuple(spendings, recent).map((parts) => parts.flat());

  /** Each of the user's own limits, and a subscription that is read every minute. */
  function limitsAt(minute, history) {
    const now = START + minute * MINUTE;
    const usedBy = (end) =>
      history.reduce((total, [at, amount]) => total + (at <= Math.min(end, minute) ? amount : 0), 0);
    const quarters = Array.from({ length: 23 }, (_, place) => (place - 22) * 15).map((at) => [
      START + at * MINUTE,
      usedBy(at + 14) - usedBy(at - 1),
    ]);
    const readings = Array.from({ length: 90 }, (_, place) => minute - 89 + place).map((at) => ({
      time: START + at * MINUTE,
      minutes: 300,
      percent: usedBy(at),
      resetsAt: START + 80 * MINUTE,
    }));
    const settings = { "budget.fiveHours": LIMIT, "budget.daily": LIMIT, "budget.weekly": LIMIT };
    return [
      ...ownLimits({ asOf: now, quarters, sessions: [] }, settings, now),
      ...subscriptionLimits(latestReadings(readings), "Codex", now),
    ];
  }
  const minutes = fc.integer({ min: 0, max: 14 });
  const expectNoMilder = (before, after) => {
    for (const [place, { pace, percent }] of after.entries())
      if (before[place].pace && percent < 90) expect(pace).toBeDefined();
  };

  test("more spend never ends an alarm", async () => {
    await fc.assert(
      fc.property(histories, spendings, minutes, (history, more, minute) =>
        expectNoMilder(limitsAt(minute, history), limitsAt(minute, [...history, ...more])),
      ),
    );
  });

  test("an alarm does not end within a quarter hour", async () => {
    await fc.assert(
      fc.property(histories, minutes, minutes, (history, a, b) =>
        expectNoMilder(limitsAt(Math.min(a, b), history), limitsAt(Math.max(a, b), history)),
      ),
    );
  });

  test("a range lies ahead, within hours, and before a fixed reset", async () => {
    let alarms = 0;
    await fc.assert(
      fc.property(histories, minutes, (history, minute) => {
        for (const { pace, resetsAt } of limitsAt(minute, history).slice(1)) {
          if (!pace) continue;
          alarms++;
          const times = [
            START + minute * MINUTE,
            pace.earliest,
            pace.latest,
            Math.min(resetsAt, NOW + 3 * HOUR + QUARTER),
          ];
          expect(times).toEqual(times.toSorted((a, b) => a - b));
        }
      }),
    );
    expect(alarms).toBeGreaterThan(10);
  });
});

describe("a percentage beside its marks", () => {
  test.each([
    [69.7, "69%"],
    [70, "70%"],
    [79.6, "80%"],
    [89.6, "89%"],
    [99.6, "99%"],
    [100.4, "100%"],
  ])("a limit at %f is %s", (percent, shown) => {
    expect(limitPercent({ percent })).toBe(shown);
  });

  test("it stays on its side of every mark, and close to the value", async () => {
    const tenths = fc.integer({ min: 600, max: 630 }).map((value) => value / 10);
    await fc.assert(
      fc.property(tenths, fc.array(tenths, { maxLength: 3 }), (value, marks) => {
        const shown = Number.parseFloat(percentBeside(value, marks));
        expect(marks.map((mark) => shown < mark)).toEqual(marks.map((mark) => value < mark));
        expect(Math.abs(shown - value)).toBeLessThan(1);
      }),
    );
  });
});
