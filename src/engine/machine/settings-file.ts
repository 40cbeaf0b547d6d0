// settings.json in Leeway's folder: the editor's settings, mirrored for the command line, or written by hand.
import { applyEdits, modify, type Node } from "jsonc-parser";
import { inputError } from "../../core/errors";
import { lineOf, parseJsonTree } from "../../core/input/json";
import { type WrittenSetting, writtenSettings } from "../../core/settings/written";
import { readText, statOf } from "../platform/files";
import type { Store } from "../platform/store";

export const settingsPath = (store: Store): string => store.path("settings.json");

/** Throws unless the text is a JSON object, or empty. */
export function parseSettings(text: string): Node | undefined {
  const { root, errors } = parseJsonTree(text);
  if (errors[0]) throw inputError(`it is not valid JSON (line ${lineOf(text, errors[0])})`);
  if (root && root.type !== "object") throw inputError("it is not a JSON object");
  return root;
}

const currentText = (store: Store): string => (statOf(settingsPath(store)) ? readText(settingsPath(store)) : "");

export const readSettingsFile = (store: Store): WrittenSetting[] => writtenSettings(parseSettings(currentText(store)));

const withValue = (text: string, path: string[], value: unknown): string =>
  applyEdits(text, modify(text, path, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));

/** Sets each given value where the file has it, or removes it if it is null, and leaves the rest as it is. */
export function mirrorSettings(store: Store, values: Record<string, unknown>): void {
  const before = currentText(store);
  const written = writtenSettings(parseSettings(before));
  let text = before;
  for (const [name, value] of Object.entries(values)) {
    const places = written.filter((setting) => setting.name === name);
    const isCurrent = places.every((place) => JSON.stringify(place.value) === JSON.stringify(value));
    if (isCurrent && (places.length || value === null)) continue;
    for (const { path } of places.slice(1)) text = withValue(text, path, undefined);
    text = withValue(text, places[0]?.path ?? [name], value ?? undefined);
  }
  if (text !== before) store.write(settingsPath(store), text);
}
