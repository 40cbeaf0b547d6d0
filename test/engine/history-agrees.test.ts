// The tab, its export and the command line, each against a plain sum that shares no code with them.
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { dollars, short } from "../../src/present/format";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";
import { startEngine } from "../support/live";

/** Offsets of whole, half and three-quarter hours, and clocks that change at midnight or by half an hour. */
const ZONES = [
  "UTC",
  "America/Los_Angeles",
  "America/Santiago",
  "Asia/Kathmandu",
  "Australia/Lord_Howe",
  "Pacific/Kiritimati",
];
const GROUPINGS = ["day", "week", "month", "project", "agent", "model", "branch", "session"];
const NAMES = ["today", "yesterday", "this-week", "last-week", "this-month", "last-month", "all"];
const [MINUTE, DAY] = [60_000, 86_400_000];
/** Dollars for a million tokens of output. The rest is free. */
const PRICES = { small: 3000, large: 7000, "gpt-5-codex": 5000 };

const isoDay = (time) => new Date(time).toISOString().slice(0, 10);
const shifted = (day, days) => isoDay(Date.parse(day) + days * DAY);
const mondayOf = (day) => shifted(day, -((new Date(day).getUTCDay() + 6) % 7));
const dayIn = (timeZone, time) => new Date(time).toLocaleDateString("sv", { timeZone });

/** The last days, the turn of a year, and the days on which those zones' clocks changed. */
const DAYS = [
  ...[0, 1, 2, 5, 8, 12, 29, 40].map((ago) => isoDay(Date.now() - ago * DAY)),
  ...["2025-12-31", "2026-03-08", "2026-04-04", "2026-04-05", "2026-09-06", "2026-10-03", "2026-11-01"],
];
const someDay = fc.tuple(fc.constantFrom(...DAYS), fc.integer({ min: -1, max: 1 })).map((each) => shifted(...each));

/** Many fall in the minutes around a zone's midnight. */
const someMinute = fc.oneof(
  fc.nat(24 * 60 - 1),
  fc
    .tuple(fc.constantFrom(0, 180, 240, 420, 480, 600, 780, 810, 1095), fc.constantFrom(-1, 0))
    .map(([midnight, off]) => midnight + off),
);

const someSession = fc.record({
  agent: fc.constantFrom("claude-code", "codex"),
  project: fc.constantFrom("/client/app", "/own/app", "/blog"),
  responses: fc.array(
    fc.record({
      time: fc.tuple(someDay, someMinute).map(([day, minute]) => Date.parse(day) + minute * MINUTE),
      model: fc.constantFrom("small", "large"),
      branch: fc.constantFrom("main", "feed"),
      output: fc.integer({ min: 10, max: 900 }).map((tens) => 10 * tens),
    }),
    { minLength: 4, maxLength: 12 },
  ),
});

const someQuestion = fc.record({
  groupings: fc.shuffledSubarray(GROUPINGS, { minLength: 1, maxLength: 2 }),
  measure: fc.constantFrom("tokens", "dollars"),
  period: fc.oneof(
    fc.constantFrom(...NAMES),
    fc.tuple(someDay, someDay).map((days) => ({ since: days.toSorted()[0], until: days.toSorted()[1] })),
    fc.record({ since: someDay }),
    fc.record({ until: someDay }),
  ),
});

/** Writes the transcripts, and returns every response with its keys. */
function write(home, sessions, zone) {
  return sessions.flatMap(({ agent, project, responses }, number) => {
    const session = `s${number}`;
    const inOrder = responses.toSorted((a, b) => a.time - b.time);
    const log =
      agent === "codex"
        ? new CodexLog(home, session, { cwd: project, git: { branch: "main" } }, inOrder[0].time)
        : new ClaudeLog(home, session, project);
    const spent = inOrder.map(({ time, model, branch, output }) => {
      Object.assign(log, { time, model, common: { gitBranch: branch } }).prompt("More");
      if (agent === "codex") log.reply("Done.", 110, 0, output);
      else log.reply("Done.", { output });
      const own = agent === "codex" ? { model: "gpt-5-codex", branch: "main" } : { model, branch };
      const day = dayIn(zone, time);
      const amounts = { tokens: 110 + output, cents: (output * PRICES[own.model]) / 10_000 };
      return { agent, project, session, ...own, day, week: mondayOf(day), month: day.slice(0, 7), ...amounts };
    });
    log.save();
    return spent;
  });
}

function isIn(period, today, { day, week, month }) {
  if (typeof period !== "string") return day >= (period.since ?? day) && day <= (period.until ?? day);
  return {
    today: day === today,
    yesterday: day === shifted(today, -1),
    "this-week": week === mondayOf(today),
    "last-week": week === mondayOf(shifted(today, -7)),
    "this-month": month === today.slice(0, 7),
    "last-month": month === shifted(`${today.slice(0, 7)}-01`, -1).slice(0, 7),
    all: true,
  }[period];
}

/** Tokens and cents, by keys. */
function plainSum(responses, groupings) {
  const sums = {};
  for (const response of responses) {
    const keys = groupings.map((grouping) => response[grouping]).join();
    const [tokens, cents] = sums[keys] ?? [0, 0];
    sums[keys] = [tokens + response.tokens, cents + response.cents];
  }
  return sums;
}

const inJson = ({ rows }) =>
  Object.fromEntries(rows.map(({ keys, budgetTokens, cost }) => [keys, [budgetTokens, Math.round(cost * 100)]]));

function inCsv(text, keyCount) {
  const rows = text.trim().split("\n").slice(1);
  return Object.fromEntries(
    rows.map((row) => {
      const cells = row.split(",");
      const [input, , cacheWrite, output, , , cost] = cells.slice(keyCount).map(Number);
      return [cells.slice(0, keyCount), [input + cacheWrite + output, Math.round(cost * 100)]];
    }),
  );
}

const inTab = ({ rows }) => Object.fromEntries(rows.map(({ keys, figures }) => [keys, figures]));

function worded(sums, measure) {
  const figures = ([tokens, cents]) => [short(tokens), dollars(cents / 100)];
  const ordered = (sum) => (measure === "tokens" ? figures(sum) : figures(sum).reverse());
  return Object.fromEntries(Object.entries(sums).map(([keys, sum]) => [keys, ordered(sum)]));
}

function argumentsOf({ period, groupings, measure }, zone) {
  const days = typeof period === "string" ? [period] : Object.entries(period).map(([end, day]) => `--${end}=${day}`);
  return ["usage", ...days, "--by", groupings.join(), "--sort", measure, "--timezone", zone];
}

test.each(ZONES)("in %s, all three give the plain sum for any period and grouping", async (zone) => {
  const home = new Home();
  home.settings({ prices: Object.entries(PRICES).map(([model, output]) => ({ model, input: 0, output })) });
  const { seed, numRuns } = fc.readConfigureGlobal();
  const own = { seed: seed + ZONES.indexOf(zone) };
  const responses = write(home, await fc.sample(someSession, { ...own, numRuns: 25 }), zone);
  // The engine's thread takes this process's zone.
  process.env.TZ = zone;
  onTestFinished(() => void Object.assign(process.env, { TZ: "UTC" }));
  const { service } = await startEngine(home);
  await service.refreshHistory();

  const agree = async (question) => {
    const { period, groupings, measure } = question;
    const inPeriod = responses.filter((response) => isIn(period, dayIn(zone, Date.now()), response));
    const expected = plainSum(inPeriod, groupings);

    const printed = home.json(argumentsOf(question, zone));
    expect(inJson(printed)).toEqual(expected);

    const view = await service.history({ period, measure, by: groupings[0], thenBy: groupings[1], rows: 1000 });
    expect(inTab(view)).toEqual(worded({ ...expected, ...plainSum(inPeriod, groupings.slice(0, 1)) }, measure));
    const [tokens, cents] = plainSum(inPeriod, [])[""] ?? [0, 0];
    const drawn = view.chart?.series.flatMap(({ amounts }) => amounts).reduce((a, b) => a + b);
    if (view.chart) expect(drawn).toBeCloseTo(measure === "tokens" ? tokens : cents / 100, 5);

    const exported = async (format, of = view.question) => (await service.exportOf({ format, of })).content;
    expect(JSON.parse(await exported("json"))).toEqual(printed);
    expect(inCsv(await exported("csv"), groupings.length)).toEqual(expected);

    const last = view.rows.at(-1);
    if (!last) return;
    const inRow = inPeriod.filter((response) => last.keys.every((key, place) => response[groupings[place]] === key));
    const parts = plainSum(inRow, [last.opens.by]);
    expect(inTab(await service.history({ ...last.opens, rows: 1000 }))).toEqual(worded(parts, measure));
    expect(inCsv(await exported("csv", last.opens), 1)).toEqual(parts);
  };
  await fc.assert(fc.asyncProperty(someQuestion, agree), { ...own, numRuns: Math.ceil(numRuns / 5) });
});
