// Agents' settings name a launcher in Leeway's own folder, and only the launcher knows where Leeway and Node are today.
import { join } from "node:path";
import { type Launcher, shellQuoted } from "../../agents/kit/link";
import { readText, statOf } from "../platform/files";
import type { Store } from "../platform/store";
import { system } from "../platform/system";
import { type FileWrite, writeFiles } from "../platform/write";

/** How a script is written for one kind of system. An editor's own binary runs as Node, so none is needed on the PATH. */
interface Dialect {
  name: string;
  command(path: string): string;
  /** Once Leeway or every Node is gone, it says nothing. */
  script(node: string, cli: string, folder: string): string;
}

const POSIX: Dialect = {
  name: "leeway",
  // Settings get synced to machines without Leeway. It is one plain command, so an agent may pipe into it.
  command: (path) => `/bin/sh -c '[ ! -x "$0" ] || exec "$0" "$@"' ${shellQuoted(path)}`,
  script: (node, cli, folder) =>
    [
      "#!/bin/sh",
      `node=${shellQuoted(node)} cli=${shellQuoted(cli)}`,
      '[ -f "$cli" ] || exit 0',
      '[ -x "$node" ] || node=$(command -v node) || exit 0',
      `ELECTRON_RUN_AS_NODE=1 LEEWAY_HOME=${shellQuoted(folder)} exec "$node" "$cli" "$@"\n`,
    ].join("\n"),
};

const inBatch = (text: string): string => text.replaceAll("%", "%%");

const WINDOWS: Dialect = {
  name: "leeway.cmd",
  // Agents may use PowerShell, Git Bash or cmd. All take `C:/"a b/c"` for a program, and PowerShell `"C:/a b/c"` for text.
  command: (path) => path.replaceAll("\\", "/").replace(/^([a-z]:\/|\/)(.*[^\w./-].*)/i, '$1"$2"'),
  script: (node, cli, folder) =>
    [
      "@echo off",
      "setlocal DisableDelayedExpansion",
      // Without input of its own, it would consume the agent's.
      "chcp 65001 >nul <nul",
      `if not exist "${inBatch(cli)}" exit /b 0`,
      `set "LEEWAY_NODE=${inBatch(node)}"`,
      'if not exist "%LEEWAY_NODE%" for %%n in (node.exe) do set "LEEWAY_NODE=%%~$PATH:n"',
      "if not defined LEEWAY_NODE exit /b 0",
      "set ELECTRON_RUN_AS_NODE=1",
      `set "LEEWAY_HOME=${inBatch(folder)}"`,
      `"%LEEWAY_NODE%" "${inBatch(cli)}" %*\r\n`,
    ].join("\r\n"),
};

const dialect = (): Dialect => (system().name === "win32" ? WINDOWS : POSIX);

export function launcherOf(store: Store): Launcher {
  const path = store.path("bin", dialect().name);
  return {
    path,
    command: dialect().command(path),
    isForWindows: dialect() === WINDOWS,
    // Extensions that are already installed name this file.
    extension: store.path("bin", "companion.cjs"),
  };
}

/** What it takes to point the launcher at the copy of Leeway that is running. */
export function launcherWrites(store: Store): FileWrite[] {
  const { path, extension } = launcherOf(store);
  const loader = `exports.start = (api, agent) => require(${JSON.stringify(join(__dirname, "companion.js"))}).start(api, agent, ${JSON.stringify(store.folder)});\n`;
  return [
    { path, content: dialect().script(process.execPath, join(__dirname, "cli.js"), store.folder), mode: 0o700 },
    { path: extension, content: loader, mode: 0o600 },
  ].filter((write) => !isUpToDate(write));
}

function isUpToDate({ path, content, mode }: Required<Pick<FileWrite, "path" | "content" | "mode">>): boolean {
  const stats = statOf(path);
  if (!stats) return false;
  return (dialect() === WINDOWS || (stats.mode & mode) === mode) && readText(path) === content;
}

export function renewLauncher(store: Store): void {
  if (statOf(launcherOf(store).path)) writeFiles(launcherWrites(store));
}
