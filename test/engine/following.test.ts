import { mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reportOf } from "../../src/api/report";
import { runCheck } from "../../src/core/verdict/check";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { cut, moves, play } from "../support/stories";

const points = fc.array(fc.nat(), { maxLength: 8 });

const checkOf = (project, follower) => runCheck({ session: follower.session() }, project.sharedFacts());
const shown = (project, follower) => ({ check: checkOf(project, follower), report: reportOf(project, follower) });

test("reading a file in any pieces equals reading it whole", () =>
  fc.assert(
    fc.asyncProperty(moves, points, async (story, at) => {
      const home = new Home();
      home.now = Date.now();
      const log = play(home, story);
      const bytes = Buffer.from(log.take());
      const project = home.open();
      const found = await project.sessions.recognise(home.write(log.path, bytes));
      const whole = shown(project, await project.sessions.open(found, "full"));

      rmSync(home.leeway, { recursive: true });
      home.write(log.path, "");
      const follower = await project.sessions.open(found, "full");
      let resumed = follower;
      for (const piece of cut(bytes, at)) {
        home.append(log.path, piece);
        await follower.refresh();
        resumed = await project.sessions.open(found, "exact");
      }
      expect(shown(project, follower)).toEqual(whole);
      expect(checkOf(project, resumed)).toEqual(whole.check);
    }),
  ));

test("the usage-only scan, fed in any pieces, gives the full scan's totals", () =>
  fc.assert(
    fc.asyncProperty(moves, points, async (story, at) => {
      const home = new Home();
      const log = play(home, story).reply("Done.");
      for (const piece of cut(Buffer.from(log.take()), at)) {
        home.append(log.path, piece);
        await home.usage();
      }
      expect((await home.usage()).totals).toEqual((await home.look()).usage);
    }),
  ));

test("a rewrite of the same size is read again, and a deleted file is let go", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", 50_110);
  const path = log.save();
  const project = home.open();
  const follower = await project.sessions.latest(project.roots, "full");
  home.write(path, home.read(path).replace("50000", "70000"));
  await follower.refresh();
  expect(shown(project, follower).check.context.tokens).toBe(70_110);
  rmSync(path);
  await follower.refresh();
  expect(follower.exists).toBe(false);
});

test("a damaged line is named, and hides no other", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", 50_000);
  home.append(log.save(), '{"type": "assistant", oops\n');
  log.turn("More", 60_000).save();
  expect(await home.look()).toMatchObject({
    context: { tokens: 60_000 },
    problems: [{ message: expect.stringMatching(/1 line .* not valid JSON \(line 3\)/) }],
  });
});

test("a line past the limit is skipped and counted", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", 50_000);
  home.append(log.save(), Buffer.alloc(65 << 20, "x").fill("\n", (65 << 20) - 1));
  log.turn("More", 60_000).save();
  expect(await home.look()).toMatchObject({
    context: { tokens: 60_000 },
    problems: [{ message: expect.stringContaining("64 MiB") }],
  });
});

test.each([
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["blank lines", (text) => text.replaceAll("\n", "\n\n")],
  ["no last newline", (text) => text.trimEnd()],
])("a transcript with %s reads like a clean one", async (_, change) => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", 50_000);
  home.write(log.path, change(log.take()));
  expect(await home.look()).toMatchObject({ title: "Fix the cart", context: { tokens: 50_000 }, problems: [] });
  expect((await home.usage()).responses).toBe(1);
});

describe("finding the workspace's session", () => {
  const titleIn = async (home, root = home.project) => (await home.api(home.open([root])).check({})).session?.title;

  test.each(["my_repo.v2", "日本語", "cafe\u0301", "x".repeat(250 - realpathSync(tmpdir()).length - 30)])(
    "in a folder with an awkward name, %#",
    async (name) => {
      const home = new Home();
      new ClaudeLog(home, "s", join(home.path, name).normalize("NFC")).turn("Found").save();
      expect(await titleIn(home, join(home.path, name))).toBe("Found");
    },
  );

  test("in a subfolder, through a link and in a worktree, but never in a neighbour", async () => {
    const home = new Home();
    new ClaudeLog(home, "other", `${home.project}-api`).turn("Neighbour").save();
    expect(await titleIn(home)).toBeUndefined();
    new ClaudeLog(home, "sub", `${home.project}/api`).turn("Subfolder").save();
    symlinkSync(home.project, join(home.path, "link"));
    expect(await titleIn(home, join(home.path, "link"))).toBe("Subfolder");
    home.write("shop/.git/worktrees/fix/gitdir", `${home.path}/fix/.git\n`);
    Object.assign(new ClaudeLog(home, "tree", `${home.path}/fix`), { time: Date.now() })
      .turn("Worktree")
      .save();
    expect(await titleIn(home)).toBe("Worktree");
  });

  test("the one last prompted, not the one last written to", async () => {
    const home = new Home();
    const busy = new ClaudeLog(home, "busy").prompt("Long job");
    Object.assign(new ClaudeLog(home, "mine"), { time: busy.time + 5000 })
      .turn("Quick question")
      .save();
    busy.reply("Still going.", { ms: 60_000 }).save();
    expect(await titleIn(home)).toBe("Quick question");
  });

  test("past a loop of links", async () => {
    const home = new Home();
    const log = new ClaudeLog(home).turn("Found");
    log.save();
    mkdirSync(join(home.path, log.folder, "session-1/subagents"), { recursive: true });
    symlinkSync(join(home.path, ".claude/projects"), join(home.path, log.folder, "session-1/subagents/loop"));
    symlinkSync("self", join(home.path, log.folder, "self"));
    expect([await titleIn(home), (await home.usage()).responses]).toEqual(["Found", 1]);
  });
});
