import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { DAY, dayKey, startOfDay, startOfWeek } from "../../src/core/calendar";
import { ClaudeLog } from "../support/claude";
import { openHistory } from "../support/history";
import { Home } from "../support/home";

const LAST_TUESDAY = startOfDay(startOfWeek(Date.now(), -1), 1) + DAY / 2;

/** One response, which uses `tokens` and is priced at a dollar for every thousand of its output. */
function spend(home, id, project, tokens = 1110, { prompt = `Work on ${id}`, ...rest } = {}) {
  home.settings({ prices: [{ model: "claude-sonnet-4-5", input: 0, output: 1000 }], "budget.daily": 9_000_000 });
  const log = Object.assign(new ClaudeLog(home, id, project), { time: LAST_TUESDAY, ...rest });
  return log.prompt(prompt).reply("Done.", { output: tokens - 110 });
}

function homeOf(count) {
  const home = new Home();
  for (let n = 1; n <= count; n++) spend(home, `s${n}`, `/p${n}`, 1000 * n + 110).save();
  return home;
}

const labels = ({ rows }) => rows.map(({ label }) => label);
const option = (options, label) => options.find((each) => each.label === label);

test("the first view says what last week cost, and lists some spend", async () => {
  const view = await (await openHistory(homeOf(2))).show();
  expect(["Last week", "This week", "All time"].map((label) => option(view.periods, label).figure)).toEqual([
    "$3.00",
    "none",
    "$3.00",
  ]);
  expect(view.rows).toMatchObject([{ label: "p2", figures: ["$2.00", "2.1K"] }, { label: "p1" }]);
  expect(view.suggestions).toContainEqual(
    expect.objectContaining({ setting: "budget.daily", why: "your typical working day" }),
  );
});

test("with no history, or none in the period, it says so", async () => {
  expect((await (await openHistory(new Home())).show()).neverUsed).toContain("No usage has been recorded");
  const { show } = await openHistory(homeOf(1));
  expect((await show({ period: "today" })).empty).toContain("Nothing was used");
  expect((await show({ period: { since: "2027-02-01", until: "2027-01-01" } })).empty).toContain("is later than");
});

test("every group can be listed, and only the chart takes the smallest together", async () => {
  const { show } = await openHistory(homeOf(20));
  const first = await show({ period: "last-week" });
  expect([first.rows.length, first.more.label]).toEqual([15, "Show more (5 projects left)"]);
  expect(first.chart.series.map(({ label, amounts }) => `${label} ${amounts}`).slice(4)).toEqual([
    "p16 0,16,0,0,0,0,0",
    "The other 15 0,120,0,0,0,0,0",
  ]);
  const all = await show(first.more.asks);
  expect([labels(all).at(-1), all.more]).toEqual(["p1", null]);
});

test("the user's limit is drawn only against all tokens", async () => {
  const { show } = await openHistory(homeOf(2));
  const inDollars = await show({ period: "last-week" });
  const inTokens = await show(option(inDollars.measures, "Tokens").asks);
  const ofProject = await show(inTokens.rows[0].opens);
  expect([inDollars, inTokens, ofProject].map(({ chart }) => chart.limit?.amount)).toEqual([undefined, 9e6, undefined]);
});

test("a group opens down to a session's report, and the live view stays as it was", async () => {
  const home = homeOf(2);
  new ClaudeLog(home, "live").turn("Fix the cart", 50_000).save();
  const old = spend(home, "old", "/p1", 5110, { prompt: "Fix the blog" });
  home.append(old.save(), "not JSON\n");
  const { show, live } = await openHistory(home);
  await live.until(({ session }) => session?.title).toBe("Fix the cart");
  const before = live.snapshot.status;

  const projects = await show({ period: "last-week" });
  const sessions = await show(option(projects.rows, "p1").opens);
  expect(sessions.rows).toMatchObject([
    { label: "Fix the blog", detail: `Claude Code · ${dayKey(LAST_TUESDAY)}` },
    { label: "Work on s1" },
  ]);
  expect([sessions.scope, option(sessions.periods, "All time").figure]).toEqual(["Only p1", "$6.00"]);
  const session = await show(sessions.rows[0].opens);
  expect([session.title, session.rows[0].opens]).toEqual(["Last week, p1, Fix the blog, by model", null]);
  expect((await live.service.pastReport(session.session)).text).toMatch(/^Fix the blog.*Reported usage/s);
  await live.service.pin(undefined);
  expect(live.snapshot.problems).toEqual([]);
  expect(live.snapshot.status).toMatchObject({ text: before.text, session: { title: "Fix the cart" } });

  expect(labels(await show(session.trail[0].asks))).toEqual(labels(projects));
  expect((await show(option(session.periods, "All time").asks)).title).toBe("All time, p1, by session");
});

test("two groupings list each whole above its parts", async () => {
  const home = homeOf(1);
  spend(home, "a", "/p1", 3110, { common: { gitBranch: "feed" } }).save();
  spend(home, "b", "/p2", 2110, { common: { gitBranch: "feed" } }).save();
  const { show } = await openHistory(home);
  const { rows } = await show({ period: "all", by: "project", thenBy: "branch" });
  expect(rows.map(({ isPart, label, figures }) => `${isPart ? "- " : ""}${label} ${figures[0]}`)).toEqual([
    "p1 $4.00",
    "- feed $3.00",
    "- Unknown branch $1.00",
    "p2 $2.00",
    "- feed $2.00",
  ]);
  expect(labels(await show(rows[2].opens))).toEqual(["Work on s1"]);
});

test("a refresh counts what another project has just spent", async () => {
  const home = homeOf(1);
  const { show, live } = await openHistory(home);
  const before = await show({ period: "all" });
  spend(home, "new", "/far", 4110).save();
  await live.service.refreshHistory();
  const after = await show({ period: "all" });
  expect([before.total.figure, after.total.figure, after.asOf > before.asOf]).toEqual(["$1.00", "$5.00", true]);
});

describe("titles", () => {
  test("are read for sessions of any age", async () => {
    const { show } = await openHistory(homeOf(45));
    const titles = labels(await show({ period: "all", by: "session", rows: 99 }));
    expect(titles).toEqual(Array.from({ length: 45 }, (_, n) => `Work on s${45 - n}`));
  });

  test("go with the transcript, whose counts stay", async () => {
    const home = homeOf(1);
    const path = spend(home, "gone", "/p1", 2110).save();
    const { show, live } = await openHistory(home);
    rmSync(path);
    await live.service.refreshHistory();
    expect(labels(await show({ period: "all", by: "session" }))).toEqual(["No transcript", "Work on s1"]);
    expect(await live.service.pastReport("gone")).toMatchObject({ text: null });
    expect(home.stored()).not.toContain("Work on gone");
  });
});

test("an export is named for what is on show, which the engine remembers", async () => {
  const { show, live } = await openHistory(homeOf(20));
  await show({ period: { since: "2020-01-01" }, by: "project", thenBy: "session" });
  const { question } = await live.service.historyOnShow();
  const { name, content } = await live.service.exportOf({ format: "csv", of: question });
  const lines = content.trim().split("\n");
  expect([name, lines.length]).toEqual(["leeway-usage-by-project-and-session-from-2020-01-01.csv", 21]);
  expect(lines.at(-1)).toMatch(/^\/p1,s1,10,.*,Work on s1$/);
});
