import { describe, expect, test } from "vitest";
import { budgetOf } from "../../src/core/limits/budget";
import { readingsInForce } from "../../src/core/limits/readings";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";

const [MINUTE, HOUR] = [60_000, 3_600_000];
/** A Wednesday. */
const NOW = Date.UTC(2027, 0, 6, 12);

describe("the user's own limits", () => {
  function budgetWith(settings) {
    const home = new Home();
    home.now = NOW;
    home.settings(settings);
    const log = new ClaudeLog(home);
    for (const [time, tokens] of [
      ["2027-01-03T23:50Z", 500_000],
      ["2027-01-04T00:05Z", 40_000],
      ["2027-01-05T23:50Z", 20_000],
      ["2027-01-06T00:05Z", 8000],
      ["2027-01-06T06:30Z", 4000],
      ["2027-01-06T07:20Z", 16_000],
      ["2027-01-06T11:20Z", 2000],
    ]) {
      log.time = Date.parse(time);
      // Beside its output, a response has 10 tokens of input and 100 of cache writes.
      log.prompt("More").reply("Done.", { output: tokens - 110 });
    }
    log.save();
    return home.look(undefined, { skipLedger: false });
  }

  test("the week counts from Monday, the day from midnight, and five hours back from now", async () => {
    const { budget } = await budgetWith({ "budget.weekly": 1_000_000 });
    expect(budget.used).toMatchObject({ week: 90_000, today: 30_000, fiveHours: 18_000 });
  });

  test("a week at 90% warns, and resets next Monday", async () => {
    expect(await budgetWith({ "budget.weekly": 100_000 })).toMatchObject({
      verdict: "warn",
      budget: {
        status: "critical",
        daily: null,
        weekly: { used: 90_000, percent: 90, resetsAt: Date.UTC(2027, 0, 11) },
      },
    });
  });

  test("the fullest short period decides, and each limit has its own status", async () => {
    const settings = { "budget.fiveHours": 100_000, "budget.daily": 40_000, "budget.weekly": 900_000 };
    const { verdict, budget } = await budgetWith(settings);
    expect([verdict, budget.status]).toEqual(["caution", "caution"]);
    expect(budget.daily).toMatchObject({ used: 30_000, percent: 75, resetsAt: Date.UTC(2027, 0, 7) });
    expect(budget.limits.map(({ percent, status }) => [percent, status])).toEqual([
      [18, "ok"],
      [75, "caution"],
      [10, "ok"],
    ]);
  });

  test("five hours reset when their oldest quarter hour has left them", async () => {
    expect((await budgetWith({ "budget.fiveHours": 100_000 })).budget.daily).toMatchObject({
      label: "5 hours",
      source: "your limit",
      unit: "tokens",
      resetsAt: Date.parse("2027-01-06T12:30Z"),
    });
  });
});

describe("a count from the ledger", () => {
  const settings = { "budget.fiveHours": 10_000, "budget.daily": 10_000, "budget.weekly": 10_000 };

  test.each([
    ["is fresh", { asOf: NOW - MINUTE }, []],
    ["is three minutes old", { asOf: NOW - 3 * MINUTE }, ["hours", "today", "week"]],
    ["was made before the clock was set back", { asOf: NOW + 3 * MINUTE }, ["hours", "today", "week"]],
    ["lacks some of the last hour", { lastLowerBound: NOW - HOUR }, ["hours", "today", "week"]],
    ["lacks some of this morning's first quarter hour", { lastLowerBound: NOW - 12 * HOUR }, ["today", "week"]],
    ["lacks some of yesterday's last quarter hour", { lastLowerBound: NOW - 12.25 * HOUR }, ["week"]],
    ["lacks some of last week", { lastLowerBound: NOW - 100 * HOUR }, []],
  ])("that %s is only a lower bound for some periods", (_, count, periods) => {
    const { limits } = budgetOf({ recent: { asOf: NOW, quarters: [], ...count } }, settings, NOW);
    expect(limits.filter(({ lowerBound }) => lowerBound).map(({ span }) => span.kind)).toEqual(periods);
  });
});

describe("a subscription's limits", () => {
  async function budgetWith(limits) {
    const home = new Home();
    const log = new CodexLog(home, undefined, {}, NOW - 1050).prompt("Fix it").reply("Done.", 20_000, 0, 50, limits);
    home.now = NOW;
    return (await home.look(log.save())).budget;
  }
  const limit = (used_percent, hours, hoursLeft) => ({
    used_percent,
    window_minutes: hours * 60,
    resets_at: (NOW + hoursLeft * HOUR) / 1000,
  });

  test("five hours are the short period, and seven days the week", async () => {
    expect(await budgetWith({ primary: limit(20, 5, 1), secondary: limit(70, 168, 48) })).toMatchObject({
      status: "caution",
      daily: { percent: 20, unit: "percent", resetsAt: NOW + HOUR },
      weekly: { percent: 70, resetsAt: NOW + 48 * HOUR },
    });
  });

  test("are named for their length, the shorter first", async () => {
    const { limits } = await budgetWith({ primary: limit(10, 720, 100), secondary: limit(20, 24, 3) });
    expect(limits).toMatchObject([
      { label: "24 hours", period: "short" },
      { label: "30 days", period: "week" },
    ]);
  });
});

describe("of several readings of a subscription", () => {
  const reading = (percent, minutesAgo, hoursLeft, rest = {}) => ({
    percent,
    minutes: 300,
    time: NOW - minutesAgo * MINUTE,
    resetsAt: hoursLeft && NOW + hoursLeft * HOUR,
    ...rest,
  });
  const undated = { undated: true };
  const unnamedRefusal = { minutes: 0, refused: true };

  test.each([
    ["a new period replaces the old one at once", [reading(95, 2, 0.5), reading(3, 1, 5)], [3]],
    ["the later holds, though it resets sooner", [reading(95, 2, 4), reading(3, 1, 2)], [3]],
    ["an idle terminal's older period gives way", [reading(3, 9, 5), reading(95, 1, 0.5, undated)], [3]],
    ["an idle terminal's newer period holds", [reading(3, 9, 5, undated), reading(95, 1, 0.5)], [3]],
    ["the higher holds where parallel sessions report out of order", [reading(41, 2, 3), reading(40, 1, 3)], [41]],
    ["one with no reset holds for its period", [reading(60, 299, 0)], [60]],
    ["one with no reset ends with its period", [reading(60, 301, 0)], []],
    ["a refusal is of the limit that resets with it", [reading(98, 2, 3), reading(100, 1, 3, unnamedRefusal)], [100]],
    [
      "a refusal with another reset is a limit apart",
      [reading(40, 2, 3), reading(100, 1, 9, unnamedRefusal)],
      [40, 100],
    ],
  ])("%s, in whichever order they come", (_, readings, percents) => {
    for (const ordered of [readings, readings.toReversed()]) {
      const inForce = readingsInForce(ordered, { model: "claude-opus-5", answers: [] }, NOW);
      expect(inForce.map(({ percent }) => percent).sort((a, b) => a - b)).toEqual(percents);
    }
  });
});
