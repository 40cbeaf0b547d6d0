import { causeOf } from "../src/core/errors";
import { findBrowser } from "./browser";
import { obtainCodeServer } from "./code-server";
import { onPath, run } from "./run";
import { obtainEditorsNode, obtainPowerShell, obtainWindowsNode } from "./tools";

/** Each throws with the reason if its project's tests cannot run here. */
const NEEDS = {
  unit() {},
  editor() {
    if (!findBrowser()) throw new Error("there is no Chromium or Chrome on the PATH, and LEEWAY_BROWSER names none");
    obtainCodeServer();
  },
  platforms() {
    if (!onPath("wine")) throw new Error("there is no Wine on the PATH");
    for (const obtain of [obtainWindowsNode, obtainPowerShell, obtainEditorsNode]) obtain();
  },
};

run("npx biome check --error-on-warnings .");
run("npx tsc");
run("npx depcruise src webview");
run("npx tsx scripts/package.ts");
for (const [project, prepare] of Object.entries(NEEDS)) {
  try {
    prepare();
  } catch (error) {
    if (process.env.CI) throw error;
    console.log(`The ${project} tests were skipped, because ${causeOf(error)}.`);
    continue;
  }
  run(`npx vitest run --project ${project}`);
}
