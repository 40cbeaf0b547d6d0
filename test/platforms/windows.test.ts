// The built command line on Windows' own Node. The tests share one machine and run in order.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { parse } from "smol-toml";
import { afterAll, beforeAll, expect, test } from "vitest";
import { obtainPowerShell } from "../../scripts/tools";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";
import { Windows } from "../support/windows";

let pc: Windows;
let payload: object;
const json = (...args) => JSON.parse(pc.leeway([...args, "--json"]).stdout);
const settings = (name) => JSON.parse(pc.read(name));

beforeAll(() => {
  pc = new Windows();
  const spelledByTheEditor = pc.project.replace("C:", "c:");
  Object.assign(new ClaudeLog(pc, "earlier", pc.project), { time: Date.now() - 3_600_000 })
    .turn("Add tax")
    .save();
  const transcript_path = new ClaudeLog(pc, "cart", spelledByTheEditor).turn("Fix the café's cart", 180_000).save();
  payload = { session_id: "cart", cwd: spelledByTheEditor, transcript_path };
});

afterAll(() => pc?.remove());

test("sessions are found whatever the drive letter's case, and make one project", () => {
  const chat = [{ role: "user", message: { content: "<user_query>Draw the logo</user_query>" } }];
  const name = pc.project
    .replace("C:", "c:")
    .match(/[A-Za-z0-9]+/g)
    .join("-");
  expect(json("check")).toMatchObject({ verdict: "stop", session: { title: "Fix the café's cart" } });
  expect(json("usage", "--by", "project").rows).toMatchObject([{ key: pc.project, responses: 2 }]);
  pc.write(`.cursor/projects/${name}/agent-transcripts/logo.jsonl`, jsonLines(chat));
  pc.write(`.cursor/projects/${name}/.workspace-trusted`, JSON.stringify({ workspacePath: pc.project }));
  expect(json("sessions").sessions.filter(({ here }) => here)).toHaveLength(3);
});

test("a handoff is saved in the project", () => {
  const { checkpoint } = json("handoff", "cart", "--write");
  expect(checkpoint.path).toMatch(/shop\\\.leeway\\handoff-/);
  expect(pc.read(checkpoint.path)).toContain("Fix the café's cart");
});

test("connecting waits for a file that is held open, and leaves nothing behind", () => {
  pc.write(".claude/settings.json", "{}");
  const holds = `${pc.home}\\.claude\\settings.json`;
  expect(pc.leeway(["connect", "claude-code"], { holds })).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(pc.onDisk(".claude")).sort()).toEqual(["projects", "settings.json"]);
  for (const agent of ["codex", "cursor"]) expect(pc.leeway(["connect", agent]).status).toBe(0);
});

const written = () => ({
  claudeHook: settings(".claude/settings.json").hooks.PostToolUse[0].hooks[0].command,
  statusLine: settings(".claude/settings.json").statusLine.command,
  codexHook: settings(".codex/hooks.json").hooks.Stop[0].hooks[0].command,
  cursorHook: settings(".cursor/hooks.json").hooks.stop[0].command,
});
const launcher = () => `${pc.home}\\AppData\\Local\\Leeway\\bin\\leeway.cmd`;

test("the hook and the status line that were written work through cmd", () => {
  const { claudeHook, statusLine, codexHook, cursorHook } = written();
  expect(pc.cmd(claudeHook, { ...payload, hook_event_name: "PostToolUse" }).stdout).toContain("90% of the context");
  expect(pc.cmd(statusLine, payload).stdout).toContain("· 90% context");
  // Cursor skips a hook that it imports from Claude Code only if it has the same text.
  expect([codexHook, cursorHook]).toEqual([claudeHook, claudeHook]);
});

/** The words of the one command that PowerShell takes a line for, or else why it does not. */
function wordsInPowerShell(line) {
  const script = `
    $errors = $null
    $tree = [Management.Automation.Language.Parser]::ParseInput($env:LINE, [ref]$null, [ref]$errors)
    $words = if ($errors) { $errors.ErrorId } else { $tree.EndBlock.Statements.PipelineElements.CommandElements.Value }
    ConvertTo-Json @($words) -EscapeHandling EscapeNonAscii`;
  const env = { LINE: line, HOME: new Home().path, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const options = {
    env: { ...env, PATH: "/usr/bin:/bin", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" },
    encoding: "utf8",
  };
  return JSON.parse(execFileSync(obtainPowerShell(), ["-NoProfile", "-Command", script], options));
}

const wordsInBash = (line) =>
  execFileSync("bash", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" }).split("\0", 2);

test("PowerShell and Bash read them as the launcher and one word", () => {
  const program = launcher().replaceAll("\\", "/");
  const { claudeHook, statusLine } = written();
  for (const wordsIn of [wordsInPowerShell, wordsInBash]) {
    expect(wordsIn(claudeHook)).toEqual([program, "hook"]);
    expect(wordsIn(statusLine)).toEqual([program, "statusline"]);
  }
  expect(wordsInPowerShell(`"${program}" hook`)).toEqual(["UnexpectedToken"]);
});

test("each agent's MCP server answers", () => {
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "check_budget", arguments: {} } };
  for (const { command, args } of [
    settings(".claude.json").mcpServers.leeway,
    parse(pc.read(".codex/config.toml")).mcp_servers.leeway,
    settings(".cursor/mcp.json").mcpServers.leeway,
  ]) {
    const words = [command, ...args].map((word) => `"${word.replace(/\$\{workspaceFolder\}/, pc.project)}"`);
    expect(pc.cmd(words.join(" "), jsonLines([request])).stdout).toContain("Session: ");
  }
});

test("disconnecting restores the settings", () => {
  pc.leeway(["disconnect", "codex"]);
  expect(existsSync(pc.onDisk(".codex/hooks.json"))).toBe(false);
});

test("once the editor's executable has gone, the hook is silent", () => {
  rmSync(pc.onDisk(pc.node));
  expect(pc.cmd(settings(".claude/settings.json").statusLine.command, payload)).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
});
