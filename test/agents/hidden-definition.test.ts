import { rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

test("deleting a project's definition does not let the user's own, of that name, verify an earlier route", async () => {
  const home = new Home();
  const [inProject, own] = [
    home.write("shop/.claude/agents/reviewer.md", "---\nmodel: haiku\n---\n"),
    home.write(".claude/agents/reviewer.md", "---\nmodel: sonnet\n---\n"),
  ];
  for (const path of [inProject, own]) utimesSync(path, 1, 1);
  new ClaudeLog(home).prompt("Review it").delegate({ subagent_type: "reviewer" }, "claude-sonnet-4-5").save();
  expect((await home.look()).routes).toMatchObject([{ verification: "mismatch" }]);
  rmSync(inProject);
  expect((await home.look()).routes).toMatchObject([{ verification: "unverified" }]);
});
