// Finds or obtains code-server, and runs it with Leeway installed in a profile of its own.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { onPath } from "./run";
import { fromCondaForge, TOOLS } from "./tools";

/** A program with its first arguments. */
export type Launcher = [program: string, ...args: string[]];

const ENTRY = "share/code-server/out/node/entry.js";

/** Throws with the reason if it cannot be had. */
export function obtainCodeServer(): Launcher {
  const installed = !existsSync(join(TOOLS, "code-server", ENTRY)) && onPath("code-server");
  if (installed) return [installed];
  // conda's own launcher splits its arguments on spaces, so its entry point is run directly.
  const entry = fromCondaForge("code-server", ENTRY, "code-server");
  return [join(TOOLS, "code-server/bin/node"), entry];
}

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "telemetry.telemetryLevel": "off",
};

/** Returns the arguments that make an editor use this profile. */
export function prepareProfile(profile: string, settings: object = {}): string[] {
  const settingsFile = join(profile, "data/User/settings.json");
  mkdirSync(join(profile, "data/User"), { recursive: true });
  if (!existsSync(settingsFile))
    writeFileSync(settingsFile, JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2));
  return ["--user-data-dir", join(profile, "data"), "--extensions-dir", join(profile, "extensions")];
}

export interface ServerOptions {
  profile: string;
  env: NodeJS.ProcessEnv;
  /** Without one, anything that can reach the port gets a shell. That is for tests only. */
  password?: string;
  settings?: object;
  asksForTrust?: boolean;
}

export async function serve(
  [program, ...launch]: Launcher,
  { profile, env, password, settings, asksForTrust }: ServerOptions,
): Promise<{ url: string; server: ChildProcess }> {
  const config = join(profile, "config.yaml");
  const args = [...launch, ...prepareProfile(profile, settings), "--config", config];
  writeFileSync(config, password ? `auth: password\npassword: "${password}"\n` : "auth: none\n", { mode: 0o600 });
  // Inside an editor's terminal, code-server would hand over to that editor.
  const options = {
    env: {
      ...env,
      VSCODE_IPC_HOOK_CLI: undefined,
      PASSWORD: undefined,
      HASHED_PASSWORD: undefined,
      EXTENSIONS_GALLERY: "{}",
    },
  };
  const install = spawnSync(program, [...args, "--install-extension", resolve("leeway.vsix"), "--force"], {
    ...options,
    encoding: "utf8",
  });
  if (install.status !== 0)
    throw new Error(`code-server could not install the extension: ${install.stderr || install.error}`);

  const flags = [
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
    ...(asksForTrust ? [] : ["--disable-workspace-trust"]),
    "--disable-getting-started-override",
  ];
  const server = spawn(program, [...args, "--bind-addr", "127.0.0.1:0", ...flags], {
    ...options,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  return new Promise((succeed, fail) => {
    const listen = (chunk: Buffer): void => {
      log = (log + chunk).slice(-4000);
      const url = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
      if (url) succeed({ url, server });
    };
    server.stdout.on("data", listen);
    server.stderr.on("data", listen);
    server.on("exit", () => fail(new Error(`code-server stopped: ${log}`)));
  });
}
