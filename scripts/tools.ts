// Programs that the tests and benchmarks need, kept outside the checkout so that every clone shares one download.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { onPath } from "./run";

export const TOOLS = resolve(
  process.env.LEEWAY_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "leeway-tools"),
);

/** Returns the path of `file` in the folder `name`, installing the package there first if need be. */
export function fromCondaForge(name: string, file: string, ...specification: string[]): string {
  const prefix = join(TOOLS, name);
  if (existsSync(join(prefix, file))) return join(prefix, file);
  const conda = ["micromamba", "mamba", "conda"].map(onPath).find(Boolean);
  if (!conda) throw new Error(`${name} needs micromamba or conda to be installed`);
  console.log(`Installing ${name} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  const { status } = spawnSync(conda, ["create", ...options, ...specification], { stdio: "inherit" });
  if (status !== 0) throw new Error(`${name} could not be installed from conda-forge`);
  return join(prefix, file);
}

/** The oldest that a supported editor runs Leeway with. */
export const obtainEditorsNode = (): string => fromCondaForge("node-20", "bin/node", "nodejs=20");

/** The release that editors bring. */
export const obtainWindowsNode = (): string =>
  fromCondaForge("windows-node", "node.exe", "--platform", "win-64", "nodejs=22");

export const obtainPowerShell = (): string => fromCondaForge("powershell", "bin/pwsh", "powershell");
