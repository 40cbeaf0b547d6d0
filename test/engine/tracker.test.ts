import { utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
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
  ['{\n"current_day": 5\n"daily_limit": 9}\n', /not valid JSON: comma expected on line 3/],
  ['{"current_day": 5,\n', /ends before its closing brace/],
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

test.each([
  ["stays while the file is half written", CLEAN.slice(0, 22), 150_000],
  ["stays while the file is blank", "\n", 150_000],
  ["goes when the file is whole but wrong", '{"current_day" 5}', undefined],
  ["goes when the file holds something else", '{"tokens": 5}', undefined],
])("the last good reading %s", async (_, content, used) => {
  const home = new Home();
  home.write(PATH, CLEAN);
  await home.look();
  home.write(PATH, content);
  expect((await home.look()).budget.daily?.used).toBe(used);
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

describe("on a Wednesday at noon", () => {
  const NOW = Date.parse("2027-01-06T12:00Z");

  async function budgetWith(fields, writtenAt = "2027-01-06T11:00Z") {
    const home = Object.assign(new Home(), { now: NOW });
    const path = home.write(PATH, { current_day: 1000, current_week: 240_000, ...fields });
    utimesSync(path, new Date(writtenAt), new Date(writtenAt));
    return (await home.look()).budget;
  }

  test("the day resets at midnight", async () => {
    expect((await budgetWith({})).daily.resetsAt).toBe(Date.parse("2027-01-07T00:00Z"));
  });

  test.each([
    [1_799_658_000, "2027-01-11T09:00Z"],
    ["1799658000.5", "2027-01-11T09:00:00.500Z"],
    [1_799_658_000_000, "2027-01-11T09:00Z"],
    ["2027-01-11T09:00:00+02:00", "2027-01-11T07:00Z"],
    ["2027-01-11 9:00", "2027-01-11T09:00Z"],
    ["2027/01/11", "2027-01-11T00:00Z"],
  ])("a week_reset of %j is at %s", async (week_reset, time) => {
    expect((await budgetWith({ week_reset })).weekly.resetsAt).toBe(Date.parse(time));
  });

  test.each([
    ["Monday 9am", "Monday 9am"],
    ["January 11", "January 11"],
    [null, undefined],
  ])("a week_reset of %j is shown as %j, and no time is guessed", async (week_reset, text) => {
    const { resetsAt, resetText } = (await budgetWith({ week_reset })).weekly;
    expect([resetsAt, resetText]).toEqual([undefined, text]);
  });

  test.each([
    ["2027-01-06", "2027-01-06T11:00Z", "critical"],
    ["2027-01-06", "2027-01-05T23:00Z", "unknown"],
    ["2027-01-05", "2027-01-05T23:00Z", "unknown"],
    ["2027-01-06T10:00Z", "2027-01-06T11:00Z", "unknown"],
    [1_799_229_600, "2027-01-06T11:00Z", "unknown"],
    [1_799_229_600_000, "2027-01-06T11:00Z", "unknown"],
    [undefined, "2026-12-30T13:00Z", "critical"],
    [undefined, "2026-12-30T11:00Z", "unknown"],
  ])("a full week that resets on %s and was written at %s is %s", async (week_reset, writtenAt, status) => {
    expect((await budgetWith({ week_reset }, writtenAt)).limits[1]).toMatchObject({ label: "Week", status });
  });
});
