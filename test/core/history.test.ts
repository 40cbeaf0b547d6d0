import { describe, expect, test } from "vitest";
import { suggestLimits } from "../../src/core/usage/suggestions";
import { updateLedger } from "../../src/engine/ledger/update";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";

/** A Wednesday. */
const NOW = Date.parse("2027-01-06T12:00Z");

/** `spent` gives the budget tokens of one response at each time. */
function spend(home, spent, id = "a", project = "/shop") {
  const log = new ClaudeLog(home, id, project);
  for (const [time, tokens] of Object.entries(spent)) {
    log.time = Date.parse(time);
    // Beside its output, a response has 10 tokens of input and 100 of cache writes.
    log.prompt("More").reply("Done.", { output: tokens - 110 });
  }
  log.save();
  return home;
}

test("usage can be narrowed to one agent", async () => {
  const home = spend(new Home(), { "2027-01-04T09:00Z": 1000 });
  new CodexLog(home).prompt("Go").reply("Done.", 5000, 0, 50).save();
  expect((await home.api().usage({ by: "agent", agent: "codex" })).rows).toMatchObject([
    { key: "codex", budgetTokens: 5050 },
  ]);
});

describe("suggested limits", () => {
  const SPENT = {
    "2026-11-20T09:00Z": 900_000,
    "2026-12-15T09:00Z": 50_000,
    "2026-12-22T09:00Z": 7000,
    "2027-01-04T08:50Z": 1000,
    "2027-01-04T09:05Z": 20_100,
    "2027-01-04T13:50Z": 40_000,
    "2027-01-04T14:05Z": 3000,
    "2027-01-05T09:00Z": 10_000,
    "2027-01-06T09:00Z": 12_000,
  };
  const refusal = {
    agent: "claude-code",
    refused: true,
    percent: 100,
    minutes: 300,
    time: Date.parse("2027-01-04T13:55Z"),
    resetsAt: Date.parse("2027-01-04T14:00Z"),
  };

  async function suggestedIn(home, limitReadings = []) {
    const { accounts } = await updateLedger(home.open().machine, NOW);
    const suggestions = suggestLimits(accounts, limitReadings, NOW);
    return suggestions.map(({ setting, basis, tokens }) => `${setting} ${basis.code} ${tokens}`);
  }

  test("come from the typical and the busiest of recent periods, rounded up", async () => {
    expect(await suggestedIn(spend(new Home(), SPENT))).toEqual([
      "budget.fiveHours busiest 61000",
      "budget.daily typical 12000",
      "budget.daily busiest 65000",
      "budget.weekly typical 50000",
      "budget.weekly busiest 87000",
    ]);
  });

  test("are none where nothing was spent", async () => {
    expect(await suggestedIn(new Home(), [refusal])).toEqual([]);
  });

  test.each([
    ["of five hours", [{}], "budget.fiveHours refusal 60000"],
    ["with no reset", [{ resetsAt: 0 }], "budget.fiveHours refusal 61000"],
    ["of a week", [{ minutes: 10_080, resetsAt: Date.parse("2027-01-08T00:00Z") }], "budget.weekly refusal 61000"],
    ["that is the later of two", [{ time: Date.parse("2027-01-04T10:00Z") }, {}], "budget.fiveHours refusal 60000"],
  ])("begin with what that agent had used before a refusal %s, rounded down", async (_, changes, first) => {
    const home = spend(new Home(), SPENT);
    new CodexLog(home, undefined, {}, Date.parse("2027-01-04T12:00Z")).prompt("Go").reply("Done.", 5000, 0, 50).save();
    const refusals = changes.map((change) => ({ ...refusal, ...change }));
    expect((await suggestedIn(home, refusals))[0]).toBe(first);
  });

  test.each([
    ["a reading that is no refusal", { refused: false }],
    ["a refusal of one model", { model: "opus" }],
    ["a refusal of no known period", { minutes: 0 }],
    ["an old refusal", { time: Date.parse("2026-11-20T10:00Z"), resetsAt: 0 }],
  ])("take nothing from %s", async (_, change) => {
    const [first] = await suggestedIn(spend(new Home(), SPENT), [{ ...refusal, ...change }]);
    expect(first).toBe("budget.fiveHours busiest 61000");
  });
});
