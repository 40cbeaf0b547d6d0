// Finds or obtains code-server, and runs it with Leeway installed in a profile of its own.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { onPath } from "./run";

/** A program with its first arguments. */
export type Launcher = [program: string, ...args: string[]];

/** Outside the checkout, so that every clone shares one download. */
export const TOOLS = resolve(
  process.env.LEEWAY_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "leeway-tools"),
);
const CONDA_PREFIX = join(TOOLS, "code-server");
const NPM_PREFIX = join(TOOLS, "code-server-npm");
/** The last release that runs on Node 20. */
const NPM_RELEASE = "code-server@4.100.3";

const BUNDLED_NODE = join(CONDA_PREFIX, "bin/node");

/** This Node if it has `node:sqlite`, or else the Node 22 that conda-forge's code-server brings. */
export const findNodeWithSqlite = (): string | undefined =>
  isBuiltin("node:sqlite") ? process.execPath : [BUNDLED_NODE].find(existsSync);

function findCodeServer(): Launcher | undefined {
  // conda's own launcher splits its arguments on spaces, so its entry point is run directly.
  const fromConda = join(CONDA_PREFIX, "share/code-server/out/node/entry.js");
  if (existsSync(fromConda)) return [BUNDLED_NODE, fromConda];
  if (existsSync(join(NPM_PREFIX, "complete")))
    return [process.execPath, join(NPM_PREFIX, "node_modules/code-server/out/node/entry.js")];
  const installed = onPath("code-server");
  return installed ? [installed] : undefined;
}

/** Throws with the reason if it cannot be had. */
export function obtainCodeServer(): Launcher {
  const conda = ["micromamba", "mamba", "conda"].map(onPath).find(Boolean);
  if (!findCodeServer() && conda) {
    console.log(`Installing code-server from conda-forge into ${CONDA_PREFIX}`);
    spawnSync(
      conda,
      [
        "create",
        "--yes",
        "--quiet",
        "--prefix",
        CONDA_PREFIX,
        "--override-channels",
        "-c",
        "conda-forge",
        "code-server",
      ],
      { stdio: "inherit" },
    );
  }
  if (!findCodeServer()) installFromNpm();
  return findCodeServer() as Launcher;
}

/** Its install script downloads binaries, so the native parts that it needs are compiled here instead. */
function installFromNpm(): void {
  const missing = ["make", "g++", "python3"].filter((tool) => !onPath(tool));
  if (missing.length)
    throw new Error(`code-server needs micromamba or conda to be installed, or ${missing.join(", ")} to be built`);
  console.log(`Building ${NPM_RELEASE} in ${NPM_PREFIX}. This takes a few minutes, once.`);
  const root = join(NPM_PREFIX, "node_modules/code-server");
  const editor = join(root, "lib/vscode");
  const install = "npm install --ignore-scripts --omit=dev --no-audit --no-fund --loglevel=error";
  const steps: [folder: string, command: string][] = [
    [NPM_PREFIX, `${install} --prefix . ${NPM_RELEASE}`],
    [NPM_PREFIX, "npm_config_build_from_source=true npm rebuild argon2"],
    [editor, `${install} && ln -sfn node_modules node_modules.asar`],
    [editor, "npm_config_build_from_source=true npm rebuild @vscode/spdlog native-watchdog @parcel/watcher"],
    [join(editor, "extensions"), install],
  ];
  mkdirSync(NPM_PREFIX, { recursive: true });
  for (const [cwd, command] of steps) {
    if (spawnSync(command, { cwd, shell: true, stdio: "inherit" }).status !== 0)
      throw new Error(`building code-server failed at "${command}"`);
  }
  writeFileSync(join(NPM_PREFIX, "complete"), "");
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
}

export async function serve(
  [program, ...launch]: Launcher,
  { profile, env, password, settings }: ServerOptions,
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
    "--disable-workspace-trust",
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
