// Agents' settings name a launcher in Leeway's own folder, and only the launcher knows where Leeway and Node are today.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { type Launcher, shellQuoted } from "../../agents/link";
import { readText, statOf } from "../files";
import type { Store } from "../store";

const IS_WINDOWS = process.platform === "win32";

export function launcherOf(store: Store): Launcher {
  const path = store.path("bin", IS_WINDOWS ? "leeway.cmd" : "leeway");
  return {
    path,
    command: IS_WINDOWS ? `"${path.replaceAll("\\", "/")}"` : shellQuoted(path),
    companion: store.path("bin", "companion.cjs"),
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

/** Points the launcher at the copy of Leeway that is running. */
export function writeLauncher(store: Store): void {
  const { path, companion } = launcherOf(store);
  const loader = `exports.start = (api, agent) => require(${JSON.stringify(join(__dirname, "companion.js"))}).start(api, agent, ${JSON.stringify(store.folder)});\n`;
  for (const [file, content] of [
    [path, script(join(__dirname, "cli.js"), store.folder)],
    [companion, loader],
  ] as const) {
    if (!statOf(file) || readText(file) !== content) store.write(file, content);
  }
  chmodSync(path, 0o700);
}

export function renewLauncher(store: Store): void {
  if (statOf(launcherOf(store).path)) writeLauncher(store);
}
