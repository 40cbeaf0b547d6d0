import fc from "fast-check";
import { describe, expect, test } from "vitest";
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

  test.each([
    ["alert every 5000 tokens", 5000],
    ["warn me every 5k tokens", 5000],
    ["alerte tous les 5 000 tokens", 5000],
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

  test.each([
    ["a small read", (log) => fix(log).read("cart.ts", source(20))],
    ["a file that is to be reviewed", (log) => log.prompt("Review cart.ts").read("cart.ts", source(900))],
    ["a file that is then rewritten", (log) => fix(log).read("cart.ts", source(900)).create("cart.ts", source(10))],
    ["a second read of a changed file", (log) => fix(log).read("cart.ts", source(250)).read("cart.ts", source(251))],
    [
      "a second read after a compaction",
      (log) => fix(log).read("cart.ts", source(250)).compact().read("cart.ts", source(250)),
    ],
    ["tests run again after each change", (log) => fail(fail(fail(fix(log)).edit("a.ts")).edit("a.ts"))],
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
