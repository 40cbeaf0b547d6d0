import { rmSync } from "node:fs";
// The rules of Windows and macOS, on any machine.
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { localPath } from "../../src/agents/kit/editor-workspaces";
import { launcherOf } from "../../src/engine/connections/launcher";
import { leewayFolder } from "../../src/engine/platform/folders";
import { foldersAlone } from "../../src/engine/platform/workspace";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { startEngine } from "../support/live";

const on = (platform) => vi.spyOn(process, "platform", "get").mockReturnValue(platform);
afterEach(() => vi.restoreAllMocks());

test.each([
  ["win32", "C:\\Users\\Ada\\Shop", ["c:\\Users\\Ada\\Shop", "c:/users/ada/shop", "\\\\?\\C:\\Users\\Ada\\Shop"]],
  ["win32", "\\\\Nas\\Code\\Shop", ["//nas/code/shop", "\\\\?\\UNC\\Nas\\Code\\Shop"]],
  ["win32", "\\\\wsl.localhost\\Ubuntu\\shop", ["\\\\wsl$\\ubuntu\\shop"]],
  ["darwin", "/Users/Ada/Café", ["/users/ada/café", "/Users/Ada/Cafe\u0301"]],
  ["linux", "C:\\Shop", ["c:/shop"]],
])("on %s, %s is one project however it is spelled", async (platform, usual, others) => {
  const home = new Home();
  for (const [index, cwd] of [...others, usual].entries()) new ClaudeLog(home, `s${index}`, cwd).turn("Fix it").save();
  on(platform);
  expect((await home.usage("project")).rows).toMatchObject([{ key: usual, responses: others.length + 1 }]);
  for (const other of others) {
    expect(foldersAlone([other]).contains(`${usual}/src`), other).toBe(true);
    expect(foldersAlone([usual]).contains(`${other}-api`), other).toBe(false);
  }
});

test("on Linux, folders that differ in case are two", () => {
  on("linux");
  expect(foldersAlone(["/srv/Shop"]).contains("/srv/shop")).toBe(false);
});

test.each([
  ["file:///c%3A/Users/Ada/shop", undefined, "c:/Users/Ada/shop"],
  ["file://nas/code/my%20shop", undefined, "\\\\nas\\code\\my shop"],
  ["file://wsl.localhost/Ubuntu/srv/shop", undefined, "\\\\wsl.localhost\\Ubuntu\\srv\\shop"],
  ["file://wsl.localhost/Ubuntu/srv/shop", "ubuntu", "/srv/shop"],
  ["vscode-remote://wsl%2Bubuntu/srv/shop", "Ubuntu", "/srv/shop"],
  ["vscode-remote://ssh-remote%2Bbox/srv/shop", undefined, undefined],
])("the workspace %s, seen from %s, is %s", (uri, WSL_DISTRO_NAME, path) => {
  expect(localPath(uri, { env: { WSL_DISTRO_NAME } })).toBe(path);
});

test.each([
  ["win32", "/w/AppData/Local/Leeway"],
  ["darwin", "/h/Library/Application Support/Leeway"],
  ["linux", "/h/.local/share/leeway"],
])("on %s, Leeway's folder is %s, also inside a Snap", (platform, folder) => {
  on(platform);
  expect(leewayFolder({ HOME: "/h", USERPROFILE: "/w", XDG_DATA_HOME: "/h/snap/code/201/.local/share" })).toBe(folder);
});

test("history that an editor's Snap kept is taken over", async () => {
  const home = new Home();
  const snap = join(home.path, "snap/code/201/.local/share");
  home.env.LEEWAY_HOME = join(snap, "leeway");
  const transcript = new ClaudeLog(home).turn("Fix the cart").save();
  await home.usage();
  home.write(transcript, "");
  Object.assign(home.env, { LEEWAY_HOME: "", XDG_DATA_HOME: snap });
  await startEngine(home);
  expect((await home.usage()).responses).toBe(1);

  rmSync(join(home.path, ".local/share/leeway"), { recursive: true });
  await startEngine(home);
  expect((await home.usage()).responses).toBe(0);
});

test.each(["claude-code", "codex"])("%s can be disconnected from a launcher in the editor's Snap", (agent) => {
  const home = new Home();
  const own = home.write(".claude/settings.json", { statusLine: { type: "command", command: "mine" } });
  home.env.LEEWAY_HOME = join(home.path, "snap/code/201/.local/share/leeway");
  home.run(["connect", agent]);
  home.env.LEEWAY_HOME = "";
  const { stdout } = home.run(["disconnect", agent]);
  expect(stdout).toMatch(/mcp_?servers.leeway.*is disconnected/is);
  expect(home.read(own)).not.toContain("leeway");
});

test.each([
  ["C:\\Users\\ada", "C:/Users/ada/leeway.cmd"],
  ["C:\\Users\\Ada O'Neil (2)", `C:/"Users/Ada O'Neil (2)/leeway.cmd"`],
])("a Windows command for %s does not begin with a quote", (folder, command) => {
  on("win32");
  expect(launcherOf({ path: (_, name) => `${folder}\\${name}` }).command).toBe(command);
});

test.each([
  ["CLAUDE_CODE_GIT_BASH_PATH", "Git/bin/bash.exe", true],
  ["PROGRAMFILES", "", true],
  ["Path", "Git/cmd", true],
  ["Path", "tools/cmd", false],
])("on Windows, the user's status line is shared only with Git Bash: %s=%s", async (variable, place, hasBash) => {
  const home = new Home();
  const settings = home.write(".claude/settings.json", { statusLine: { type: "command", command: "mine.exe" } });
  home.write("Git/bin/bash.exe", "");
  home.env[variable] = join(home.path, place);
  on("win32");
  await home.api().changeConnection({ agent: "claude-code", direction: "connect", apply: true });
  expect(JSON.parse(home.read(settings)).statusLine.command === "mine.exe").toBe(!hasBash);
});
