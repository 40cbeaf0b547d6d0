import { describe, expect, test } from "vitest";
import { mirrorSettings } from "../../src/engine/machine/settings-file";
import { Home } from "../support/home";
import { TOKEN } from "../support/secrets";

const messages = (problems) => problems.map(({ message }) => message).join("\n");
const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;

describe("settings", () => {
  function open(content) {
    const home = new Home();
    home.settings(content);
    const { settings, problems, store } = home.open().machine;
    return { home, store, settings, said: messages(problems.list()) };
  }

  test.each([
    { "leeway.budget.daily": 150 },
    { budget: { daily: 150 } },
    { leeway: { budget: { daily: 150 } } },
    { "leeway.budget": { daily: 150 } },
    { "Budget.Daily": 150 },
    { "budget.daily": 150, budget: { daily: 150 } },
  ])("%j is read", (content) => {
    expect(open(content)).toMatchObject({ said: "", settings: { "budget.daily": 150 } });
  });

  test.each([
    [{ "budget.dayly": "hunter2" }, '"budget.dayly" (did you mean budget.daily?)'],
    [{ budget: { week: "hunter2" } }, '"budget.week" (did you mean budget.weekly?)'],
    [{ daily: "hunter2" }, '"daily" (did you mean budget.daily?)'],
    [{ colour: { of: "hunter2" } }, '"colour".'],
    [{ budget: "hunter2" }, '"budget"'],
    [{ routing: { models: [{ id: "m", teir: "hunter2" }] } }, '"routing.models.0.teir" (did you mean tier?)'],
  ])("in %j the key is named without its value, and the rest is read", (content, expected) => {
    const { said, settings } = open({ ...content, waveSize: 3 });
    expect(said).toContain(expected);
    expect(said).not.toContain("hunter2");
    expect(settings.waveSize).toBe(3);
  });

  test("a model with an unknown key in place of its clearance is not cleared by default", () => {
    const { settings, said } = open({
      "routing.models": [
        { id: "a", clearence: "PUBLIC" },
        { id: "b", note: "x" },
      ],
    });
    expect(settings["routing.models"]).toEqual([{ id: "a", clearance: "PUBLIC" }, { id: "b" }]);
    expect(said).toContain("cleared for PUBLIC data only");
  });

  test("a value that does not fit is named, and the default stands in", () => {
    expect(open({ waveSize: 0, "budget.daily": "lots", "handoff.location": "agent-memory" })).toMatchObject({
      said: "The default is used for budget.daily, waveSize, because the value does not fit the setting.",
      settings: { waveSize: 5, "budget.daily": 0, "handoff.location": "agent-memory" },
    });
  });

  test("a long list is not taken for deep nesting", () => {
    const models = Array.from({ length: 150 }, (_, index) => ({ id: `m-${index}` }));
    expect(open({ "routing.models": models })).toMatchObject({ said: "", settings: { "routing.models": models } });
  });

  test("two values for one setting are named", () => {
    expect(open({ waveSize: 2, "leeway.waveSize": 3 }).said).toContain("waveSize is given twice");
  });

  test("deep nesting is refused by its limit", () => {
    expect(open(`{"a": ${nested(100_000)}}`).said).toContain("limit of 100 levels");
  });

  test("the editor changes and removes a setting where the user wrote it", () => {
    const { home, store } = open({ budget: { daily: 1, weekly: 2 }, "leeway.waveSize": 3, waveSize: 4, mine: 1 });
    mirrorSettings(store, { "budget.daily": 5, waveSize: null, alertInterval: 7 });
    expect(JSON.parse(home.read("leeway/settings.json"))).toEqual({
      budget: { daily: 5, weekly: 2 },
      mine: 1,
      alertInterval: 7,
    });
  });
});

describe("the tracker", () => {
  const FULL = { current_day: 10, daily_limit: 100, current_week: 20, weekly_limit: 100 };

  test.each([
    [{ ...FULL, current_day: -1 }, null, 20, "current_day is -1"],
    [{ ...FULL, weekly_limit: 0 }, 10, null, "weekly_limit is 0"],
    [{ ...FULL, current_week: "1.500" }, 10, null, "thousands or a decimal"],
    [{ ...FULL, owner: "hunter2" }, 10, 20, '"owner"'],
    [{ today: 190_000, daily_limit: 200_000 }, null, null, '"today" (did you mean current_day?)'],
    [{ current_day: 190_000, current_week: 0, day_limit: 2e6 }, null, 0, '"day_limit" (did you mean daily_limit?)'],
    [{ current_day: 190_000, current_week: 0, limits: { day: 2e6 } }, null, null, '"limits"'],
    [{ current_day: 190_000, plafond: "2M" }, null, null, '"plafond"'],
    [{ current_day: 190_000, version: 2, updated_at: 1_767_225_600, by: "hunter2" }, 95, null, '"version"'],
    [{ ...FULL, max_tokens: 5000 }, 10, 20, '"max_tokens".'],
    [{ ...FULL, resets_on: "Monday" }, 10, 20, '"resets_on" (did you mean week_reset?)'],
    [{ ...FULL, daily_reset: "9:00" }, 10, 20, '"daily_reset".'],
    [{ ...FULL, week_start: "Monday" }, 10, 20, '"week_start".'],
    [{ ...FULL, days_this_week: 3 }, 10, 20, '"days_this_week".'],
    [{ daily_limit: 100, used: 10 }, null, null, "day is unknown, because current_day is missing"],
    [{ current_day: 10, cap: 100 }, null, null, 'daily_limit is missing and "cap" may be the limit'],
    [{ current_day: 10, dialy_limti: 100 }, null, null, '"dialy_limti" may be the limit'],
    [{ current_day: 10, plan: { name: "team", size: 5000 } }, null, null, '"plan" may be the limit'],
    [{ tokens: 5 }, null, null, '"tokens"'],
  ])("%j gives a day of %s and a week of %s", async (content, day, week, expected) => {
    const home = new Home();
    home.write("shop/State/token_tracker.json", content);
    const { budget, problems } = await home.look();
    expect([budget.daily?.percent ?? null, budget.weekly?.percent ?? null]).toEqual([day, week]);
    expect(messages(problems)).toContain(expected);
    expect(messages(problems)).not.toContain("hunter2");
  });

  test("deep nesting is refused by its limit", async () => {
    const home = new Home();
    home.write("shop/State/token_tracker.json", `{"current_day": 1, "a": ${nested(100_000)}}`);
    expect(messages((await home.look()).problems)).toContain("limit of 100 levels");
  });
});

test.each([
  ['{"Sensitivity": "hunter2"}', '"Sensitivity" (did you mean sensitivity?)'],
  ['{"task": {"sensitivity": "hunter2"}}', '"task.sensitivity" (did you mean sensitivity?)'],
  ['{"prompt": "hunter2"}', '"prompt" (did you mean brief?)'],
  ['{"verifiable": "hunter2"}', "did you mean task.verifiable?"],
  ['{"parts": [{"breif": "hunter2"}]}', '"parts.0.breif" (did you mean parts[].brief?)'],
  ['{"host": {"candidates": [{"id": "m", "clearence": "hunter2"}]}}', "did you mean host.candidates[].clearance?"],
  ['{"__proto__": {"brief": "hunter2"}}', '"__proto__"'],
  ['{"brief": "hunter2", "brief": "x"}', '"brief" is given twice'],
  ['{"brief": "x", "parts": [{"sensitivity": "RESTRICTED", "sensitivity": "PUBLIC"}]}', '"sensitivity" is given twice'],
  [`{"${TOKEN}": 1}`, "does not know"],
  [`{"task": ${nested(100_000)}}`, "limit of 100 levels"],
])("route request %# gets no advice", (request, expected) => {
  const { status, stdout, stderr } = new Home().run(["route"], request);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(expected);
  expect(stderr).not.toMatch(new RegExp(`hunter2|${TOKEN}`));
});
