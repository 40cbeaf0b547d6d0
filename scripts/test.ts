import { causeOf } from "../src/core/errors";
import { findBrowser } from "./browser";
import { obtainCodeServer } from "./code-server";
import { run } from "./run";

function whyNoEditorTests(): string | undefined {
  if (!findBrowser()) return "there is no Chromium or Chrome on the PATH, and LEEWAY_BROWSER names none";
  try {
    obtainCodeServer();
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

run("npx biome check --error-on-warnings .");
run("npx tsc");
run("npx depcruise src webview");
run("npx tsx scripts/package.ts");
const obstacle = whyNoEditorTests();
if (obstacle && process.env.CI) throw new Error(`The editor tests cannot run, because ${obstacle}.`);
run(`npx vitest run${obstacle ? " --project unit" : ""}`);
if (obstacle) console.log(`The editor tests were skipped, because ${obstacle}.`);
