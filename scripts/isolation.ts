// Other people's programs run with a scratch home folder and no network but loopback.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { TOOLS } from "./tools";

/** Installs npm packages outside the checkout, once, and returns their node_modules. */
export function obtainPackages(name: string, packages: string[]): string {
  const prefix = join(TOOLS, name);
  if (!existsSync(join(prefix, "package-lock.json"))) {
    mkdirSync(prefix, { recursive: true });
    const { status } = spawnSync(
      "npm",
      ["install", "--prefix", prefix, "--no-audit", "--no-fund", "--loglevel=error", ...packages],
      { stdio: "inherit" },
    );
    if (status !== 0) throw new Error(`Could not install ${packages.join(", ")}`);
  }
  return join(prefix, "node_modules");
}

/** Runs this script again in a network namespace of its own. It returns only in that second run. */
export function leaveNetwork(): void {
  if (process.env.LEEWAY_ISOLATED) return;
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync(
    "unshare",
    ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...again],
    {
      stdio: "inherit",
      env: { ...process.env, LEEWAY_ISOLATED: "1" },
    },
  );
  if (error) console.error("This needs Linux, with unshare and ip, to cut off the network.");
  process.exit(status ?? 1);
}

/** The same command, with `root`'s own `etc` in place of the system's, where agents look for managed settings. */
export function withOwnSystemFolder(root: string, command: string[]): [string, ...string[]] {
  const etc = join(root, "etc");
  mkdirSync(join(etc, "ssl/certs"), { recursive: true });
  // Copilot CLI does not start without any.
  writeFileSync(join(etc, "ssl/certs/ca-certificates.crt"), rootCertificates.join("\n"));
  for (const name of ["passwd", "hosts"]) copyFileSync(join("/etc", name), join(etc, name));
  return ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /etc && exec "$@"', etc, ...command];
}
