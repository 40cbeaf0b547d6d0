// settings.json in Leeway's folder: the editor's settings, mirrored for the command line, or written by hand.
import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";
import { inputError } from "../core/errors";
import { readText, statOf } from "./files";
import type { Store } from "./store";

export const settingsPath = (store: Store): string => store.path("settings.json");

export function parseSettings(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const values = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) throw inputError(`it is not valid JSON (line ${text.slice(0, errors[0].offset).split("\n").length})`);
  if (typeof values !== "object" || Array.isArray(values)) throw inputError("it is not a JSON object");
  return values;
}

const currentText = (store: Store): string => (statOf(settingsPath(store)) ? readText(settingsPath(store)) : "");

export const readSettingsFile = (store: Store): Record<string, unknown> => parseSettings(currentText(store));

/** Sets each given value, or removes it if it is null, and leaves the rest of the file as it is. */
export function mirrorSettings(store: Store, values: Record<string, unknown>): void {
  let text = currentText(store);
  const present = parseSettings(text);
  const changed = Object.entries(values).filter(
    ([name, value]) => JSON.stringify(present[name] ?? null) !== JSON.stringify(value),
  );
  for (const [name, value] of changed) {
    text = applyEdits(
      text,
      modify(text, [name], value ?? undefined, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
    );
  }
  if (changed.length) store.write(settingsPath(store), text);
}
