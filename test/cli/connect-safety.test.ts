import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { changeConnection, connectableAgents } from "../../src/engine/connections/connection";
import { Home } from "../support/home";
import { canMount, smallDisk } from "../support/small-disk";

const [SETTINGS, STATE, TOML] = [".claude/settings.json", ".claude.json", ".codex/config.toml"];
const change = (home, agent, direction) => changeConnection(home.open().machine, agent, direction, true).diff;
const launcherIn = (home) => join(home.leeway, "bin/leeway");
const shell = (command) => spawnSync("/bin/sh", ["-c", command], { input: "{}", encoding: "utf8" });

function largeState(count) {
  const projects = Array.from({ length: count }, (_, index) => [`/p/${index}`, { note: '"]} // $& '.repeat(15) }]);
  return JSON.stringify({ projects: Object.fromEntries(projects) }, null, 2);
}

describe("all files or none", () => {
  test.each(["connect", "disconnect"])("%s names a read-only file and leaves the other alone", (direction) => {
    const home = new Home();
    home.write(SETTINGS, "{}");
    const state = home.write(STATE, "{}");
    if (direction === "disconnect") change(home, "claude-code", "connect");
    const before = [home.read(SETTINGS), home.read(STATE)];
    chmodSync(state, 0o444);
    expect(home.run([direction, "claude-code"]).stderr).toContain(`${state}: it is read-only`);
    expect([home.read(SETTINGS), home.read(STATE)]).toEqual(before);
  });

  test.skipIf(!canMount)("a nearly full disk", async () => {
    const home = new Home();
    home.env.CLAUDE_CONFIG_DIR = join(home.path, "disk");
    const disk = await smallDisk(home, home.env.CLAUDE_CONFIG_DIR);
    const state = home.write(join(disk.path, STATE), largeState(2000));
    disk.fill(65_536);
    expect(disk.run(["connect", "claude-code"])).toMatchObject({ status: 2, stderr: expect.stringMatching(/is full/) });
    expect(home.read(state) === largeState(2000)).toBe(true);
    expect(readdirSync(disk.path).sort()).toEqual([STATE, "filler"]);
  });
});

test.skipIf(!canMount)("a file that is mounted on its own is written through", () => {
  const home = new Home();
  const files = [home.write("host.json", "{}"), home.write(STATE, "")];
  const script = 'mount --bind "$0" "$1" && "$2" "$3" connect claude-code';
  const { status } = spawnSync(
    "unshare",
    ["-rm", "sh", "-c", script, ...files, process.execPath, resolve("dist/cli.js")],
    {
      env: { ...home.env, PATH: process.env.PATH },
    },
  );
  expect([status, Object.keys(JSON.parse(home.read("host.json")))]).toEqual([0, ["mcpServers"]]);
  expect(readdirSync(home.path).filter((name) => /\.(tmp|lock)$/.test(name))).toEqual([]);
});

describe("beside a running agent", () => {
  test("a 5 MB file that is rewritten twice a second gets connected, and loses no write", async () => {
    const home = new Home();
    const state = home.write(STATE, largeState(25_000));
    const child = home.start(["connect", "claude-code"]);
    const keys = [];
    while (child.exitCode === null) {
      keys.push(`key${keys.length}`);
      renameSync(home.write("draft", `{"${keys.at(-1)}":1,${home.read(STATE).slice(1)}`), state);
      await sleep(500);
    }
    expect(child.exitCode).toBe(0);
    expect(Object.keys(JSON.parse(home.read(STATE)))).toEqual([...keys.toReversed(), "projects", "mcpServers"]);
  });

  test("a large file with comments comes back byte for byte", () => {
    const home = new Home();
    const before = largeState(100).replace('"/p/7"', '/* " ] */ // }\n"/p/7"');
    home.write(STATE, before);
    expect(change(home, "claude-code", "connect")).toContain("mcpServers.leeway");
    change(home, "claude-code", "disconnect");
    expect(home.read(STATE)).toBe(before);
  });

  test("Claude Code's lock is waited for", async () => {
    const home = new Home();
    const lock = `${home.write(STATE, "{}")}.lock`;
    mkdirSync(lock);
    const child = home.start(["connect", "claude-code"]);
    const exit = once(child, "exit");
    await once(child.stdout, "data");
    await sleep(500);
    expect(home.read(STATE)).toBe("{}");
    home.write(STATE, { theirs: 1 });
    rmdirSync(lock);
    await exit;
    expect([Object.keys(JSON.parse(home.read(STATE))), existsSync(lock)]).toEqual([["theirs", "mcpServers"], false]);
  });

  test("an abandoned lock is taken over", () => {
    const home = new Home();
    const lock = `${home.write(STATE, "{}")}.lock`;
    mkdirSync(lock);
    utimesSync(lock, 0, 0);
    expect([home.run(["connect", "claude-code"]).status, existsSync(lock)]).toEqual([0, false]);
  });
});

describe("Leeway's TOML table", () => {
  const DB = '[mcp_servers.db]\ncommand = "db"\n';
  const NOTE = 'note = """\n[mcp_servers.leeway]\ncommand = "x"\n"""\n';

  test.each([
    [`${DB}\n[mcp_servers.leeway]\ncommand = PATH\n# off\n\nenabled = false\n`, DB],
    [`  [ "mcp_servers" . 'leeway' ] # ours\n  command  =PATH\n  args = [\n["x"],\n]\n# db\n${DB}`, `# db\n${DB}`],
    [`[mcp_servers.leeway.env]\nA = "1"\n${DB}\n[mcp_servers.leeway]\ncommand = PATH\n`, DB],
    [`${NOTE}\n[mcp_servers.leeway]\ncommand = PATH\n[mcp_servers.leeway2]\n`, `${NOTE}[mcp_servers.leeway2]\n`],
    ["mcp_servers.leeway.command = PATH\na = 1\nmcp_servers.leeway.args = []\n", "a = 1\n"],
    ["[mcp_servers]\nleeway = { command = PATH }\ndb = {}\n", "[mcp_servers]\ndb = {}\n"],
    ["mcp_servers = { leeway.command = PATH, db = {}, leeway.args = [] }", "mcp_servers = { db = {} }"],
  ])("goes whole from %j", (before, after) => {
    const home = new Home();
    home.write(TOML, before.replace("PATH", JSON.stringify(launcherIn(home))));
    change(home, "codex", "disconnect");
    expect(home.read(TOML)).toBe(after);
  });

  test.each([
    'mcp_servers = { a = { command = "x" } } # mine\n',
    "mcp_servers = {}",
    "\ufeffbig = 9007199254740993\r\n",
  ])("is added to %j and taken out again", (before) => {
    const home = new Home();
    home.write(TOML, before);
    change(home, "codex", "connect");
    expect(home.read(TOML)).toContain(launcherIn(home));
    change(home, "codex", "disconnect");
    expect(home.read(TOML)).toBe(before);
  });

  test("is not added to a list", () => {
    const home = new Home();
    home.write(TOML, "[[mcp_servers]]\n");
    expect(() => change(home, "codex", "connect")).toThrow("its mcp_servers is not a table");
  });
});

describe("the user's status line survives an edit", () => {
  const OWN = "echo 'mine'";

  function disconnectAfter(edit) {
    const home = new Home();
    home.write(SETTINGS, { statusLine: { type: "command", command: OWN, padding: 2 } });
    change(home, "claude-code", "connect");
    const settings = JSON.parse(home.read(SETTINGS));
    settings.statusLine.command = edit(settings.statusLine.command, launcherIn(home));
    home.write(SETTINGS, settings);
    change(home, "claude-code", "disconnect");
    expect(home.read(SETTINGS)).not.toContain(launcherIn(home));
    expect(JSON.parse(home.read(SETTINGS)).statusLine?.padding).toBe(2);
    return JSON.parse(home.read(SETTINGS)).statusLine.command;
  }

  test.each([
    [OWN, (both) => `${both} 2>/dev/null || true`],
    [`date; ${OWN}; pwd`, (both) => `date; ${both}; pwd`],
    ["echo 'new'", (both) => both.replace("mine", "new")],
    ["mine.sh", (_, launcher) => `mine.sh; "${launcher}" statusline`],
    [OWN, (both, launcher) => both.replace(/\| \/bin\/sh.*/, `| '${launcher}' statusline`)],
  ])("as %j, %#", (own, edit) => {
    expect(disconnectAfter(edit)).toBe(own);
  });

  test.each([
    ["mine\n", (both) => both.replaceAll("leeway_input", "input")],
    ["mine\n{}\n", (both) => `${both}; echo "$leeway_input"`],
    ["mine\n", (both) => `sh -c '${both.replaceAll("'", `'\\''`)}'`],
    ["mine\n", (_, launcher) => `L=${launcher}; echo mine; $L statusline`],
  ])("and still prints %j, %#", (stdout, edit) => {
    expect(shell(disconnectAfter(edit))).toMatchObject({ status: 0, stdout, stderr: "" });
  });
});

test("the editor is told which file does not parse", () => {
  const home = new Home();
  change(home, "claude-code", "connect");
  const path = home.append(SETTINGS, "oops");
  const agent = connectableAgents(home.open().machine).find(({ name }) => name === "claude-code");
  expect(agent.problem).toContain(path);
});

test("without the launcher, hooks and the status line exit with 0 and say nothing", () => {
  const home = new Home();
  for (const agent of ["claude-code", "codex", "cursor"]) change(home, agent, "connect");
  rmSync(home.leeway, { recursive: true });
  const [claude, codex, cursor] = [SETTINGS, ".codex/hooks.json", ".cursor/hooks.json"].map((name) =>
    JSON.parse(home.read(name)),
  );
  const entries = [
    claude.statusLine,
    claude.hooks.Stop[0].hooks[0],
    codex.hooks.Stop[0].hooks[0],
    cursor.hooks.stop[0],
  ];
  for (const { command } of entries) expect(shell(command)).toMatchObject({ status: 0, stdout: "", stderr: "" });
});
