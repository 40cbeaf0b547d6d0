// Runs a TypeScript script, first installing the dependencies if a fresh clone or a changed lockfile needs it.
import { spawn, spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  const install = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", {
    shell: true,
    stdio: "inherit",
  });
  if (install.status !== 0) process.exit(install.status ?? 1);
}
const script = spawn(process.execPath, ["--import", "tsx", ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => script.kill(signal));
script.on("exit", (code) => process.exit(code ?? 1));
