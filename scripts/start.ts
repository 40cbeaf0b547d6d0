// Opens an editor with Leeway loaded, in a profile of its own: npm start -- [--demo] [FOLDER]
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { causeOf } from "../src/core/errors";
import { DemoPlayer } from "../src/demo/player";
import { obtainCodeServer, prepareProfile, serve } from "./code-server";
import { onPath, run } from "./run";

const { values, positionals } = parseArgs({ options: { demo: { type: "boolean" } }, allowPositionals: true });
const folder = resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? ".");
const env = { ...process.env, LEEWAY_DEMO: values.demo ? "1" : undefined };

/** There, an editor's command is on the PATH only if the user has put it there. */
const ON_MACOS = [
  "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code",
  "/Applications/Cursor.app/Contents/Resources/app/bin/cursor",
];

function openDesktopEditor(): boolean {
  const hasDisplay = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  // In a remote terminal, `code` only forwards to the user's own window, and takes no profile.
  const editor =
    hasDisplay &&
    [...["code", "cursor"].map(onPath), ...ON_MACOS.filter(existsSync)].find(
      (path) => path && !path.includes("remote-cli"),
    );
  if (!editor) return false;
  const args = [
    ...prepareProfile(resolve(".cache/desktop")),
    `--extensionDevelopmentPath=${resolve(".")}`,
    "--new-window",
    folder,
  ];
  const shell = process.platform === "win32";
  const quoted = (word: string): string => (shell ? `"${word}"` : word);
  return spawnSync(quoted(editor), args.map(quoted), { env, shell, stdio: "inherit" }).status === 0;
}

async function openCodeServer(): Promise<void> {
  const password = randomBytes(12).toString("base64url");
  const { url, server } = await serve(obtainCodeServer(), { profile: resolve(".cache/code-server"), env, password });
  console.log(`\nOpen      ${url}/?folder=${encodeURIComponent(folder)}\nPassword  ${password}\n\nCtrl+C stops it.`);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill());
}

async function printReport(): Promise<void> {
  const demo = values.demo ? DemoPlayer.create() : undefined;
  await demo?.play(Number.POSITIVE_INFINITY);
  const options = demo ? { cwd: demo.folder, env: demo.env } : { cwd: folder };
  for (const command of demo ? ["report", "check"] : ["check"])
    spawnSync(process.execPath, [resolve("dist/cli.js"), command], { ...options, stdio: "inherit" });
  demo?.stop();
}

run("npx tsx scripts/package.ts");
if (!openDesktopEditor()) {
  openCodeServer().catch((error) => {
    console.log(
      `\nNo editor could be opened: there is no VS Code or Cursor with a display, and ${causeOf(error)}.\nHere is the report instead.\n`,
    );
    return printReport();
  });
}
