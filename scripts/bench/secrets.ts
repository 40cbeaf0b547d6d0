// Counts what the secret check would do with real prompts and briefs. It prints no text of theirs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isSecret, isStrongSecret } from "../../src/core/privacy/detection";
import { detectSensitive } from "../../src/core/privacy/scan";
import { recogniseFile } from "../../src/engine/sessions/recognise";
import { readSource } from "../../src/engine/sources/read";
import { emptyProject } from "./empty-project";
import { printTable } from "./rig";

/** Each text counts once, since resumed sessions repeat their prompts. */
export async function fieldTexts(folder: string): Promise<Record<"Prompts" | "Briefs", Set<string>>> {
  const { machine } = emptyProject();
  const texts = { Prompts: new Set<string>(), Briefs: new Set<string>() };
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".jsonl")) continue;
    const { agent, source } = await recogniseFile(machine, join(folder, name));
    readSource(agent, source, undefined, {
      usageOnly: false,
      reset: () => {},
      event: (event) => {
        if (event.kind === "prompt") texts.Prompts.add(event.typed);
        if (event.kind === "call" && event.action.type === "dispatch") texts.Briefs.add(event.action.brief);
      },
    });
  }
  return texts;
}

export async function benchSecrets(): Promise<void> {
  const folder = process.env.LEEWAY_FIELD;
  if (!folder) throw new Error("This needs a folder of real sessions. Set LEEWAY_FIELD.");
  const rows: string[][] = [];
  for (const [name, texts] of Object.entries(await fieldTexts(folder))) {
    let [held, redacted] = [0, 0];
    for (const text of texts) {
      const detections = await detectSensitive(text);
      if (detections.some(isStrongSecret)) held++;
      else if (detections.some(isSecret)) redacted++;
    }
    rows.push([name, ...[texts.size, held, redacted].map(String)]);
  }
  printTable(["Texts", " Count", " Held", " Only redacted"], rows);
}
