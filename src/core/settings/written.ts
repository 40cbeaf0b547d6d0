// Reads settings as people write them: flat or nested, with or without the editor's `leeway.` before them.
import { getNodeValue, type Node } from "jsonc-parser";
import { groupBy } from "../collections";
import { propertiesOf } from "../input/json";
import { describeUnknownKeys, lastPart, likelyKey, spelling } from "../input/keys";
import { candidateSchema, SETTING_NAMES, type SettingName } from "./schema";

export interface WrittenSetting {
  /** The keys that lead to it in the file. */
  path: string[];
  /** Absent for a key that is no setting. */
  name?: SettingName;
  value: unknown;
}

const MODELS = "routing.models";
const BY_SPELLING = new Map(SETTING_NAMES.map((name) => [spelling(name), name]));

const withoutSection = (key: string): string => key.replace(/^\s*leeway(\.|$)/i, "");
const isGroup = (key: string): boolean =>
  !key || SETTING_NAMES.some((name) => spelling(name.split(".")[0] as string) === spelling(key));

export function writtenSettings(node: Node | undefined, above: string[] = []): WrittenSetting[] {
  return propertiesOf(node).flatMap(([key, value]) => {
    const path = [...above, key];
    const typed = withoutSection(path.join("."));
    const name = BY_SPELLING.get(spelling(typed));
    if (!name && value.type === "object" && isGroup(typed)) return writtenSettings(value, path);
    return [{ path, name, value: getNodeValue(value) }];
  });
}

/** The values by their settings' names, and a sentence on whatever was not taken as written. */
export function readSettings(written: WrittenSetting[]): { values: Record<string, unknown>; notes: string[] } {
  const values: Record<string, unknown> = {};
  const notes: string[] = [];
  for (const [name, all] of groupBy(written, (setting) => setting.name ?? "")) {
    if (!name) {
      const keys = all.map(({ path }) => path.join("."));
      notes.push(`${describeUnknownKeys(keys, (key) => likelyKey(withoutSection(key), SETTING_NAMES))}.`);
      continue;
    }
    values[name] = all.at(-1)?.value;
    if (new Set(all.map(({ value }) => JSON.stringify(value))).size > 1)
      notes.push(`${name} is given twice, with different values. The last is used.`);
  }
  return { values, notes };
}

/** Leaves out and names the keys that a model does not have, so that one of them does not cost the whole list. */
export function withKnownModelKeys(values: Record<string, unknown>): {
  values: Record<string, unknown>;
  notes: string[];
} {
  const written = values[MODELS];
  if (!Array.isArray(written)) return { values, notes: [] };
  const known = Object.keys(candidateSchema().shape);
  const unknown: string[] = [];
  let isClearanceInDoubt = false;
  const models = written.map((model, index) => {
    if (typeof model !== "object" || !model) return model;
    const strangers = Object.keys(model).filter((key) => !known.includes(key));
    for (const key of strangers) unknown.push(`${MODELS}.${index}.${key}`);
    const kept = Object.fromEntries(Object.entries(model).filter(([key]) => known.includes(key)));
    // The default could be more than the user meant to allow.
    const mayHoldClearance = (key: string): boolean => likelyKey(key, known) === "clearance" || model[key] === "PUBLIC";
    if ("clearance" in kept || !strangers.some(mayHoldClearance)) return kept;
    isClearanceInDoubt = true;
    return { ...kept, clearance: "PUBLIC" };
  });
  const notes = unknown.length ? [`${describeUnknownKeys(unknown, (key) => likelyKey(lastPart(key), known))}.`] : [];
  if (isClearanceInDoubt) notes.push("A model whose clearance is not understood is cleared for PUBLIC data only.");
  return { values: { ...values, [MODELS]: models }, notes };
}
