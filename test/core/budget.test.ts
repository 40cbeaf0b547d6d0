import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";

const HOUR = 3_600_000;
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
});
