import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { EVERYWHERE } from "../../src/agents/kit/agent";
import { workspaceOf } from "../../src/engine/platform/workspace";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines } from "../support/home";
import { SAMPLES } from "../support/samples";

const listed = (home, workspace) =>
  home
    .open()
    .sessions.list(workspace)
    .map(({ agent, source }) => [agent.name, source.cwd]);

function writeSample(home, name, move = (path) => path) {
  const [path, records] = SAMPLES[name](home);
  return home.write(move(path), jsonLines(records));
}

const sample = (name) => (home) => writeSample(home, name);

test.each([
  ["claude-code", (home) => new ClaudeLog(home).prompt("Fix").delegate({}).save()],
  [
    "codex",
    (home) =>
      [new CodexLog(home), new CodexLog(home, "child", { parent_thread_id: "0190-thread" })].map((log) => log.save()),
  ],
  ["copilot-chat", sample("copilot-chat")],
  ["copilot-cli", sample("copilot-cli")],
  ["gemini", sample("gemini")],
  ["pi", sample("pi")],
  ["selesai", (home) => writeSample(home, "pi", (path) => path.replace(".pi", ".selesai"))],
  ["cline", sample("cline")],
  ["cline", sample("old cline")],
  ["roo", sample("roo")],
  [
    "cursor",
    (home) => {
      writeSample(home, "cursor");
      home.write(".config/Cursor/User/workspaceStorage/w/workspace.json", { folder: pathToFileURL(home.project).href });
    },
  ],
  [
    "cursor",
    (home) =>
      home.write(join(dirname(writeSample(home, "cursor")), "../../.workspace-trusted"), {
        workspacePath: home.project,
      }),
  ],
])("%s lists its session everywhere and in its own workspace, with its folder (%#)", (agent, write) => {
  const home = new Home();
  write(home);
  expect(listed(home, EVERYWHERE)).toEqual([[agent, home.project]]);
  expect(listed(home, workspaceOf([home.project]))).toEqual([[agent, home.project]]);
  expect(listed(home, workspaceOf([join(home.path, "blog")]))).toEqual([]);
});

test("Claude Code's sessions carry the folder that they were launched in", () => {
  const home = new Home();
  Object.assign(new ClaudeLog(home), { cwd: join(home.project, "src") })
    .prompt("Fix")
    .save();
  new ClaudeLog(home, "other", "/blog").prompt("Write").save();
  expect(
    listed(home, EVERYWHERE)
      .map(([, cwd]) => cwd)
      .sort(),
  ).toEqual(["/blog", home.project].sort());
});

test.each([
  ["cursor", (path) => path],
  ["copilot-chat", () => ".config/Code/User/globalStorage/emptyWindowChatSessions/v.jsonl"],
  ["gemini", (path) => path.replace("shop", "a".repeat(64))],
])("a %s session whose folder no file tells is listed without one", (agent, move) => {
  const home = new Home();
  writeSample(home, agent, move);
  expect(listed(home, EVERYWHERE)).toEqual([[agent, undefined]]);
});

test("an old Gemini folder belongs to the workspace whose hash it is", () => {
  const home = new Home();
  writeSample(home, "gemini", (path) => path.replace("shop", createHash("sha256").update(home.project).digest("hex")));
  expect(listed(home, workspaceOf([home.project]))).toEqual([["gemini", home.project]]);
});
