import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { agentNamed } from "../../src/agents";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

function presetsOf(agent, home) {
  return agentNamed(agent).presets(home.open().machine.homes[0], [home.project]);
}

test.each([
  ["name: Code Reviewer\nmodel: haiku", { name: "Code Reviewer", model: "haiku" }],
  [
    "name: \"C# expert\" # quoted\r\nmodel: 'opus'\r\neffort: high",
    { name: "C# expert", model: "opus", effort: "high" },
  ],
  ["name: >-\n  Code\n  Reviewer\nmodel:\n  sonnet", { name: "Code Reviewer", model: "sonnet" }],
  ["name: 007\nmodel: inherit", { name: "007", model: undefined }],
  ["description: Use it when: asked. [Example\nname: scout\nmodel: haiku", { name: "scout", model: "haiku" }],
  ["hooks:\n  name: nested\nmodel: [a, b]", { name: "file", model: undefined }],
  ["name: *missing\nmodel: haiku", { name: "file", model: "haiku" }],
])("the front matter %j is read as YAML", (frontMatter, preset) => {
  const home = new Home();
  home.write("shop/.claude/agents/file.md", `---\n${frontMatter}\n---\nmodel: body`);
  expect(presetsOf("claude-code", home)).toMatchObject([preset]);
});

test.each([
  ["claude-code", ".claude/agents", ".claude/agents"],
  ["cursor", ".cursor/agents", ".cursor/agents"],
  ["gemini", ".gemini/agents", ".gemini/agents"],
  ["copilot-cli", ".github/agents", ".copilot/agents"],
  ["pi", ".pi/agents", ".pi/agent/agents"],
  ["selesai", ".selesai/agents", ".selesai/agent/agents"],
  ["opencode", ".opencode/agent", ".config/opencode/agents"],
  ["codex", ".codex/agents", ".codex/agents"],
])("%s lists the project's presets before the user's", (agent, inProject, inHome) => {
  const home = new Home();
  const extension = agent === "codex" ? "toml" : "md";
  home.write(`${inHome}/a.${extension}`, "");
  home.write(`shop/${inProject}/b.${extension}`, "");
  expect(presetsOf(agent, home).map(({ name }) => name)).toEqual(["b", "a"]);
});

test("the built command line loads the YAML parser when a report needs a preset", () => {
  const home = new Home();
  utimesSync(home.write("shop/.claude/agents/file.md", "---\nname: Code Reviewer\nmodel: haiku\n---\n"), 1, 1);
  new ClaudeLog(home).prompt("Review").delegate({ subagent_type: "Code Reviewer" }, "claude-haiku-4-5").save();
  expect(home.json(["report"]).routes).toMatchObject([{ mode: "PRESET", verification: "verified" }]);
});
