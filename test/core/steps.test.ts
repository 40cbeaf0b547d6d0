import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { alertNotice } from "../../src/core/verdict/notices";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines, prose, source } from "../support/home";
import { moves, play } from "../support/stories";

function reportOf(story) {
  const home = new Home();
  story(new ClaudeLog(home)).save();
  return home.look();
}

const namesOf = async (story) => (await reportOf(story)).steps.map(({ name }) => name);

describe("steps", () => {
  test("are named by prompts, without editor tags, approvals or slash commands", async () => {
    const names = await namesOf((log) =>
      log
        .turn("<ide_opened_file>a.ts</ide_opened_file>Fix the cart")
        .turn("thanks")
        .turn("/cost")
        .turn("Add a coupon field"),
    );
    expect(names).toEqual(["Fix the cart", "Add a coupon field"]);
  });

  test("follow the agent's plan", async () => {
    const names = await namesOf((log) =>
      log
        .prompt("Build it")
        .todos({ Schema: "in_progress", Form: "pending" })
        .edit("schema.ts")
        .todos({ Schema: "completed", Form: "in_progress" })
        .edit("form.ts")
        .reply("Done."),
    );
    expect(names).toEqual(["Schema", "Form"]);
  });

  test.each(["Token checkpoint · Step 3: Tax rules", "Point de contrôle Token · Étape 3 : Tax rules"])(
    "take their name from “%s”",
    async (line) => {
      expect(await namesOf((log) => log.prompt("Build it").reply(line))).toEqual(["Tax rules"]);
    },
  );

  test("cut a long run where an outcome lands, and are named for what was done", async () => {
    const names = await namesOf((log) => {
      log.prompt("Do everything");
      for (const file of ["tax.ts", "cart.ts"]) log.read(file, source(600, file[0])).edit(file).shell("npm test", "ok");
      return log.reply("Done.");
    });
    expect(names).toEqual(["Do everything", "Edit cart.ts, run tests"]);
  });

  test.each([
    ["Read tax.ts and cart.ts", (log) => log.read("tax.ts", "a").read("cart.ts", "b").read("tax.ts", "a")],
    ["Delegate “Find the bug”", (log) => log.delegate({})],
    ["Look up tax rates", (log) => log.call("WebSearch", { query: "tax rates" }).result("20%")],
    ["Run seed", (log) => log.shell("seed", "ok").shell("date", "noon")],
    ["Run checks, commit", (log) => log.shell("npx tsc", "ok").shell("git commit -m Tax", "ok")],
    ["Reply", (log) => log.reply(prose(300))],
  ])("after an approval, the work names the step: %s", async (name, work) => {
    expect(await namesOf((log) => work(log.turn("Fix the cart").prompt("Let’s go")))).toEqual(["Fix the cart", name]);
  });

  test.each([
    ["a commit", 2, (log) => log.shell("git commit -m Tax", "ok")],
    ["a subagent's result", 2, (log) => log.delegate({})],
    ["a commit and a look at the task list", 2, (log) => log.shell("git commit -m Tax", "ok").shell("sleep 1", "")],
    ["a compaction", 2, (log) => log.compact()],
    ["a commit that failed", 1, (log) => log.shell("git commit -m Tax", "No.", true)],
    ["tests with no edit before them", 1, (log) => log.shell("npm test", "ok")],
  ])("a long run with %s in it has %i", async (_, count, event) => {
    const story = (log) => event(log.prompt("Fix the cart").read("cart.ts", prose(7000))).edit("cart.ts");
    expect(await namesOf(story)).toHaveLength(count);
  });

  test("a long prompt is not cut from the work that it asks for", async () => {
    expect(await namesOf((log) => log.prompt(prose(20_000)).edit("cart.ts"))).toHaveLength(1);
  });

  test.each([
    [["Schema"], (log) => log.read("a.ts", prose(30_000))],
    [["Schema"], (log) => log.edit("a.ts").todos({ Schema: "in_progress", Form: "pending" })],
    [["Schema"], (log) => log.reply("Token checkpoint · Step 3: Tax rules", { stop: "tool_use" })],
    [["Schema", "Schema (continued)"], (log) => log.read("a.ts", prose(70_000))],
    [["Schema", "Edit b.ts"], (log) => log.edit("a.ts").todos({ Schema: "completed" })],
    [["Schema", "Schema + Form"], (log) => log.edit("a.ts").todos({ Schema: "in_progress", Form: "in_progress" })],
  ])("a plan's item gives %j (%#)", async (names, work) => {
    const story = (log) => work(log.prompt("Build it").todos({ Schema: "in_progress" })).edit("b.ts");
    expect(await namesOf(story)).toEqual(names);
  });

  test("under headings in one reply share its tokens by their lengths", async () => {
    const part = (step, tokens) => `Token checkpoint · Step ${step}: Part ${step}\n${prose(tokens)}\n`;
    const { steps } = await reportOf((log) => log.prompt("Build it").reply(part(1, 1000) + part(2, 3000)));
    expect(steps.map(({ name, tokens }) => [name, Math.round(tokens.mid / 1000)])).toEqual([
      ["Part 1", 1],
      ["Part 2", 3],
    ]);
  });

  test("a response that cuts a run is counted in the step that it starts", async () => {
    const { steps } = await reportOf((log) =>
      log.prompt("Fix the cart").read("cart.ts", prose(20_000)).call("Bash", { command: "make" }, { output: 500 }),
    );
    expect(steps.map(({ usage }) => usage.output)).toEqual([80, 500]);
  });

  test("ranges are at least ±25% and add up, thresholds never repeat, and closed steps never change", () =>
    fc.assert(
      fc.asyncProperty(moves, fc.nat(), async (story, point) => {
        const home = new Home();
        home.settings({ alertInterval: 700 });
        const log = play(home, story);
        home.write(log.path, jsonLines(log.records.splice(0, 1 + (point % log.records.length))));
        const closed = (await home.look()).steps.filter(({ open }) => !open);
        log.save();
        const { steps, alerts } = await home.look();

        expect(steps.slice(0, closed.length)).toEqual(closed);
        const total = { low: 0, mid: 0, high: 0 };
        for (const { tokens, cumulative } of steps) {
          expect(tokens.low <= 0.75 * tokens.mid && tokens.high >= 1.25 * tokens.mid).toBe(true);
          for (const bound in total) total[bound] += tokens[bound];
          expect(cumulative).toEqual(total);
        }
        const thresholds = alerts.map(({ threshold }) => threshold);
        expect(thresholds).toEqual([...new Set(thresholds)].sort((a, b) => a - b));
      }),
    ));
});

describe("alerts", () => {
  test("one step raises one alert, for the highest multiple", async () => {
    expect((await reportOf((log) => log.turn(prose(35_000)))).alerts).toMatchObject([
      { threshold: 30_000, step: 1, requested: false },
    ]);
  });

  const nineReads = (log) =>
    [..."abcdefghi"].reduce((each, name) => each.read(`${name}.ts`, prose(5600)), log.todos({ Schema: "in_progress" }));

  test("a requested interval is checked after each result of a long step, and the setting's only when it closes", async () => {
    const { alerts, steps } = await reportOf((log) => nineReads(log.prompt("Build it. Alert every 5k tokens")));
    expect(steps).toMatchObject([{ open: true }]);
    expect(alerts).toMatchObject([..."123456789"].map((n) => ({ threshold: n * 5000, step: 1, requested: true })));
    expect((await reportOf((log) => nineReads(log.prompt("Build it")))).alerts).toEqual([]);
  });

  test("a request in mid-session goes on from the thresholds already passed", async () => {
    const { alerts } = await reportOf((log) =>
      log.turn(prose(21_000)).prompt("Tax. Let me know every 5k tokens").shell("ls", "a").read("a.ts", prose(6000)),
    );
    expect(alerts.map(({ threshold, requested }) => [threshold, requested])).toEqual([
      [20_000, false],
      [25_000, true],
    ]);
  });

  test("requested alerts only rise, and a quick reading in pieces ends on the full one's last", () =>
    fc.assert(
      fc.asyncProperty(moves, fc.nat(), async (story, point) => {
        const home = new Home();
        const log = play(home, story);
        const asking = new ClaudeLog(home).prompt("Fix it and let me know every 300 tokens").records;
        home.write(log.path, jsonLines([...asking, ...log.records.splice(0, point % log.records.length)]));
        await home.latest("quick");
        log.save();
        const quick = (await home.latest("quick")).session();
        const { alerts } = await home.look();

        expect(alertNotice(quick, home.open().machine.settings, 0)?.about.alert).toEqual(alerts.at(-1));
        const thresholds = alerts.map(({ threshold }) => threshold);
        expect(thresholds).toEqual([...new Set(thresholds)].sort((a, b) => a - b));
      }),
    ));

  test.each([
    ["alert every 5000 tokens", 5000],
    ["warn me every 5k tokens", 5000],
    ["alerte tous les 5 000 tokens", 5000],
    ["alerte tous les 2,5k tokens", 2500],
    ["let me know every 5k tokens", 5000],
    ["keep me posted after every 2,000 tokens or so", 2000],
    ["give me a heads-up each time you’ve used another 5K tokens", 5000],
    ["every 5 thousand tokens, ping me", 5000],
    ["after each 5k tokens used please let me know", 5000],
    ["I want to be notified roughly every ~20k tokens", 20_000],
    ["warn me at 5k-token intervals", 5000],
    ["set the alert interval to 7500 tokens", 7500],
    ["token alerts every 5k please", 5000],
    ["check in with me every 0.1M tokens", 100_000],
    ["tiens-moi au courant tous les 5000 jetons", 5000],
    ["alert me every 5k tokens. No, alert me every 8k tokens", 8000],
    ["don't forget to tell me every 5k tokens", 5000],
    ["tell me why it chunks every 5k tokens", 10_000],
    ["flush every 5k tokens, and let me know", 10_000],
    ["let me know. Every 5k tokens is one page", 10_000],
    ["tell me at 5k tokens", 10_000],
    ["count the tokens and ping me every 5 minutes", 10_000],
    ["the app should warn every 5k tokens", 10_000],
    ['test that "alert me every 5k tokens" is parsed', 10_000],
    ["no need to let me know every 5k tokens", 10_000],
    ["alert every 0 tokens", 10_000],
    ["chunk it every 5k tokens", 10_000],
    ["don't alert every 5k tokens", 10_000],
  ])("“%s” makes the interval %i", async (prompt, interval) => {
    expect((await reportOf((log) => log.turn(`Fix the cart, and ${prompt}`))).alertInterval).toBe(interval);
  });
});

describe("savings", () => {
  const rulesOf = async (story) =>
    (await reportOf((log) => story(log).reply("Done."))).steps.flatMap(({ saving }) => saving?.rule ?? []);
  const fix = (log) => log.prompt("Fix the cart");
  const example = (n) => `{"order": ${n}, ${'"line": "book", '.repeat(120)}}`;
  const fail = (log) => log.shell("npm test", prose(1500), true);

  test.each([
    ["large-read", (log) => fix(log).read("cart.ts", source(900))],
    ["repeated-read", (log) => fix(log).read("cart.ts", source(250)).shell("ls", "a").read("cart.ts", source(250))],
    ["wide-output", (log) => fix(log).shell("docker logs shop", prose(9000))],
    ["oversized-context", (log) => log.turn("Build the shop", 150_000).prompt("Now the blog")],
    ["long-output", (log) => fix(log).reply(prose(6000))],
    ["repeated-failure", (log) => fail(fail(fail(fix(log))))],
    ["excess-examples", (log) => log.prompt(`Parse this:\n\n${[1, 2, 3, 4, 5, 6].map(example).join("\n\n")}`)],
  ])("%s", async (rule, story) => {
    expect(await rulesOf(story)).toEqual([rule]);
  });

  const commit = (log) => log.shell("git commit -m Tax", "ok");
  const twice = (log, name, input) => log.call(name, input).result(prose(3000)).call(name, input).result(prose(3000));

  test.each([
    ["large-read", "another file is rewritten", (log) => fix(log).read("cart.ts", source(900)).create("a.ts", "a")],
    ["large-read", "the turn goes on into another step", (log) => fix(log).read("cart.ts", source(2000)).edit("a.ts")],
    [
      "oversized-context",
      "the edits in it have been checked",
      (log) =>
        fix(log).edit("a.ts").shell("npm test", "ok").reply("Done.", { context: 150_000 }).prompt("Now the blog"),
    ],
    [
      "repeated-read",
      "a file is read twice running, even for an edit",
      (log) => fix(log).read("cart.ts", source(250)).read("cart.ts", source(250)).edit("cart.ts"),
    ],
    ["repeated-read", "a search is repeated", (log) => twice(fix(log), "Grep", { pattern: "tax" })],
    ["repeated-read", "a page is fetched again", (log) => twice(fix(log), "WebFetch", { url: "https://shop.test" })],
    ["wide-output", "a search is wide", (log) => fix(log).shell("rg tax", prose(9000))],
    ["wide-output", "a tool's answer is long", (log) => fix(log).call("mcp__db__query", {}).result(prose(9000))],
    ["repeated-failure", "only a look comes between", (log) => fail(fail(fail(fix(log))).shell("ls", "a"))],
    [
      "oversized-context",
      "less is in it, but some is committed",
      (log) => commit(fix(log)).reply("Done.", { context: 110_000 }).prompt("Now the blog"),
    ],
    [
      "oversized-context",
      "a second request follows, but only once",
      (log) => log.turn("Build the shop", 150_000).turn("Now the blog").prompt("Now the docs"),
    ],
  ])("%s, where %s", async (rule, _, story) => {
    expect(await rulesOf(story)).toEqual([rule]);
  });

  test("a read gets no tip while the agent may yet edit the file", async () => {
    const { steps } = await reportOf((log) => fix(log).read("cart.ts", source(900)));
    expect(steps).toMatchObject([{ open: true, saving: null }]);
  });

  test("a noisy check is still to be run", async () => {
    const { steps } = await reportOf((log) => fix(log).shell("npm test", prose(9000)));
    expect(steps[0].saving.text).toMatch(/^npm test printed ≈[\d.]+K\. Still run it/);
  });

  test("of six like examples, five could be saved", async () => {
    const { steps } = await reportOf((log) => log.turn(`Parse:\n\n${[1, 2, 3, 4, 5, 6].map(example).join("\n\n")}`));
    expect(Math.round((6 * steps[0].saving.tokens.mid) / steps[0].tokens.mid)).toBe(5);
  });

  test.each([
    ["a small read", (log) => fix(log).read("cart.ts", source(20))],
    ["a file that is then edited", (log) => fix(log).read("cart.ts", source(900)).edit("cart.ts")],
    [
      "a file that is edited some steps later",
      (log) => fix(log).read("cart.ts", source(2000)).shell("ls", "a").edit("cart.ts"),
    ],
    ["a file that is being worked on", (log) => fix(log).edit("cart.ts").read("cart.ts", source(900))],
    ["a file that the prompt names", (log) => log.prompt("Port src/cart.ts.").read("src/cart.ts", source(900))],
    [
      "a file that is read for a plan",
      (log) => fix(log).read("cart.ts", source(900)).call("ExitPlanMode", { plan: "Fix it" }).result("Approved."),
    ],
    [
      "output that the agent saved to read",
      (log) => fix(log).call("Read", { file_path: "/home/me/.agent/results/1.txt" }).result(source(900)),
    ],
    [
      "a much later second read before an edit",
      (log) =>
        ["cart", "a", "b", "cart"]
          .reduce((each, name) => each.read(`${name}.ts`, source(250)), fix(log))
          .edit("cart.ts"),
    ],
    [
      "a diff from any tool",
      (log) =>
        fix(log)
          .call("mcp__git__changes", {})
          .result(`diff --git a b\n${prose(9000)}`),
    ],
    ["a list that is to be reviewed", (log) => log.prompt("Review the issues").shell("gh issue list", prose(9000))],
    ["a follow-up in a heavy context", (log) => log.turn("Build the shop", 150_000).prompt("Why is that so slow?")],
    ["a last chore in a heavy context", (log) => log.turn("Build the shop", 150_000).prompt("Commit and push")],
    [
      "a new request while edits are in hand",
      (log) => commit(fix(log)).edit("a.ts").reply("Done.", { context: 150_000 }).prompt("Now the blog"),
    ],
    ["a file that is to be reviewed", (log) => log.prompt("Review cart.ts").read("cart.ts", source(900))],
    ["a file that is then rewritten", (log) => fix(log).read("cart.ts", source(900)).create("cart.ts", source(10))],
    ["a second read of a changed file", (log) => fix(log).read("cart.ts", source(250)).read("cart.ts", source(251))],
    [
      "a second read after a compaction",
      (log) => fix(log).read("cart.ts", source(250)).compact().read("cart.ts", source(250)),
    ],
    ["tests run again after each change", (log) => fail(fail(fail(fix(log)).edit("a.ts")).edit("a.ts"))],
    ["a second failure", (log) => fix(log).shell("make", prose(3000), true).shell("make", prose(3000), true)],
    [
      "failing in new ways",
      (log) => ["a", "b", "c"].reduce((each, n) => each.shell("make", n + prose(3000), true), fix(log)),
    ],
    ["trying other commands", (log) => ["a", "b", "c"].reduce((each, n) => each.shell(n, prose(3000), true), fix(log))],
    ["a command that is run twice", (log) => twice(fix(log), "Bash", { command: "npm test" })],
    ["a small file read twice", (log) => fix(log).read("cart.ts", prose(1000)).read("cart.ts", prose(1000))],
    ["a part of a large file", (log) => fix(log).shell("head -900 cart.ts", source(900))],
    ["a long diff", (log) => fix(log).shell("git diff", prose(9000))],
    ["a long page", (log) => fix(log).call("WebFetch", { url: "https://shop.test" }).result(prose(9000))],
    ["a long reply that was asked for", (log) => log.prompt("Explain the cart").reply(prose(6000))],
    ["a reply of middling length", (log) => fix(log).reply(prose(3800))],
    ["unfinished work in a heavy context", (log) => fix(log).shell("make", "ok").turn("More", 110_000).prompt("Tax")],
    ["four examples", (log) => log.prompt(`Parse this:\n\n${[1, 2, 3, 4].map(example).join("\n\n")}`)],
    ["examples to compare", (log) => log.prompt(`Compare:\n\n${[1, 2, 3, 4, 5, 6].map(example).join("\n\n")}`)],
  ])("%s is no waste", async (_, story) => {
    expect(await rulesOf(story)).toEqual([]);
  });
});

test("the window is split by what filled it, with the largest item first", async () => {
  const { fill } = await reportOf((log) =>
    log
      .prompt("Fix the cart")
      .read("cart.ts", source(300))
      .shell("npm test", prose(500))
      .reply("Done.", { context: 40_000 }),
  );
  expect(fill.largest[0].label).toBe("read of cart.ts");
  expect(fill.parts.reduce((total, { tokens }) => total + tokens.mid, 0)).toBe(40_000);
});
