import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { titleOf } from "../../src/core/session/session";
import { projectNamer } from "../../src/present/history-names";
import { usageJson } from "../../src/present/usage";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";
import { SAMPLES } from "../support/samples";

const LONG = "very-".repeat(20);

function spend(home, id, project, prompt, rest = {}) {
  const log = Object.assign(new ClaudeLog(home, id, project), { time: Date.parse("2027-01-04T09:00Z") }, rest);
  return log.prompt(prompt).reply("Done.", { output: 900_000 });
}

test("the text leads with the total, and tells projects of one name apart", () => {
  const home = new Home();
  spend(home, "a", "/client/app", "Fix the cart").save();
  spend(home, "b", "/own/app", "Add a feed").save();
  expect(home.run(["usage", "2027-01", "--by", "month,project"]).stdout).toMatchInlineSnapshot(`
    "2027-01-01 to 2027-01-31: 1.8M tokens, $27.01 at API list prices

    Month and project  Input  Cache writes     Output  Cache reads  List price
    2027-01
      client/app          10           100    900,000       19,990      $13.51
      own/app             10           100    900,000       19,990      $13.51
    Total                 20           200  1,800,000       39,980      $27.01

    Tokens are input, cache writes and output.
    "
  `);
});

test.each(["day", "project", "model", "session", "session,project", "branch,session"])(
  "the text by %s fits 80 columns",
  (by) => {
    const home = new Home();
    const odd = { model: `${LONG}large`, common: { gitBranch: `${LONG}old` } };
    spend(home, "0a1b2c3d-0000-4000-8000-000000000001", `/${LONG}deep`, "修".repeat(70), odd).save();
    spend(home, "0a1b2c3d-0000-4000-8000-000000000002", "/shop", "Fix the cart ".repeat(9)).save();
    const lines = home.run(["usage", "--by", by]).stdout.replaceAll("修", "xx").split("\n");
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
    expect(lines).toContainEqual(expect.stringMatching(/^Total .*\$/));
  },
);

test.each([0, 1, 500, 1001])("the JSON of %i rows is the same in pieces as whole", (count) => {
  const answer = {
    by: "day",
    rows: Array.from({ length: count }, (_, n) => ({ keys: [`"rows": [${n}]`] })),
    unknown: [],
  };
  expect([...usageJson(answer)].join("")).toBe(`${JSON.stringify(answer, null, 2)}\n`);
});

test("rows are sorted by tokens, or by dollars", () => {
  const home = new Home();
  spend(home, "a", "/cheap", "Go", { model: "claude-haiku-4-5" }).reply("More.").save();
  spend(home, "b", "/dear", "Go").save();
  const first = (...args) => home.json(["usage", "--by", "project", ...args]).rows[0].keys;
  expect([first(), first("--sort", "dollars")]).toEqual([["/cheap"], ["/dear"]]);
});

test.each(["day,day", "day,model,agent", "day,", ""])("--by %j is refused", (by) => {
  expect(new Home().run(["usage", "--by", by])).toMatchObject({ status: 2, stderr: expect.stringContaining("--by") });
});

describe("a session", () => {
  const titlesIn = (home) => home.json(["usage", "--by", "session"]).rows.map(({ title }) => title);

  test("has its title, and enough of its id to open its report", () => {
    const home = new Home();
    spend(home, "0a1b2c3d-1111-4000", "/shop", "Fix the cart").save();
    spend(home, "0a1b2c3d-2222-4000", "/shop", "Add a feed").save();
    const [, id] = /^(\S+) +Add a feed/m.exec(home.run(["usage", "--by", "session"]).stdout);
    expect([id, home.json(["report", id]).title]).toEqual(["0a1b2c3d-2", "Add a feed"]);
  });

  test("follows a new name, and loses its title with its transcript", () => {
    const home = new Home();
    const log = spend(home, "a", "/shop", "Fix the cart");
    const path = log.save();
    expect(titlesIn(home)).toEqual(["Fix the cart"]);
    log.add({ type: "custom-title", customTitle: "Totals" }).save();
    expect(titlesIn(home)).toEqual(["Totals"]);
    rmSync(path);
    expect([titlesIn(home), home.stored().includes("Totals")]).toEqual([[null], false]);
  });

  test("is found in a copy that has a date before its id", () => {
    const home = new Home();
    const id = "0a1b2c3d-0000-4000-8000-000000000001";
    spend(home, id, "/shop", "Fix the cart", { path: `.claude/projects/-shop/2027-01-04-${id}.jsonl` }).save();
    expect(titlesIn(home)).toEqual(["Fix the cart"]);
  });

  test("leaves its prompt in the cache only when titles are asked for, and never in the ledger", () => {
    const home = new Home();
    spend(home, "a", "/shop", "Fix the cart").save();
    home.run(["usage", "--by", "project"]);
    expect(home.stored()).not.toContain("Fix the cart");
    titlesIn(home);
    rmSync(join(home.leeway, "cache"), { recursive: true });
    expect(home.stored()).not.toContain("Fix the cart");
  });

  test.each(Object.keys(SAMPLES))("of %s has the title that it has when live", async (agent) => {
    const home = new Home();
    const [path, records] = SAMPLES[agent](home);
    home.write(path, jsonLines(records));
    const { rows } = await home.usage("session");
    const live = titleOf((await home.latest()).session());
    if (agent === "cursor") expect(rows).toEqual([]);
    else expect(rows.map(({ title }) => title)).toContain(live);
  });
});

describe("projects' names", () => {
  const namesOf = (paths) => paths.map(projectNamer(paths));

  test.each([
    ["/a/shop /b/blog", "shop blog"],
    ["/a/x/app /b/x/app /c/app", "a/x/app b/x/app c/app"],
    ["/app /own/app", "/app own/app"],
    ["/a/shop /a/shop/.worktrees/2", "shop shop/.worktrees/2"],
    ["C:\\one\\app D:\\two\\app /", "one/app two/app /"],
  ])("of %s are %s", (paths, names) => {
    expect(namesOf(paths.split(" "))).toEqual(names.split(" "));
  });

  test("never look the same", async () => {
    const path = fc.array(fc.constantFrom("/a", "/b", "\\a", "/.w", "/"), { minLength: 1, maxLength: 4 });
    const paths = fc.uniqueArray(path.map((parts) => parts.join("")));
    await fc.assert(fc.property(paths, (all) => void expect(new Set(namesOf(all)).size).toBe(all.length)));
  });
});
