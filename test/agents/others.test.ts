import { describe, expect, test } from "vitest";
import { Home, jsonLines, usage } from "../support/home";
import { SAMPLES } from "../support/samples";

function sample(name, change = (records) => records, home = new Home()) {
  const [path, records] = SAMPLES[name](home);
  home.write(path, jsonLines(change(records)));
  return { home, path, records };
}

test.each([
  ["gemini", 2000, 1_048_576, usage(2200, 800, 0, 200)],
  ["pi", 1000, 200_000, usage(6, 1600, 200, 96)],
  ["copilot-cli", 11_000, 128_000, usage(2300, 200, 0, 100)],
  ["copilot-chat", 30_000, 120_000, usage(29_900, 0, 0, 100)],
  ["cline", 1050, 200_000, usage(300, 600, 100, 50)],
  ["old cline", 750, 128_000, usage(0, 600, 100, 50)],
  ["roo", 1050, 200_000, usage(300, 600, 100, 50)],
])("%s is found by workspace and by name, and both scans agree", async (name, tokens, window, totals) => {
  const { home, path } = sample(name);
  const expected = {
    agent: name.replace("old ", ""),
    title: "Fix the cart",
    context: { tokens, window, basis: "reported" },
    usage: totals,
    problems: [],
  };
  expect(await home.look()).toMatchObject(expected);
  expect(await home.look(path)).toMatchObject(expected);
  expect((await home.usage("project")).rows).toMatchObject([{ key: home.project, usage: totals }]);
  expect(await home.latest("quick", home.open([`${home.project}-api`]))).toBeUndefined();
  expect(home.json(["handoff"]).checkpoint.text).toContain("> Fix the cart");
});

test("Gemini's three copies of a response are one call, and an exit code is a failure", async () => {
  const { home } = sample("gemini");
  expect((await home.look()).throughput.measurements).toMatchObject([
    { toolCall: true, tokensPerSecond: 100 },
    { toolCall: false },
  ]);
  expect(home.json(["handoff"]).checkpoint.text).toContain("- failed: `npm test`");
});

test("a fork of a pi session adds nothing for what it copied", async () => {
  const { home, path, records } = sample("pi");
  const header = { ...records[0], id: "fork", timestamp: "2027-01-03T00:00:00Z", parentSession: path };
  home.write(path.replace("_p.", "_fork."), jsonLines([header, ...records.slice(1)]));
  expect((await home.usage("session")).rows).toMatchObject([{ key: "p", responses: 2 }]);
});

describe("Copilot CLI", () => {
  test("books each run on its own day", async () => {
    const { rows } = await sample("copilot-cli").home.usage();
    expect(rows.map((row) => row.usage)).toEqual([usage(900, 100, 0, 50), usage(1400, 100, 0, 50)]);
  });

  test("is a lower bound until its shutdown comes, with an estimated context", async () => {
    const { home, path, records } = sample("copilot-cli", (all) => all.slice(0, -1));
    expect((await home.usage()).totals).toEqual({ ...usage(900, 100, 0, 100), lowerBound: true });
    expect((await home.look()).context.basis).toBe("estimated");
    home.append(path, jsonLines(records.slice(-1)));
    expect((await home.usage()).totals).toEqual(usage(2300, 200, 0, 100));
  });

  test("counts totals that start again with each run", async () => {
    const perRun = (all) => [...all.slice(0, -1), { ...all.at(-1), data: all[3].data }];
    expect((await sample("copilot-cli", perRun).home.usage()).totals).toEqual(usage(1800, 200, 0, 100));
  });
});

describe("Copilot Chat", () => {
  test("a patch cannot reach a prototype", async () => {
    await sample("copilot-chat").home.look();
    expect({}.polluted).toBeUndefined();
  });

  test.each([
    ["vscode-remote://ssh-remote%2Bbox", undefined],
    ["vscode-remote://wsl%2Bdebian", undefined],
    ["vscode-remote://wsl%2Bubuntu", "Fix the cart"],
  ])("in WSL's Ubuntu, a chat about the same path on %s is %s", async (machine, title) => {
    const { home } = sample("copilot-chat");
    home.env.WSL_DISTRO_NAME = "Ubuntu";
    home.write(".config/Code/User/workspaceStorage/w/workspace.json", { folder: machine + home.project });
    expect((await home.look()).title).toBe(title);
  });
});

test("a document that is caught half written keeps its last good reading", async () => {
  const { home, path } = sample("cline");
  const follower = await home.latest();
  home.write(path, home.read(path).slice(0, 50));
  await follower.refresh();
  expect(follower.session().vitals.gauge.latest.tokens).toBe(1050);
});

test("Cursor without its meter is a lower bound, and its usage is unknown, not zero", async () => {
  const { home } = sample("cursor");
  const looked = await home.look();
  expect(looked).toMatchObject({
    title: "Fix the cart",
    verdict: "caution",
    usage: null,
    lowerBound: true,
    context: { basis: "signals" },
  });
  expect((await home.latest()).session().vitals.lastPromptAt).toBe(Date.UTC(2027, 0, 2, 10));
  expect(home.run(["usage"]).stdout).toContain("Cursor’s usage is unknown");
});

test("Cursor's text transcripts are read", async () => {
  const home = new Home();
  const path = home.write(
    "old.txt",
    "user:\n<user_query>Fix the cart</user_query>\nassistant:\n[Thinking] Hm\n[Tool call] Write\n  path: cart.ts\n[Tool result] Write\n",
  );
  expect((await home.look(path)).steps).toMatchObject([{ name: "Fix the cart", edits: true }]);
});

test("another home folder can be added", async () => {
  const [home, other] = [new Home(), new Home()];
  other.project = home.project;
  sample("gemini", undefined, other);
  home.settings({ extraFolders: [other.path] });
  expect((await home.look()).agent).toBe("gemini");
});

test("files that yield nothing are named in the diagnostics", () => {
  const { home } = sample("gemini", () => [{ format: "of the future" }]);
  expect(home.run(["doctor"]).stdout).toMatch(/Gemini CLI .* 1 source, but none yields any usage/);
});
