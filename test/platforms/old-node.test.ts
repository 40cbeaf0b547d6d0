// An editor runs Leeway, and the agents' hooks, with its own Node. This is the oldest that one has.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { obtainEditorsNode } from "../../scripts/tools";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { TOKEN } from "../support/secrets";

function onOldNode(home, args, input = "") {
  const options = { cwd: home.project, env: home.env, input, encoding: "utf8" };
  return spawnSync(obtainEditorsNode(), [resolve("dist/cli.js"), ...args], options);
}

const LIST_TOOLS = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })}\n`;

test.each([
  [["check"], "70% context"],
  [["sessions"], "Fix the cart"],
  [["report"], "Fix the cart"],
  [["usage", "--csv"], "cacheRead"],
  [["savings"], "1 session"],
  [["waves", "plan.md"], "in 2 waves"],
  [["handoff"], "[redacted"],
  [["connect", "codex"], "Codex is connected"],
  [["route"], "task", '{"brief": "Fix the tests"}'],
  [["mcp"], "check_budget", LIST_TOOLS],
])("%j works", (args, expected, input = "") => {
  const home = new Home();
  home.write("shop/plan.md", "1. a.ts\n2. a.ts");
  new ClaudeLog(home).turn(`Fix the cart with ${TOKEN}`, 140_000).save();
  expect(onOldNode(home, args, input)).toMatchObject({ stdout: expect.stringContaining(expected), stderr: "" });
});

test("without node:sqlite, the agent and the editor that it needs are named, and the rest works", () => {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart").save();
  home.write(".local/share/opencode/opencode.db", "SQLite format 3");
  const { stdout, stderr } = onOldNode(home, ["check"]);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("GO ON"),
    expect.stringMatching(/OpenCode.*VS Code 1\.101/),
  ]);
});
