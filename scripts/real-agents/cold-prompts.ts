// A prompt into a session whose cache has expired.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOUR } from "../../src/core/calendar";
import { type Programs, report, startClaude, startCodex, Trial } from "./trial";

const LEEWAY = ".local/share/leeway";
const WARNING = "Leeway: The cache has expired.";
const count = (text: string, part: string): number => text.split(part).length - 1;

/** Moves the whole transcript two hours into the past. */
async function pause(trial: Trial): Promise<void> {
  const { path } = JSON.parse(await trial.leeway("check", "--json")).session;
  const earlier = (_: string, time: string): string =>
    `"timestamp":"${new Date(Date.parse(time) - 2 * HOUR).toISOString()}"`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/"timestamp":"([^"]+)"/g, earlier));
  // Leeway takes a log to be only appended to.
  rmSync(join(trial.home, LEEWAY, "cache"), { recursive: true });
}

async function reportHeld(label: string, trial: Trial, goOn: () => Promise<string>): Promise<void> {
  trial.write(join(LEEWAY, "settings.json"), JSON.stringify({ holdColdPrompts: true }));
  await pause(trial);
  const before = trial.model.requests.length;
  await goOn();
  report(`${label}: with the setting, a cold prompt sends no request`, trial.model.requests.length === before);
  await goOn();
  report(`${label}: it goes through when it is sent again`, trial.model.requests.length === before + 1);
}

export async function coldPrompts(programs: Programs): Promise<void> {
  const sizes = [30_000, 120_000, 121_000, 122_000, 123_000];
  const ofClaude = new Trial(sizes.map((writtenTokens) => ({ inputTokens: 10, writtenTokens })));
  const claude = await startClaude(ofClaude, programs);
  const goOn = (): Promise<string> => claude("Go on", "--continue", "--output-format", "stream-json", "--verbose");
  await claude("Fix the cart");
  const warm = await goOn();
  await pause(ofClaude);
  const shown = [warm, await goOn(), await goOn()].map((printed) => count(printed, WARNING));
  report(`Claude Code: only the prompt after a pause warns the user (${shown.join(", ")})`, shown.join() === "0,1,0");
  report("Claude Code: that warning does not reach the model", ofClaude.firstSaw(WARNING) < 0);
  await reportHeld("Claude Code", ofClaude, goOn);

  const ofCodex = new Trial(sizes.map((cachedTokens) => ({ inputTokens: 10, cachedTokens })));
  const codex = await startCodex(ofCodex, programs);
  const resume = (): Promise<string> => codex("resume", "--last", "Go on");
  await codex("Fix the cart");
  await resume();
  await reportHeld("Codex", ofCodex, resume);
}
