// What the command line says of a session, at a fixed moment. "npx vitest run --update" accepts a change.
import { utimesSync } from "node:fs";
import { expect } from "vitest";
import { Home } from "./home";

export const STORY_START = Date.UTC(2027, 0, 2, 10);
const NOW = STORY_START + 26 * 3_600_000;

/** Its project has a fixed name, since paths count as tokens. */
export function goldenHome() {
  const home = new Home();
  home.project = "/projects/shop";
  home.stopClock(NOW);
  return home;
}

export async function expectGoldenReports(name, home, transcript) {
  utimesSync(transcript, NOW / 1000 - 60, NOW / 1000 - 60);
  // Otherwise `check` may start a scan, and shows what was used only if that ends in time.
  home.run(["usage"], "", home.path);
  const commands = [["check", transcript], ["report", transcript], ["usage"]];
  const outputs = [[], ["--json"]].flatMap((flags) =>
    commands.map((args) => {
      const { stdout, stderr } = home.run([...args, ...flags], "", home.path);
      const shown = flags.length ? byTopLevelField(stdout) : stdout;
      return `$ leeway ${[args[0], ...flags].join(" ")}\n${shown}${stderr}`.replaceAll(home.path, "~");
    }),
  );
  await expect(outputs.join("\n")).toMatchFileSnapshot(`../golden/${name.replace(" ", "-")}.txt`);
}

/** Keys are sorted, and each item of a list has a line, so that a difference is easy to see. */
function byTopLevelField(json) {
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const lines = Object.entries(JSON.parse(json, sorted)).flatMap(([key, value]) =>
    Array.isArray(value) && value.length
      ? value.map((item, index) => `${key}[${index}]: ${JSON.stringify(item)}`)
      : `${key}: ${JSON.stringify(value)}`,
  );
  return `${lines.join("\n")}\n`;
}
