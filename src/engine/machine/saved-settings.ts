import { causeOf } from "../../core/errors";
import { type Reading, salvageModels } from "../../core/settings/models";
import { readSettings } from "../../core/settings/written";
import { readText } from "../platform/files";
import type { Store } from "../platform/store";
import { readSettingsFile, settingsPath } from "./settings-file";

/** A damaged file is ignored, except that the damage must not clear the models that it names. */
export function savedSettings(store: Store): Reading {
  try {
    return readSettings(readSettingsFile(store));
  } catch (error) {
    const { values, notes } = salvageModels(readableText(settingsPath(store)));
    return { values, notes: [`It is ignored: ${causeOf(error)}.`, ...notes] };
  }
}

function readableText(path: string): string {
  try {
    return readText(path);
  } catch {
    return "";
  }
}
