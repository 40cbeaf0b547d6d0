// Agents' settings name a launcher in Leeway's own folder, and only the launcher knows where Leeway and Node are today.
import { join } from "node:path";
import { type Launcher, shellQuoted } from "../../agents/kit/link";
import { readText, statOf } from "../platform/files";
import type { Store } from "../platform/store";
import { type FileWrite, writeFiles } from "../platform/write";

const IS_WINDOWS = process.platform === "win32";
/** Settings get synced to machines without Leeway. It is one plain command, so an agent may pipe into it. */
const IF_PRESENT = `/bin/sh -c '[ ! -x "$0" ] || exec "$0" "$@"'`;

export function launcherOf(store: Store): Launcher {
  const path = store.path("bin", IS_WINDOWS ? "leeway.cmd" : "leeway");
  return {
    path,
    command: IS_WINDOWS ? `"${path.replaceAll("\\", "/")}"` : `${IF_PRESENT} ${shellQuoted(path)}`,
    // Extensions that are already installed name this file.
    extension: store.path("bin", "companion.cjs"),
  };
}

/** An editor's own binary runs as Node, so none is needed on the PATH. Once Leeway is gone, the script says nothing. */
function script(cli: string, folder: string): string {
  const lines = IS_WINDOWS
    ? [
        "@echo off",
        "chcp 65001 >nul",
        `if not exist "${cli}" exit /b 0`,
        "setlocal",
        "set ELECTRON_RUN_AS_NODE=1",
        `set "LEEWAY_HOME=${folder}"`,
        `"${process.execPath}" "${cli}" %*`,
      ].map((line) => `${line}\r`)
    : [
        "#!/bin/sh",
        `node=${shellQuoted(process.execPath)} cli=${shellQuoted(cli)}`,
        '[ -f "$cli" ] || exit 0',
        '[ -x "$node" ] || node=$(command -v node) || exit 0',
        `ELECTRON_RUN_AS_NODE=1 LEEWAY_HOME=${shellQuoted(folder)} exec "$node" "$cli" "$@"`,
      ];
  return `${lines.join("\n")}\n`;
}

/** What it takes to point the launcher at the copy of Leeway that is running. */
export function launcherWrites(store: Store): FileWrite[] {
  const { path, extension } = launcherOf(store);
  const loader = `exports.start = (api, agent) => require(${JSON.stringify(join(__dirname, "companion.js"))}).start(api, agent, ${JSON.stringify(store.folder)});\n`;
  return [
    { path, content: script(join(__dirname, "cli.js"), store.folder), mode: 0o700 },
    { path: extension, content: loader, mode: 0o600 },
  ].filter((write) => !isUpToDate(write));
}

function isUpToDate({ path, content, mode }: Required<Pick<FileWrite, "path" | "content" | "mode">>): boolean {
  const stats = statOf(path);
  if (!stats) return false;
  return (IS_WINDOWS || (stats.mode & mode) === mode) && readText(path) === content;
}

export function renewLauncher(store: Store): void {
  if (statOf(launcherOf(store).path)) writeFiles(launcherWrites(store));
}
