import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { onPath } from "../../scripts/run";
import { changeConnection } from "../../src/engine/connections/connection";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { startEngine } from "../support/live";

const SETTINGS = ".claude/settings.json";
const change = (home, agent, direction) => changeConnection(home.open().machine, agent, direction, true).diff;

function roundTrip(agent, name, content) {
  const home = new Home();
  const path = content === undefined ? join(home.path, name) : home.write(name, content);
  expect(change(home, agent, "connect")).toContain(path);
  const connected = home.read(name);
  expect([change(home, agent, "connect"), home.read(name)]).toEqual(["", connected]);
  change(home, agent, "disconnect");
  expect(existsSync(path) ? home.read(name) : undefined).toBe(content);
  expect(change(home, agent, "disconnect")).toBe("");
  return connected;
}

describe("connect, again, then disconnect leaves the file byte for byte", () => {
  test.each([
    undefined,
    "",
    "{}",
    "{}\n",
    "{ /* nothing yet */ }",
    '\ufeff{\r\n\t"model": "opus", // mine\r\n}\r\n',
    '{"hooks":{},"env":{"A":"1"}}',
    '{\n    "hooks": {\n        "Stop": [],\n        "PreToolUse": [ {"hooks": [{"command": "lint"}]} /* keep, */ , ]\n    }\n}',
    '{"statusLine": {"type": "command", "command": "echo \'caf\\u00e9\' \\/"}}',
  ])("Claude Code, %j", (content) => {
    expect(
      parse(roundTrip("claude-code", SETTINGS, content).replace("\ufeff", "")).hooks.Stop.at(-1).hooks[0].command,
    ).toMatch(/ hook$/);
  });

  test.each([undefined, "", 'model = "gpt-5" # mine', '# mine\r\n[mcp_servers.other]\r\ncommand = "x"\r\n'])(
    "Codex, %j",
    (content) => {
      expect(roundTrip("codex", ".codex/config.toml", content)).toContain("[mcp_servers.leeway]");
    },
  );

  test.each([
    undefined,
    "{}",
    '{"version": 1, "hooks": {"stop": [{"command": "x"}]}}',
    '{"hooks": {"stop": [{"command": "x"}]}}',
  ])("Cursor, %j", (content) => {
    expect(parse(roundTrip("cursor", ".cursor/hooks.json", content)).version).toBe(1);
  });

  test("pi", () => {
    expect(roundTrip("pi", ".pi/agent/extensions/leeway.js", undefined)).toContain("companion");
  });

  test("any settings, in any layout", async () => {
    const hooks = fc.record(
      { Stop: fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 2 }), Other: fc.constant([]) },
      { requiredKeys: [] },
    );
    const settings = fc.record(
      { a: fc.jsonValue({ maxDepth: 2 }), hooks, statusLine: fc.record({ command: fc.string() }), z: fc.string() },
      { requiredKeys: [] },
    );
    const space = fc.constantFrom("\n", "\r\n", " ", " // note,\n", "/* , */", "\n\n");
    await fc.assert(
      fc.property(
        settings,
        fc.constantFrom(0, 2, "\t"),
        fc.iterator(space, { minLength: Infinity }),
        (value, indent, spaces) => {
          roundTrip(
            "claude-code",
            SETTINGS,
            JSON.stringify(value, null, indent).replaceAll("\n", () => spaces.next().value),
          );
        },
      ),
    );
  });
});

test("what the user or the agent added in between stays", () => {
  const home = new Home();
  change(home, "claude-code", "connect");
  change(home, "codex", "connect");
  const settings = JSON.parse(home.read(SETTINGS));
  settings.hooks.Stop[0].hooks.push({ command: "mine" });
  settings.hooks.PostToolUse.push({ hooks: [] });
  home.write(SETTINGS, { ...settings, model: "opus" });
  home.append(
    ".codex/config.toml",
    '\n[mcp_servers.leeway.tools.hand_off]\napproval_mode = "approve"\n\n[hooks.state]\nmine = 1\n',
  );
  change(home, "claude-code", "disconnect");
  change(home, "codex", "disconnect");
  expect(JSON.parse(home.read(SETTINGS))).toEqual({
    hooks: { PostToolUse: [{ hooks: [] }], Stop: [{ hooks: [{ command: "mine" }] }] },
    model: "opus",
  });
  expect(home.read(".codex/config.toml").trim()).toBe("[hooks.state]\nmine = 1");
});

test.each([
  ["claude-code", ".claude.json", '{"key": "private" oops', SETTINGS, "not valid JSON (line 1)"],
  ["claude-code", SETTINGS, '{"hooks": "private"}', ".claude.json", "hooks is not an object"],
  ["claude-code", SETTINGS, Buffer.from('{"a": "caf\xe9"}', "latin1"), ".claude.json", "utf-8"],
  ["codex", ".codex/config.toml", "private = = 1", ".codex/hooks.json", "not valid TOML"],
])("a file that does not parse is left alone, and so are the others, %#", (agent, name, content, other, cause) => {
  const home = new Home();
  const path = home.write(name, content);
  const { status, stderr } = home.run(["connect", agent]);
  expect([status, readFileSync(path), existsSync(join(home.path, other))]).toEqual([2, Buffer.from(content), false]);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain("private");
});

test("a dry run shows the change, with none of the user's other settings, and writes nothing", () => {
  const home = new Home();
  home.write(SETTINGS, { env: { KEY: "private" } });
  const { stdout } = home.run(["connect", "claude-code", "--dry-run"]);
  expect(stdout).toMatch(/at hooks\.Stop\n\+ \{.*Nothing was changed/s);
  expect([stdout.includes("private"), home.read(SETTINGS)]).toEqual([false, '{"env":{"KEY":"private"}}']);
});

test("a linked settings file stays a link, and keeps its mode", () => {
  const home = new Home();
  const target = home.write("dotfiles/claude.json", "{}");
  chmodSync(target, 0o640);
  symlinkSync(target, join(home.path, ".claude.json"));
  change(home, "claude-code", "connect");
  expect([lstatSync(join(home.path, ".claude.json")).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([
    true,
    0o640,
  ]);
  expect(home.read(target)).toContain("leeway");
});

test("the connection needs no node on the PATH, takes spaces, falls silent without Leeway and returns with an update", async () => {
  const home = new Home();
  home.env.LEEWAY_HOME = join(home.path, "Ada's $data folder");
  for (const tool of ["cat", "grep", "head"]) symlinkSync(onPath(tool), join(home.path, tool));
  const installed = join(home.path, "My Extensions/leeway-0.1.0");
  cpSync("dist", installed, { recursive: true });
  home.write(SETTINGS, {
    statusLine: { type: "command", command: "printf 'mine: %s' \"$(grep -o session-1 | head -1)\"" },
  });
  spawnSync(process.execPath, [join(installed, "cli.js"), "connect", "claude-code"], { env: home.env });

  const input = JSON.stringify({
    session_id: "session-1",
    cwd: home.project,
    transcript_path: new ClaudeLog(home).turn("Fix", 50_000).save(),
  });
  const statusLine = () =>
    spawnSync("/bin/sh", ["-c", JSON.parse(home.read(SETTINGS)).statusLine.command], {
      input,
      env: { HOME: home.path, USERPROFILE: home.path, LEEWAY_SYSTEM_ROOT: home.path, PATH: home.path },
      encoding: "utf8",
    });
  expect(statusLine().stdout).toBe("mine: session-1\nGo on · 25% context\n");
  rmSync(installed, { recursive: true });
  expect(statusLine()).toMatchObject({ status: 0, stdout: "mine: session-1\n", stderr: "" });
  await startEngine(home);
  expect(statusLine().stdout).toBe("mine: session-1\nGo on · 25% context\n");
  change(home, "claude-code", "disconnect");
  expect(home.read(SETTINGS)).not.toContain("leeway");
});
