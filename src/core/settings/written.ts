// Reads settings as people write them: flat or nested, with or without the editor's `leeway.` before them.
import { getNodeValue, type Node } from "jsonc-parser";
import { groupBy } from "../collections";
import { propertiesOf } from "../input/json";
import { describeUnknownKeys, likelyKey, spelling } from "../input/keys";
import { MODELS, type Reading, salvageModels } from "./models";
import { SETTING_NAMES, type SettingName } from "./schema";

export interface WrittenSetting {
  /** The keys that lead to it in the file. */
  path: string[];
  /** Absent for a key that is no setting. */
  name?: SettingName;
  value: unknown;
}

const BY_SPELLING = new Map(SETTING_NAMES.map((name) => [spelling(name), name]));

const withoutSection = (key: string): string => key.replace(/^\s*leeway(\.|$)/i, "");
const settingMeant = (key: string): string | undefined => likelyKey(withoutSection(key), SETTING_NAMES);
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
export function readSettings(written: WrittenSetting[]): Reading {
  const values: Record<string, unknown> = {};
  const notes: string[] = [];
  for (const [name, all] of groupBy(written, (setting) => setting.name ?? "")) {
    if (!name) {
      const keys = all.map(({ path }) => path.join("."));
      notes.push(`${describeUnknownKeys(keys, settingMeant)}.`);
      continue;
    }
    values[name] = all.at(-1)?.value;
    if (new Set(all.map(({ value }) => JSON.stringify(value))).size > 1)
      notes.push(`${name} is given twice, with different values. The last is used.`);
  }
  const misnamed = written.filter(({ name, path }) => !name && settingMeant(path.join(".")) === MODELS);
  if (MODELS in values || !misnamed.length) return { values, notes };
  const salvaged = salvageModels(JSON.stringify(misnamed));
  return { values: { ...values, ...salvaged.values }, notes: [...notes, ...salvaged.notes] };
}
