import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { startEngine } from "../support/live";

const text = ({ status }) => status.text;

test("folders that appear later, appends, the tracker and a deletion all reach the snapshot", async () => {
  const home = new Home();
  const live = await startEngine(home);
  expect(live.snapshot.status.verdict).toBe("unknown");
  const log = new ClaudeLog(home).turn("Fix the cart", 50_000);
  const path = log.save();
  await live.until(text).toBe("Go on · 25% context");
  log.turn("More", 140_000).turn("And more", 142_000).save();
  home.write("shop/state/token_tracker.json", { current_day: 82_000 });
  await live.until(text).toContain("71% context · 41% today");
  await live.until(() => live.notices).toMatchObject([{ setting: "notify.newSession" }]);
  rmSync(path);
  await live.until(text).toBe("Go on · 41% today");
});

test("the view follows prompts across roots, unless a session is pinned", async () => {
  const home = new Home();
  const first = new ClaudeLog(home, "first").turn("Fix the cart");
  first.save();
  const live = await startEngine(home, [home.project, join(home.path, "blog")]);
  const title = ({ status }) => status.session.title;
  Object.assign(new ClaudeLog(home, "second", join(home.path, "blog")), { time: Date.now() })
    .turn("Write a post")
    .save();
  await live.until(title).toBe("Write a post");
  await live.service.pin("claude-code:first");
  await live.until(title).toBe("Fix the cart");
});

test("of several windows, one claims a notice", async () => {
  const home = new Home();
  const windows = [await startEngine(home), await startEngine(home)];
  expect((await Promise.all(windows.map(({ service }) => service.claimNotice("stop")))).sort()).toEqual([false, true]);
});

test("routes and speed reach the page in words, and the route log can be exported", async () => {
  const home = new Home();
  new ClaudeLog(home)
    .prompt("Fix the cart")
    .delegate({ model: "opus" }, "claude-haiku-4-5")
    .delegate({ subagent_type: "gone" })
    .reply("Done.", { output: 19 })
    .save();
  const live = await startEngine(home);
  await live.until(({ session }) => session?.bursts.length).toBe(2);
  const { bursts, unverified, findings, speed } = live.snapshot.session;
  const finding = "Asked for opus, but claude-haiku-4-5 answered.";
  expect(bursts.flatMap(({ dispatches }) => dispatches)).toMatchObject([
    { state: null },
    { state: "mismatch", findings: [finding] },
  ]);
  expect(unverified).toEqual([expect.stringContaining("because the definition of gone cannot be read")]);
  expect([findings, speed.lines.at(-1)]).toEqual([1, { label: "Not counted", text: "too short: 1" }]);

  const { name, content } = await live.service.exportOf({ format: "jsonl" });
  expect([name, JSON.parse(content.split("\n")[0]).findings]).toEqual([
    "leeway-routes.jsonl",
    [{ kind: "mismatch", text: finding }],
  ]);
});

test("the demo runs through the engine and leaves nothing in the user's data", async () => {
  const home = new Home();
  const live = await startEngine(home);
  await live.service.playDemo();
  await live.until(({ session }) => session?.steps.length).toBeGreaterThan(3);
  const { path } = live.snapshot.session;
  await live.service.stopDemo();
  expect([existsSync(path), (await home.usage()).responses]).toEqual([false, 0]);
});

test("one click corrects an assumed window, for that session on every surface", async () => {
  const home = new Home();
  const other = new ClaudeLog(home, "other", "/blog").turn("Write a post", 180_000).save();
  new ClaudeLog(home).turn("Fix the cart", 180_000).save();
  const live = await startEngine(home);
  await live.until((snapshot) => snapshot?.windowCorrection).toBe("My window is 1M");
  await live.service.useLargerWindow();
  await live
    .until(({ status, windowCorrection }) => [status.text, windowCorrection])
    .toEqual([expect.stringContaining("18% context"), null]);
  expect([home.json(["check"]).context.percent, home.json(["check", other]).verdict]).toEqual([18, "stop"]);
});
