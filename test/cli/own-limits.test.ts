import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { startEngine } from "../support/live";

const NOON = Date.parse("2026-03-25T12:00:00Z");

function start() {
  const home = new Home();
  home.stopClock(NOON);
  home.settings({ "budget.daily": 100_000 });
  const log = Object.assign(new ClaudeLog(home), { time: NOON - 60_000 }).turn("Fix the cart");
  const call = { session_id: log.id, transcript_path: log.save(), cwd: home.project };
  return { home, log, statusLine: () => home.run(["statusline"], call).stdout };
}

test("with no editor, the status line counts what this session has spent, and soon what others have", async () => {
  const { home, log, statusLine } = start();
  await home.usage();
  log.reply("Done.", { output: 80_000 }).save();
  await vi.waitFor(() => expect(statusLine()).toContain(" 80% today"), 20_000);
  Object.assign(new ClaudeLog(home, "blog", "/blog"), { time: NOON })
    .reply("Done.", { output: 70_000 })
    .save();
  home.stopClock(NOON + 90_000);
  await vi.waitFor(() => expect(statusLine()).toContain("Wait · 10% context · 150% today"), 20_000);
});

test("check counts afresh, even after the clock was set back", async () => {
  const { home, log } = start();
  home.stopClock(NOON + 600_000);
  await home.usage();
  home.stopClock(NOON);
  log.reply("Done.", { output: 150_000 }).save();
  expect(home.json(["check"]).verdict).toBe("defer");
});

test("an old count is shown as a lower bound", async () => {
  const { home, log } = start();
  log.reply("Done.", { output: 75_000 }).save();
  await home.usage();
  home.stopClock(NOON + 600_000);
  expect((await home.look()).reasons[0]).toMatch(/^≥75% of today/);
});

test("the editor counts other projects' spend when it is asked", async () => {
  const home = new Home();
  home.settings({ "budget.weekly": 100_000 });
  const live = await startEngine(home);
  await live.until(() => live.service.history()).toBeTruthy();
  Object.assign(new ClaudeLog(home, "blog", "/blog"), { time: Date.now() })
    .reply("Done.", { output: 95_000 })
    .save();
  expect((await live.service.check({})).check.verdict).toBe("warn");
});

test("the status line shows the fuller of the day and the week", () => {
  const home = new Home();
  home.write("shop/state/token_tracker.json", { current_day: 20_000, current_week: 172_500 });
  expect(home.run(["statusline"], { session_id: "a", cwd: home.project }).stdout).toBe("69% week\n");
});

test("a deleted tracker's figures do not come back with an empty one", async () => {
  const home = new Home();
  const path = home.write(join("shop", "state", "token_tracker.json"), { current_day: 190_000 });
  expect(home.json(["check"]).verdict).toBe("defer");
  rmSync(path);
  home.write(path, "");
  expect(home.json(["check"]).budget.daily).toBeNull();
});

test("a count that rests on a lower bound is one too", async () => {
  const { home, log } = start();
  log.reply("Half a", { output: 75_000, stop: null }).save();
  await home.usage();
  expect((await home.look()).reasons[0]).toMatch(/^≥75% of today/);
});
