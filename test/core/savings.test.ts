import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dayKey } from "../../src/core/calendar";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines, prose, source } from "../support/home";
import { TOKEN } from "../support/secrets";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
/** Sonnet 4.5, in dollars a token. */
const [READ, WRITE] = [0.3e-6, 3.75e-6];

function session(home, id = "one", cwd = undefined) {
  const log = new ClaudeLog(home, id, cwd);
  return Object.assign(log, { time: Date.now() - 10 * DAY, context: 15_000, cacheFor: "5m" });
}

const uncached = (context) => ({
  context,
  usage: { input_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: context },
});

function comeBack(log, pauseMs, context = log.context) {
  log.time += pauseMs;
  return log.prompt("Go on").reply("Done.", uncached(context));
}

function work(log, requests) {
  log.prompt("Add the tax");
  for (let count = 0; count < requests; count++) log.shell("true", "ok");
  return log.reply("Done.");
}

const grown = (home, context, id = undefined) => session(home, id).turn("Fix the cart").turn("More", context);
const findingsIn = async (home, selection = {}) => (await home.api().savings(selection)).findings;
const found = async (home, rule, selection = {}) =>
  (await findingsIn(home, selection)).find((finding) => finding.rule === rule);

describe("a context that is written again", () => {
  test("after a pause costs what writing adds to reading", async () => {
    const home = new Home();
    comeBack(grown(home, 50_000), 20 * MINUTE).save();
    expect(await findingsIn(home)).toMatchObject([
      {
        rule: "cold-return",
        tokens: 50_000,
        cost: expect.closeTo(50_000 * (WRITE - READ), 6),
        avoidable: 0,
        text: expect.stringContaining("Starting afresh would have cost about as much"),
        sessions: [{ agent: "claude-code", id: "one", project: home.project }],
        leading: [{ title: "Fix the cart" }],
      },
    ]);
  });

  test("within a turn is not compared with a fresh start, which nobody could have made", async () => {
    const home = new Home();
    const log = grown(home, 150_000).prompt("Deploy").call("Bash", { command: "deploy" });
    log.time += 2 * HOUR;
    log.result("ok").reply("Done.", uncached(150_000)).save();
    expect(await found(home, "cold-return")).toMatchObject({
      avoidable: null,
      text: expect.not.stringContaining("afresh"),
      action: expect.stringContaining("before you step away"),
    });
  });

  test.each([
    [["model-switch"], MINUTE],
    [["cold-return"], HOUR],
  ])("on another model is %j after %i ms, and only that", async (rules, pauseMs) => {
    const home = new Home();
    comeBack(Object.assign(grown(home, 50_000), { model: "claude-opus-4-5" }), pauseMs).save();
    expect((await findingsIn(home)).map(({ rule }) => rule)).toEqual(rules);
  });

  test.each([
    ["with no pause", (log) => comeBack(log, MINUTE)],
    ["within an hour's lifetime", (log) => comeBack(Object.assign(log, { cacheFor: "1h" }).turn("Tax"), 20 * MINUTE)],
  ])("%s is no habit, but its cost is told", async (_, story) => {
    const home = new Home();
    story(grown(home, 50_000)).save();
    const { findings, notes } = await home.api().savings({});
    expect(findings).toEqual([]);
    expect(notes).toEqual([
      expect.stringMatching(/^≈\$0.17, \d+% of the spend, went on 1 request that missed the cache/),
      expect.stringContaining("list prices"),
    ]);
  });

  test.each([
    ["after a compaction", (log) => comeBack(log.compact(), HOUR, 45_000)],
    ["not at all, since the cache lasted", (log) => Object.assign(log, { time: log.time + HOUR }).turn("Tax")],
  ])("%s is no finding", async (_, story) => {
    const home = new Home();
    story(grown(home, 50_000)).save();
    const answer = await home.api().savings({});
    expect(answer).toMatchObject({ findings: [], headline: expect.stringContaining("Nothing worth changing") });
  });

  test("counts once, however many transcripts have a copy", async () => {
    const home = new Home();
    const log = comeBack(grown(home, 50_000), HOUR);
    home.write(`${log.folder}/two.jsonl`, jsonLines(log.records.map((record) => ({ ...record, sessionId: "two" }))));
    log.save();
    expect(await found(home, "cold-return")).toMatchObject({ times: 1, tokens: 50_000 });
  });

  test("is left out under 1% of the spend", async () => {
    const home = new Home();
    comeBack(grown(home, 50_000), HOUR).save();
    session(home, "dear").prompt("Write it all").reply("Done.", { output: 2_000_000 }).save();
    expect(await findingsIn(home)).toEqual([]);
  });

  test("is only named in passing where little of the spend could be saved", async () => {
    const home = new Home();
    comeBack(grown(home, 50_000), HOUR).save();
    session(home, "dear").prompt("Write it all").reply("Done.", { output: 300_000 }).save();
    expect(await findingsIn(home)).toMatchObject([{ rule: "cold-return", isMinor: true }]);
    const text = home.run(["savings"]).stdout.replaceAll("\n", " ");
    expect(text).toMatch(
      /^Nothing worth changing.*Little could be saved on each of these: Coming back to a cold cache \(≈\$0.17\)/,
    );
    expect(text).not.toContain("Do:");
  });

  test("has tokens but no dollars on a model with no price", async () => {
    const home = new Home();
    const log = Object.assign(session(home), { model: "house-model" });
    comeBack(log.turn("Fix the cart").turn("More", 50_000), HOUR).save();
    expect(await findingsIn(home)).toMatchObject([
      { rule: "cold-return", tokens: 50_000, cost: null, figure: expect.stringMatching(/^50K tokens/) },
    ]);
  });

  test("adds up to a plain sum over any pauses and period", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.nat(2000), { maxLength: 6 }), fc.nat(4), async (minutes, days) => {
        const home = new Home();
        const log = grown(home, 50_000);
        const since = dayKey(log.time + days * DAY);
        let expected = 0;
        for (const pause of minutes) {
          const before = log.context;
          comeBack(log, pause * MINUTE + MINUTE / 2, before + 500);
          if (pause >= 5 && dayKey(log.time) >= since) expected += before;
        }
        log.save();
        expect((await found(home, "cold-return", { since }))?.tokens ?? 0).toBe(expected);
      }),
    ));
});

describe("a long session", () => {
  test("saves what it would no longer carry, less the cost of the move that check advises", async () => {
    const home = new Home();
    const log = grown(home, 170_000);
    log.save();
    home.now = log.time + 10;
    const { move, cost } = await home.look(log.path);
    const option = cost.options[move];
    home.now = undefined;
    work(log, 60).save();

    const cut = 170_000 - option.context.mid;
    expect(move).toBe("restart");
    expect(await found(home, "long-session")).toMatchObject({
      times: 1,
      tokens: 61 * Math.round(cut),
      cost: expect.closeTo(170_000 * READ - option.first.mid + 60 * cut * READ, 2),
      text: expect.stringContaining("It is a simulation"),
    });
  });

  test("is no finding where the move would not have paid back", async () => {
    const home = new Home();
    work(grown(home, 170_000), 1).save();
    expect(await found(home, "long-session")).toBeUndefined();
  });

  test("goes by the user's settings", async () => {
    const home = new Home();
    work(grown(home, 80_000), 80).save();
    expect(await found(home, "long-session")).toBeUndefined();
    home.settings({ contextCeiling: 70_000 });
    expect(await found(home, "long-session")).toMatchObject({ times: 1 });
  });

  test("shares a cost with a cold return, which says so", async () => {
    const home = new Home();
    work(comeBack(grown(home, 170_000), HOUR), 20).save();
    const { cost, shared, avoidable, text } = await found(home, "cold-return");
    expect([shared, avoidable].map((part) => part > cost / 2 && part < cost)).toEqual([true, true]);
    expect(text).toContain("also counted in the simulation");
  });
});

describe("the fixed prompt", () => {
  const startingAt = (home, context, id = undefined) => Object.assign(session(home, id), { context });

  test("costs its size at every request, of which the agent's own part cannot be saved", async () => {
    const home = new Home();
    const skills = { type: "attachment", attachment: { type: "skill_listing", content: prose(9000) } };
    work(startingAt(home, 42_000).add(skills), 19).save();
    const { tokens, cost, avoidable, text, action } = await found(home, "fixed-prompt");
    expect(tokens / 20).toBeCloseTo(42_100, -2);
    expect(cost).toBeCloseTo(tokens * READ, 6);
    expect(avoidable / cost).toBeCloseTo(0.5, 1);
    expect([text, action]).toEqual([expect.stringMatching(/list of skills ≈\d/), expect.stringContaining("skills")]);
  });

  test("of Codex names its instruction files", async () => {
    const home = new Home();
    const content = [{ type: "input_text", text: `# AGENTS.md instructions for shop\n${prose(12_000)}` }];
    const log = new CodexLog(home).add("response_item", { type: "message", role: "user", content });
    log.prompt("Fix the cart").reply("Done.", 26_000, 0, 50).prompt("Tax").reply("Done.", 26_500, 26_000, 50).save();
    expect((await found(home, "fixed-prompt")).action).toMatch(/^Shorten the instruction files/);
  });

  test("is no finding where it is all the agent's own", async () => {
    const home = new Home();
    work(startingAt(home, 20_000), 50).save();
    expect(await findingsIn(home)).toEqual([]);
  });

  test.each([
    [45_000, ["a"]],
    [70_000, ["a", "b", "c"]],
  ])("of 70K is taken for %i in the sessions %j", async (size, ids) => {
    const home = new Home();
    for (const id of ids) work(startingAt(home, 69_900, id), 9).save();
    const { tokens, times } = await found(home, "fixed-prompt");
    expect(tokens / times).toBeCloseTo(size, -2);
  });
});

describe("long output", () => {
  async function inSessions(ids, story) {
    const home = new Home();
    for (const id of ids) story(session(home, id).prompt("Fix the cart"), id).reply("Done.").save();
    return { home, findings: await findingsIn(home) };
  }
  const readCart = (log) => log.read("cart.ts", source(900));

  test("of one file in three sessions costs its writing, and its reading until a compaction", async () => {
    const story = (log) => readCart(log).shell("ls", "a").shell("ls", "a").compact();
    const [{ rule, title, times, tokens, cost }] = (await inSessions(["a", "b", "c"], story)).findings;
    expect([rule, title, times]).toEqual(["same-file", "Reading cart.ts whole", 3]);
    expect(cost / (tokens / 2) / (WRITE + READ)).toBeCloseTo(1, 1);
  });

  test("of one file counts across a project's worktrees", async () => {
    const home = new Home();
    for (const id of ["a", "b", "c"]) {
      home.write(`${id}/.git`, `gitdir: ${home.project}/.git/worktrees/${id}`);
      readCart(session(home, id, join(home.path, id)).prompt("Fix it"))
        .reply("Done.")
        .save();
    }
    expect(await found(home, "same-file")).toMatchObject({ times: 3 });
  });

  test("of several files, small alone but not together, is told for the costliest", async () => {
    const home = new Home();
    for (const id of ["a", "b", "c"])
      readCart(session(home, id).prompt("Fix the cart")).read("tax.ts", source(1000)).reply("Done.").save();
    const [{ cost }] = await findingsIn(home);
    session(home, "dear")
      .prompt("Write it all")
      .reply("Done.", { output: Math.round(cost / 0.016 / 15e-6) })
      .save();
    expect(await findingsIn(home)).toMatchObject([
      { title: "Reading tax.ts whole", isMinor: false },
      { title: "Reading cart.ts whole", isMinor: true },
    ]);
  });

  test("of one command counts whatever its arguments", async () => {
    const { findings } = await inSessions(["a", "b", "c"], (log, id) => log.shell(`go test ./${id}`, prose(4000)));
    expect(findings).toMatchObject([{ rule: "noisy-command", title: "The output of go test", times: 3 }]);
  });

  test.each([
    ["a file in two sessions", ["a", "b"], (log) => readCart(readCart(log))],
    ["parts of a file", ["a", "b", "c"], (log) => log.shell("head -900 cart.ts", source(900))],
    ["failures", ["a", "b", "c"], (log) => log.shell("npm test", prose(4000), true)],
    ["diffs", ["a", "b", "c"], (log) => log.shell("git diff", prose(4000))],
    ["lines that begin alike", ["a", "b", "c"], (log, id) => log.shell(`git fetch && list-${id}`, prose(4000))],
    ["commands under sudo", ["a", "b", "c"], (log, id) => log.shell(`sudo docker ${id}${id}`, prose(4000))],
    ["different scripts", ["a", "b", "c"], (log, id) => log.shell(`python3 -c '${id}()'`, prose(4000))],
  ])("of %s is no habit", async (_, ids, story) => {
    expect((await inSessions(ids, story)).findings).toEqual([]);
  });

  test("leaves no command, output or prompt in Leeway's folder, and shows no secret", async () => {
    const story = (log) => log.shell(`deployer --token ${TOKEN}`, prose(4000));
    const { home, findings } = await inSessions(["a", "b", "c"], story);
    expect(findings).toMatchObject([{ title: expect.stringContaining("deployer") }]);
    expect(JSON.stringify(findings)).not.toContain(TOKEN);
    expect(home.stored()).not.toMatch(/deployer|the cart|adds the tax/i);
  });
});

describe("a second run", () => {
  const digests = (home) =>
    readdirSync(home.leeway, { recursive: true })
      .filter((name) => name.includes("savings-"))
      .map((name) => statSync(join(home.leeway, name)).ino);

  test("gives the same from the cache, and takes up what a transcript has gained", async () => {
    const home = new Home();
    const log = comeBack(grown(home, 50_000), HOUR);
    log.save();
    await home.usage();
    expect(digests(home)).toEqual([]);
    const [first, written] = [await findingsIn(home), digests(home)];
    expect([await findingsIn(home), digests(home), written.length]).toEqual([first, written, 1]);
    comeBack(log, HOUR).save();
    expect(await found(home, "cold-return")).toMatchObject({ times: 2 });
  });

  test("does not take a deleted transcript for a thrifty one", async () => {
    const home = new Home();
    const path = comeBack(grown(home, 50_000), HOUR).save();
    await findingsIn(home);
    rmSync(path);
    expect((await home.api().savings({})).headline).toContain("no transcript is left");
  });
});

test("the command takes a project and a period, ranks by cost, and fits 80 columns", () => {
  const home = new Home();
  const named = session(home).turn(`Rework ${"the very long name of a module ".repeat(3)}`);
  work(comeBack(named.turn("More", 170_000), HOUR), 40).save();
  session(home, "blog", join(home.path, "blog")).turn("Add a feed").save();

  const costs = home.json(["savings", "--project", "shop"]).findings.map(({ cost }) => cost);
  expect([costs.length, costs]).toEqual([2, costs.toSorted((a, b) => b - a)]);
  const { stdout } = home.run(["savings"]);
  expect(stdout).toMatch(/^2 habits worth changing in 2 sessions[\s\S]*Do: [\s\S]*Rework the very/);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(home.run(["savings", "--project", "blog"]).stdout).toMatch(/^Nothing worth changing in 1 session/);
  expect(home.run(["savings", "--since", "today"]).stdout).toMatch(/^No usage was found/);
});

test("the savings under a row of History are of that row's sessions alone", async () => {
  const home = new Home();
  for (const cwd of [home.project, join(home.project, "api")])
    session(home, `${cwd.length}`, cwd).turn("Fix it").save();
  expect((await home.api().savings({ projectKey: home.project })).headline).toContain("in 1 session");
  expect((await home.api().savings({ projectKey: "unknown" })).headline).toContain("No usage");
});

test("a worktree still counts for its project once it has been removed", async () => {
  const home = new Home();
  home.write("wt/.git", `gitdir: ${home.project}/.git/worktrees/wt`);
  home.write("shop/.git/worktrees/wt/gitdir", join(home.path, "wt/.git"));
  for (const folder of ["shop", "wt"]) session(home, folder, join(home.path, folder)).turn("Fix it").save();
  const responses = async () => (await home.api().usage({ by: "day", project: "shop" })).responses;
  expect(await responses()).toBe(2);
  for (const folder of ["wt", "shop/.git/worktrees"]) rmSync(join(home.path, folder), { recursive: true });
  expect(await responses()).toBe(2);
});
