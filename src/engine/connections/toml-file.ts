// Adds or removes Leeway's table, and checks on the parsed values that nothing else has changed.
import { isDeepStrictEqual } from "node:util";
import { parse, stringify, type TomlTable } from "smol-toml";
import { type Addition, namesLauncher } from "../../agents/kit/link";
import { inputError } from "../../core/errors";
import { asFound, type FileEditor, marked } from "./edit";
import { addTable, removeTable } from "./toml-text";

export const tomlFile: FileEditor<Extract<Addition, { kind: "toml-table" }>> = {
  connect(text = "", [{ name, lines }], launcher) {
    const path = name.split(".");
    const before = valuesOf(text);
    const present = valueAt(before, path);
    if (present !== undefined) return { text, shown: [], taken: isOurs(present, launcher) ? [] : [name] };
    const parent = path.slice(0, -1);
    if (!isTable(valueAt(before, parent) ?? {})) throw inputError(`its ${parent.join(".")} is not a table`);
    const edit = addTable(text, path, lines);
    refuseOtherChanges(before, edit.text, path);
    return { text: edit.text, shown: marked("+", edit.added) };
  },

  disconnect(text, [{ name }], launcher, receipt) {
    const path = name.split(".");
    const before = valuesOf(text);
    if (!isOurs(valueAt(before, path), launcher)) return { text, shown: [] };
    const { text: rest, removed } = removeTable(text, path);
    refuseOtherChanges(before, rest, path);
    return { text: rest.trim() ? rest : asFound(rest, receipt), shown: marked("-", removed.join("\n")) };
  },
};

const isTable = (value: unknown): value is TomlTable =>
  typeof value === "object" && !Array.isArray(value) && !(value instanceof Date);

const isOurs = (value: unknown, launcher: string): boolean =>
  isTable(value) && namesLauncher(launcher, stringify(value));

const valueAt = (values: TomlTable, path: string[]): unknown =>
  path.reduce<unknown>((value, key) => (isTable(value) ? value[key] : undefined), values);

const parsed = (text: string): TomlTable => parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" });

/** The parser's own message quotes the file, which may hold a secret. */
function valuesOf(text: string): TomlTable {
  try {
    return parsed(text);
  } catch (error) {
    throw inputError(`it is not valid TOML (line ${(error as { line?: number }).line})`);
  }
}

/** A table that held only what is at `path` counts as absent, since it may have had no header of its own. */
function without(values: TomlTable, [key = "", ...deeper]: string[]): TomlTable {
  const { [key]: inner, ...others } = values;
  const kept = deeper.length && isTable(inner) ? without(inner, deeper) : {};
  return Object.keys(kept).length ? { ...others, [key]: kept } : others;
}

function refuseOtherChanges(before: TomlTable, edited: string, path: string[]): void {
  try {
    if (isDeepStrictEqual(without(before, path), without(parsed(edited), path))) return;
  } catch {
    // An edit that does not parse is refused like any other wrong one.
  }
  throw inputError(`its ${path.join(".")} cannot be edited without changing other settings. Edit it by hand`);
}
