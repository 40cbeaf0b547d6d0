import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { agentNamed } from "../../src/agents";
import { hash } from "../../src/core/hash";
import { Home } from "../support/home";

function eventOf(kind, agent, formatName, record) {
  const format = agentNamed(agent).formats[formatName];
  const events = [];
  const reading = { source: { format: formatName, path: "", session: "s" }, emit: (event) => events.push(event) };
  if (format.kind === "log") format.read(record, format.start(), reading);
  else format.read(record, reading);
  return events.find((event) => event.kind === kind);
}

const claude = (type, content) => ["claude-code", "transcript", { type, message: { content } }];
const codex = (type, payload) => ["codex", "rollout", { type, payload }];
const cursor = (role, content) => ["cursor", "transcript", { role, message: { content } }];

test("every agent's folder has the same shape", () => {
  for (const folder of readdirSync("src/agents").filter((name) => name !== "kit" && !name.endsWith(".ts")))
    expect(readdirSync(`src/agents/${folder}`)).toEqual(
      expect.arrayContaining(["index.ts", "paths.ts", "reader.ts", "tools.ts"]),
    );
});

test.each([
  claude("user", "<ide_opened_file>a.ts</ide_opened_file><system-reminder>x</system-reminder>[Image #1] Fix it"),
  codex("event_msg", {
    type: "user_message",
    message: "# Context from my IDE setup:\na.ts\n## My request for Codex:\nFix it",
  }),
  cursor("user", "<timestamp>now</timestamp><attached_files>a</attached_files><user_query>Fix it</user_query>"),
  [
    "copilot-cli",
    "events",
    { type: "user.message", data: { content: "<current_datetime>x</current_datetime>Fix it" } },
  ],
  ["cline", "task", [{ say: "text", text: "<task>Fix it</task><environment_details>x</environment_details>" }]],
])("%s says what was typed", (...input) => {
  expect(eventOf("prompt", ...input).typed).toBe("Fix it");
});

test("one agent's tag is the user's own word in another's prompt", () => {
  const typed = "Name it log-<timestamp>.txt, then run the tests";
  expect(eventOf("prompt", ...claude("user", typed)).typed).toBe(typed);
});

test.each([
  [
    '<teammate-message id="a">Look</teammate-message>\n',
    (prompt) => claude("assistant", [{ type: "tool_use", name: "Agent", input: { prompt } }]),
    (prompt) => claude("user", prompt),
  ],
  [
    "<task>Look</task>\n",
    (message) =>
      codex("response_item", { type: "function_call", name: "spawn_agent", arguments: JSON.stringify({ message }) }),
    (message) => codex("event_msg", { type: "user_message", message }),
  ],
  [
    "<user_query>Look</user_query>\n",
    (prompt) => cursor("assistant", [{ type: "tool_use", name: "Task", input: { prompt } }]),
    (prompt) => cursor("user", `<timestamp>now</timestamp>${prompt}`),
  ],
])("the brief %j hashes as its subagent's first prompt does", (brief, dispatch, prompt) => {
  expect(eventOf("call", ...dispatch(brief)).action.briefHash).toBe(hash(eventOf("prompt", ...prompt(brief)).typed));
});

test.each([
  ["<persisted-output>Saved to a file", true],
  [`${"a ".repeat(300)}[truncated]`, true],
  [`${"a ".repeat(300)}truncated${" a".repeat(300)}`, false],
])("a result says whether it was cut short (%#)", (content, cutShort) => {
  expect(eventOf("result", ...claude("user", [{ type: "tool_result", content }])).cutShort).toBe(cutShort);
});

test("Cursor's MCP calls are named for their server and tool", () => {
  const call = { type: "tool_use", name: "CallMcpTool", input: { server: "leeway", toolName: "check_budget" } };
  expect(eventOf("call", ...cursor("assistant", [call])).action).toEqual({
    type: "other",
    name: "mcp__leeway__check_budget",
  });
});

test.each([
  ["claude-sonnet-4-5", [200_000, 200_000, 200_000, 200_000]],
  ["claude-opus-4-6", [200_000, 200_000, 1_000_000, 1_000_000]],
  ["claude-opus-4-7", [400_000, undefined, 1_000_000, 1_000_000]],
  ["gpt-5", [undefined, undefined, 400_000, undefined]],
])("%s has the window that each agent gives it, or is left to the catalog", (model, windows) => {
  const [home] = new Home().open().machine.homes;
  const listed = (name) => agentNamed(name).windowRules({ model }, home).listed;
  expect(["claude-code", "cline", "pi", "opencode"].map(listed)).toEqual(windows);
});
