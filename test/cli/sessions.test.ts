import { once } from "node:events";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { HOUR, MINUTE } from "../../src/core/calendar";
import { VERDICTS } from "../../src/core/verdict/verdict";
import { sessionsText } from "../../src/present/sessions-text";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";
import { claudeIn } from "../support/sessions";

const listed = (home) => home.json(["sessions"]).sessions;
const byId = (home) => Object.fromEntries(listed(home).map((row) => [row.id, row]));

function age(path, ms) {
  const time = new Date(Date.now() - ms);
  utimesSync(path, time, time);
}

describe("the list", () => {
  test("has every agent's and folder's sessions, the gravest first, and is what no command shows", () => {
    const home = new Home();
    claudeIn(home, "shop", "cart").turn("Fix the cart", 40_000).save();
    claudeIn(home, "blog", "feed").turn("Add a feed", 196_000).save();
    new CodexLog(home, "tax", { cwd: join(home.path, "api") }, Date.now() - MINUTE)
      .prompt("Round the tax")
      .reply("Done.", 130_000, 0, 50)
      .prompt("More")
      .save();
    expect(listed(home)).toMatchObject([
      {
        id: "feed",
        agent: "claude-code",
        project: join(home.path, "blog"),
        title: "Add a feed",
        state: "waiting",
        context: { percent: 98 },
        cache: { state: "warm" },
        verdict: "stop",
        move: "restart",
        needsAction: true,
      },
      { id: "tax", agent: "codex", state: "working", verdict: "caution", needsAction: false },
      { id: "cart", here: true, verdict: "go", move: "continue" },
    ]);
    expect(home.run([]).stdout).toMatch(
      /^1 session needs action \(1 working, 2 waiting\)\.\n\nThis workspace\n {2}shop: Fix the cart .*Elsewhere\n! blog: Add a feed/s,
    );
    expect(home.json([]).sessions).toHaveLength(3);
    expect(home.run(["help"]).stdout).toContain("Usage: leeway COMMAND");
  });

  test("with no session, it says what to do", () => {
    expect(new Home().run([]).stdout).toMatch(/^No session was active.*Prompt a coding agent.*leeway help/s);
  });

  test("a session waits, then is idle and needs nothing, then leaves, even if its file was touched", () => {
    const home = new Home();
    for (const hours of [1, 3, 7])
      claudeIn(home, "blog", `h${hours}`, hours * HOUR)
        .turn("Add a feed", 196_000)
        .save();
    expect(listed(home)).toMatchObject([
      { id: "h1", state: "waiting", verdict: "stop", needsAction: true },
      { id: "h3", state: "idle", verdict: "stop", needsAction: false },
    ]);
  });

  test("an expired cache alone needs no action", () => {
    const home = new Home();
    Object.assign(claudeIn(home, "blog", "cold", 70 * MINUTE), { model: "claude-opus-4-6[1m]" })
      .turn("Add a feed", 30_000)
      .turn("More", 350_000)
      .save();
    expect(listed(home)).toMatchObject([{ cache: { state: "cold" }, move: "restart", needsAction: false }]);
  });

  test("it names worktrees and branches, and tells namesakes apart", async () => {
    const home = new Home();
    home.write("shop/.git/HEAD", "ref: refs/heads/main\n");
    home.write("shop/.git/worktrees/wt-a/HEAD", "ref: refs/heads/coupons\n");
    home.write("shop/.git/worktrees/wt-a/gitdir", join(home.path, "wt-a/.git"));
    home.write("wt-a/.git", `gitdir: ${home.project}/.git/worktrees/wt-a\n`);
    for (const folder of ["shop", "wt-a", "work/app", "play/app"])
      claudeIn(home, folder, folder.replace("/", "-")).turn("Fix it").save();
    const { sessions } = await home.api().sessions();
    expect(Object.fromEntries(sessions.map(({ place, isHere }) => [place, isHere]))).toEqual({
      "shop (main)": true,
      "shop (wt-a)": true,
      "work/app": false,
      "play/app": false,
    });
  });

  test("a share of the last hour counts subagents, and nothing older", () => {
    const home = new Home();
    const busy = claudeIn(home, "shop", "busy", 2 * HOUR);
    for (let turn = 0; turn < 40; turn++) busy.turn("Long ago");
    Object.assign(busy, { time: Date.now() - MINUTE })
      .prompt("Fix it")
      .delegate({})
      .reply("Done.")
      .save();
    claudeIn(home, "blog", "calm").turn("Add a feed").save();
    expect(byId(home)).toMatchObject({
      busy: { lastHour: { tokens: 570, share: 75 } },
      calm: { lastHour: { tokens: 190, share: 25 } },
    });
  });

  test("each session is judged by its own project's tracker, and by what any was told of the subscription", () => {
    const home = new Home();
    home.write("blog/State/token_tracker.json", { current_day: 95, daily_limit: 100 });
    for (const folder of ["shop", "blog"]) claudeIn(home, folder, folder).turn("Fix it").save();
    const primary = { used_percent: 96, window_minutes: 300, resets_at: Math.round((Date.now() + HOUR) / 1000) };
    new CodexLog(home, "untold").prompt("Fix it").reply("Done.", 9000, 0, 50).save();
    new CodexLog(home, "told", { cwd: "/api" }).prompt("Fix it").reply("Done.", 9000, 0, 50, { primary }).save();
    expect(byId(home)).toMatchObject({
      shop: { verdict: "go" },
      blog: { verdict: "defer" },
      untold: { verdict: "defer" },
    });
  });

  test("any sessions fit 80 columns, come gravest first, and have the verdict of their own check", async () => {
    const session = fc.record({
      folder: fc.constantFrom("shop", "blog", "a-long-name-".repeat(9)),
      title: fc.string({ maxLength: 120, size: "max" }),
      context: fc.integer({ min: 21, max: 199 }),
      minutes: fc.integer({ min: 1, max: 300 }),
    });
    const property = fc.asyncProperty(fc.array(session, { minLength: 1, maxLength: 5 }), async (stories) => {
      const home = new Home();
      for (const [index, { folder, title, context, minutes }] of stories.entries())
        claudeIn(home, folder, `s${index}`, minutes * MINUTE)
          .turn(`Fix \x1b[2J${title}`, context * 1000)
          .save();
      const list = await home.api().sessions();
      expect(
        sessionsText(list)
          .split("\n")
          .filter((line) => line.length > 80 || line.includes("\x1b")),
      ).toEqual([]);
      const ranks = list.sessions.map(({ verdict }) => VERDICTS.indexOf(verdict));
      expect([ranks.length, ranks]).toEqual([stories.length, ranks.toSorted()]);
      for (const { key, verdict, move } of list.sessions)
        expect((await home.api().check({ session: key, skipLedger: true })).check).toMatchObject({ verdict, move });
    });
    await fc.assert(property, { numRuns: 12 });
  });

  test("--watch prints again when a session in a new folder appears, and when it grows", async () => {
    const home = new Home();
    claudeIn(home, "shop", "cart").turn("Fix the cart", 40_000).save();
    const watch = home.start(["sessions", "--watch", "--json"]);
    const exit = once(watch, "exit");
    onTestFinished(async () => {
      watch.kill();
      await exit;
    });
    let output = "";
    watch.stdout.on("data", (text) => (output += text));
    const percents = () =>
      expect.poll(() => JSON.parse(output.split("\n").at(-2)).sessions.map(({ context }) => context.percent), {
        timeout: 30_000,
      });
    await percents().toEqual([20]);
    const feed = claudeIn(home, "blog", "feed");
    feed.turn("Add a feed", 100_000).save();
    await percents().toEqual([50, 20]);
    feed.turn("More", 196_000).save();
    await percents().toEqual([98, 20]);
  });
});

describe("a check", () => {
  const others = (home) => home.json(["check"]).othersNeedingAction.map(({ id }) => id);

  test("mentions another session that needs action, for as long as it does", () => {
    const home = new Home();
    claudeIn(home, "shop", "cart").turn("Fix the cart", 40_000).save();
    const feed = claudeIn(home, "blog", "feed");
    feed.turn("Add a feed", 40_000).save();
    expect(home.run(["check"]).stdout).not.toContain("needs action");
    feed.turn("More", 166_874).save();
    expect(home.run(["check"]).stdout).toMatch(
      /^GO ON.*Another session needs action: “Add a feed” \(Claude Code\) in blog\./s,
    );
    feed.compact().turn("More", 30_000).save();
    expect(others(home)).toEqual([]);
  });

  test("sees at once a session that is new or resumed, and never names its own", () => {
    const home = new Home();
    claudeIn(home, "shop", "cart").turn("Fix the cart", 196_000).save();
    const old = claudeIn(home, "docs", "old", 72 * HOUR);
    age(old.turn("Write the manual").save(), 72 * HOUR);
    expect(others(home)).toEqual([]);
    Object.assign(old, { time: Date.now() - MINUTE })
      .turn("More", 196_000)
      .save();
    expect(others(home)).toEqual(["old"]);
    claudeIn(home, "blog", "new", MINUTE / 2)
      .turn("Add a feed", 196_000)
      .save();
    expect(others(home)).toEqual(["new", "old"]);
  });

  test("leaves out a dismissed session until its next prompt, and does not warn of its damaged lines", async () => {
    const home = new Home();
    claudeIn(home, "shop", "cart").turn("Fix the cart").save();
    const feed = claudeIn(home, "blog", "feed");
    home.append(feed.turn("Add a feed", 196_000).save(), "{damaged\n");
    expect(home.run(["check"])).toMatchObject({ stdout: expect.stringContaining("needs action"), stderr: "" });
    await home.api().dismiss({ session: "claude-code:feed" });
    expect(others(home)).toEqual([]);
    feed.turn("More", 197_000).save();
    expect(others(home)).toEqual(["feed"]);
  });

  test("gives the age of a limit's figure once it may be stale", () => {
    const home = new Home();
    const primary = { used_percent: 40, window_minutes: 300, resets_at: Math.round((Date.now() + HOUR) / 1000) };
    const report = (minutes) => {
      new CodexLog(home, `m${minutes}`, {}, Date.now() - minutes * MINUTE)
        .prompt("Fix it")
        .reply("Done.", 9000, 0, 50, { primary })
        .save();
      return home.run(["check", "--why"]).stdout.replace(/\s+/g, " ");
    };
    expect(report(20)).toContain("as of 20 min ago");
    expect(report(1)).not.toContain("as of");
  });
});
