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

const vitest = (node: string, project: string): void =>
  run(`"${node}" node_modules/vitest/vitest.mjs run --project ${project}`);

run("npx biome check --error-on-warnings .");
run("npx tsc");
run("npx depcruise src webview");
run("npx tsx scripts/package.ts");
const obstacle = whyNoEditorTests();
if (obstacle && process.env.CI) throw new Error(`The editor tests cannot run, because ${obstacle}.`);
vitest(process.execPath, "unit");
if (obstacle) console.log(`The editor tests were skipped, because ${obstacle}.`);
else vitest(process.execPath, "editor");
