import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

/** One response at each time, in each project. It is Wednesday 6 January. */
function homeWith(times, projects = ["/shop"]) {
  const home = new Home();
  home.stopClock(Date.parse("2027-01-06T12:00Z"));
  for (const [index, project] of projects.entries()) {
    const log = new ClaudeLog(home, `s${index}`, project.replace("~", home.path));
    for (const time of times) {
      log.time = Date.parse(time) + index * 10_000;
      log.prompt("More").reply("Done.");
    }
    log.save();
  }
  return home;
}

const keysIn = (home, args) => home.json(["usage", ...args.split(" ")]).rows.map(({ key }) => key);

test.each([
  ["today", "01-06"],
  ["yesterday", "01-05"],
  ["this-week", "01-04 01-05 01-06"],
  ["last-week", "12-28 12-31 01-03"],
  ["this-month", "01-03 01-04 01-05 01-06"],
  ["last-month", "12-01 12-28 12-31"],
  ["2026-11", "11-30"],
  ["--since 2026-12-28 --until 2027-01-03", "12-28 12-31 01-03"],
  ["--since last-week --until yesterday", "12-28 12-31 01-03 01-04 01-05"],
  ["--until last-month", "11-30 12-01 12-28 12-31"],
  ["last-month --timezone Asia/Tokyo", "12-01 12-02 12-29"],
])("usage %s has the days %s", (args, expected) => {
  const days = "2026-11-30 2026-12-01 2026-12-28 2026-12-31 2027-01-03 2027-01-04 2027-01-05".split(" ");
  const home = homeWith([...days.map((day) => `${day}T23:50Z`), "2027-01-06T00:00Z"]);
  expect(keysIn(home, args).map((day) => day.slice(5))).toEqual(expected.split(" "));
});

const PROJECTS = ["/client/app", "/client/app/web", "/own/app", "/own/webapp", "~/shop"];

test.each([
  ["client/app", ["/client/app", "/client/app/web"]],
  ["/own", ["/own/app", "/own/webapp"]],
  ["webapp", ["/own/webapp"]],
  [".", [expect.stringMatching(/shop$/)]],
])("--project %s is %j", (project, expected) => {
  const home = homeWith(["2027-01-06T09:00Z"], PROJECTS);
  expect(keysIn(home, `--by project --project ${project}`).sort()).toEqual(expected);
});

test.each([
  ["--project app", '"app" names /client/app and /own/app'],
  ["--project blog", 'No project is named "blog"'],
  ["last-year", "last-month"],
  ["--until 2027-13", "--until must be"],
  ["--since today --until yesterday", "is later than"],
  ["today --since yesterday", "not both"],
])("usage %s is refused", (args, cause) => {
  const home = homeWith(["2027-01-06T09:00Z"], PROJECTS);
  expect(home.run(["usage", ...args.split(" ")])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
