import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const PATH = "shop/State/token_tracker.json";
const CLEAN = '{\n  "current_day": 150000,\n  "daily_limit": 300000\n}\n';

async function read(content) {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart", 30_000).save();
  home.write(PATH, content);
  return home.look();
}

test.each([
  ["clean", CLEAN],
  ["a byte-order mark", `\ufeff${CLEAN}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["comments and a trailing comma", '// mine\n{"current_day": 150000, /* max */ "daily_limit": 300000,}'],
  ["other spellings of the keys", '{"Current_Day": 150000, "dailyLimit": 300000}'],
  ["digits in quotes", '{"current_day": "150,000", "daily_limit": " 300k "}'],
])("%s reads like the clean file", async (_, content) => {
  expect(await read(content)).toMatchObject({
    problems: [],
    budget: { daily: { used: 150_000, percent: 50 }, weekly: { used: 0, limit: 250_000 } },
  });
});

test.each([
  ['{"tokens": 5}', /none of the fields/],
  ['{"current_day" 5}', /not valid JSON.* line 1/],
  ["", /empty/],
  [" ".repeat(6 << 20), /limit of 5 MiB/],
])("bad tracker %# names its cause, and the context still shows", async (content, cause) => {
  const { problems, budget, context } = await read(content);
  expect(problems[0].message).toMatch(cause);
  expect([budget.status, context.tokens]).toEqual(["unknown", 30_000]);
});

test.each([
  ['{"current_day": 150.000}', /current_day .* thousands or a decimal/, "Week"],
  ['{"current_week": -5}', /current_week .* negative/, "Today"],
  ['{"daily_limit": 0}', /daily_limit .* cannot be a limit/, "Week"],
  ['{"current_day": "lots"}', /current_day .* not a number/, "Week"],
  ['{"current_day": 1, "CURRENT_DAY": 2}', /current_day is given twice/, "Week"],
])("%s names its field, and the other period still shows", async (content, cause, other) => {
  const { problems, budget } = await read(content);
  expect(problems[0].message).toMatch(cause);
  expect(budget.limits.map(({ label }) => label)).toEqual([other]);
});

test("the last good reading stays while the file is half written", async () => {
  const home = new Home();
  home.write(PATH, CLEAN);
  await home.look();
  home.write(PATH, CLEAN.slice(0, 22));
  expect((await home.look()).budget.daily.used).toBe(150_000);
});

test("yesterday's figure and a past week are shown but do not decide", async () => {
  const home = new Home();
  const yesterday = new Date(Date.now() - 86_400_000);
  utimesSync(
    home.write(PATH, { current_day: 199_000, current_week: 249_000, week_reset: "2020-01-06" }),
    yesterday,
    yesterday,
  );
  const { verdict, budget } = await home.look();
  expect([verdict, budget.limits.map(({ used }) => used)]).toEqual(["unknown", [199_000, 249_000]]);
});
