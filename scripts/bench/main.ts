// npm run bench -- [PART...]. The figures and their method are in docs/performance.md.
import { cpus } from "node:os";
import { obtainCodeServer } from "../code-server";
import { leaveNetwork } from "../isolation";
import { run } from "../run";
import { sharedPath } from "../shared-data";
import { benchQuickCommands } from "./commands";
import { benchActivation, benchEditor } from "./editor";
import { benchEstimator } from "./estimator";
import { benchForecast } from "./forecast";
import { benchHandoff } from "./handoff";
import { benchHistory, benchHistoryMemory } from "./history";
import { benchPlans } from "./plans";
import { benchReplay } from "./replay";
import { growHistory } from "./rig";
import { benchSecrets } from "./secrets";
import { benchSessionList, benchSessionsCommand } from "./sessions";
import { benchCrowd, benchCursor, benchStress } from "./stress";
import { benchUsage, obtainPeers } from "./usage";

const USUAL = {
  commands: benchQuickCommands,
  usage: benchUsage,
  history: benchHistory,
  estimator: benchEstimator,
  activation: benchActivation,
  editor: benchEditor,
  sessions: benchSessionsCommand,
  "session-list": benchSessionList,
};
const PARTS: Record<string, () => unknown> = {
  ...USUAL,
  forecast: benchForecast,
  handoff: benchHandoff,
  plans: benchPlans,
  replay: benchReplay,
  secrets: benchSecrets,
  cursor: benchCursor,
  crowd: benchCrowd,
  stress: benchStress,
  "history-memory": benchHistoryMemory,
};

async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(", ")}.`);
  if (!process.env.LEEWAY_ISOLATED) {
    sharedPath();
    run("npx tsx scripts/package.ts");
    if (names.includes("usage")) obtainPeers();
    if (names.some((name) => /activation|editor|cursor|session-list/.test(name))) obtainCodeServer();
    growHistory();
  }
  leaveNetwork();
  console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  for (const name of names) await PARTS[name]?.();
}

main(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL)).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
