import { causeOf } from "../src/core/errors";
import { findBrowser } from "./browser";
import { findNodeWithSqlite, obtainCodeServer } from "./code-server";
import { run } from "./run";

const NO_SQLITE = "they need Node 22.13 or later, which conda-forge’s code-server brings";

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
const nodeWithSqlite = findNodeWithSqlite();
if (!nodeWithSqlite && process.env.CI) throw new Error(`The database tests cannot run, because ${NO_SQLITE}.`);

vitest(process.execPath, "unit");
if (obstacle) console.log(`The editor tests were skipped, because ${obstacle}.`);
else vitest(process.execPath, "editor");
if (nodeWithSqlite) vitest(nodeWithSqlite, "sqlite");
else console.log(`The database tests were skipped, because ${NO_SQLITE}.`);
