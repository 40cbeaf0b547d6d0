import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines, prose } from "../support/home";

const range = { low: expect.any(Number), mid: expect.any(Number), high: expect.any(Number) };

function withSession() {
  const home = new Home();
  new ClaudeLog(home)
    .prompt(`Fix the cart. ${prose(3000)}`)
    .delegate({})
    .reply("Done.", { context: 100_000 })
    .save();
  home.write("shop/plan.md", "1. a.ts\n2. b.ts\n3. c.ts\n4. d.ts\n5. a.ts");
  return home;
}

test("check answers first, in text and in JSON", () => {
  const home = withSession();
  expect(home.run(["check", "--tasks", "9"]).stdout).toMatch(
    /^START AFRESH: 50% of the context is used, with 9 tasks left/,
  );
  expect(home.json(["check", "--plan", "plan.md"])).toMatchObject({
    verdict: "new-session",
    newSession: true,
    context: { tokens: 100_000, window: 200_000, percent: 50, basis: "reported" },
    budget: { status: "unknown", daily: null, weekly: null },
    forecast: { promptsLeft: range },
  });
});

test("check with nothing to judge by succeeds", () => {
  expect(new Home().json(["check"])).toMatchObject({ verdict: "unknown", context: null, forecast: null });
});

test("report, waves, estimate and doctor have their documented shapes", () => {
  const home = withSession();
  expect(home.json(["report", "--alert-interval", "2000"])).toMatchObject({
    agent: "claude-code",
    steps: [{ open: false, tokens: range, cumulative: range, driver: "your prompt", saving: null }],
    alerts: [{ threshold: 2000, step: 1 }],
    routes: [{ mode: "INHERIT_ONLY", verification: "verified" }],
  });
  expect(JSON.parse(home.run(["report", "--routes"]).stdout).record).toBe("ROUTE_DECISION");
  expect(home.json(["waves", "plan.md"]).waves).toEqual([[1, 2, 3, 4], [5]]);
  expect(home.json(["estimate", "plan.md"])).toMatchObject(range);
  const lines = home.run(["estimate", "--jsonl"], jsonLines([{ model: "opus", text: "Hello" }, { text: "" }])).stdout;
  expect(
    lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([range, { low: 0, mid: 0, high: 0 }]);
  expect(home.run(["doctor"]).stdout).toMatch(/Claude Code +1 session here · 3 responses/);
});

test("usage filters by agent and day", () => {
  const home = withSession();
  const responses = (...args) => home.json(["usage", ...args]).responses;
  expect([responses(), responses("--agent", "codex"), responses("--since", "2999-01-01")]).toEqual([3, 0, 0]);
});

test.each([
  [["frobnicate"], 'no command "frobnicate"'],
  [["check", "--wat"], "--wat"],
  [["check", "--tasks", "many"], "--tasks must be a whole number"],
  [["check", "missing.jsonl"], "missing.jsonl: there is no such file"],
  [["check", "plan.md"], "not JSON lines"],
  [["check", "."], "it is a folder"],
  [["report", "--alert-interval", "0"], "--alert-interval"],
  [["usage", "--by", "colour"], "--by must be one of"],
  [["usage", "--since", "2027-02-30"], "--since"],
  [["usage", "--timezone", "Mars/Olympus"], "--timezone"],
  [["route"], "not a JSON routing request"],
])("%j exits with 2 and one line", (args, cause) => {
  const { status, stdout, stderr } = withSession().run(args);
  expect([status, stdout, stderr.trimEnd().split("\n")]).toEqual([2, "", [expect.stringContaining(cause)]]);
});

test("escapes and formulas from a transcript stay text", () => {
  const home = new Home();
  const hostile = "=cmd|\u001b]0;x\u0007\u001b[31m\u202e";
  Object.assign(new ClaudeLog(home), { model: hostile })
    .prompt(hostile)
    .read(hostile, prose(99))
    .delegate({ description: hostile, model: hostile })
    .reply(hostile)
    .save();
  const commands = [
    ["check"],
    ["report"],
    ["handoff"],
    ["usage", "--by", "model"],
    ["usage", "--by", "model", "--csv"],
  ];
  for (const args of commands) expect(home.run(args).stdout, args.join(" ")).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(home.run(commands.at(-1)).stdout).toContain("\n'=cmd");
});
