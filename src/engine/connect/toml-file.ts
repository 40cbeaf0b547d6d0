// A table is appended as text, since writing parsed TOML back would lose its comments.
import { parse as parseToml } from "smol-toml";
import type { Addition } from "../../agents/link";
import { inputError } from "../../core/errors";
import { asFound, type FileEditor, marked, namesLauncher } from "./edit";

export const tomlFile: FileEditor<Extract<Addition, { kind: "toml-table" }>> = {
  connect(text = "", [{ name, lines }]) {
    if (name.split(".").reduce((table, key) => table?.[key], checkedToml(text))) return { text, shown: [] };
    const table = ["", `[${name}]`, ...lines, ""].join(text.includes("\r\n") ? "\r\n" : "\n");
    checkedToml(text + table);
    return { text: text + table, shown: marked("+", table) };
  },

  disconnect(text, [{ name }], launcher, receipt) {
    checkedToml(text);
    // The agent adds tables of its own below Leeway's, such as a tool's approval, which mean nothing without it.
    const tables = new RegExp(String.raw`(?:^|\r?\n)\[${name}[\].].*(?:\r?\n[\w-]+ = .*)*(?:\r?\n(?!\[${name}))?`, "g");
    const removed = text.match(tables)?.join("") ?? "";
    if (!namesLauncher(launcher, removed)) return { text, shown: [] };
    const rest = text.replace(tables, (table, offset) =>
      text[offset - 1] !== "\n" && offset + table.length < text.length ? "\n" : "",
    );
    checkedToml(rest);
    return { text: rest.trim() ? rest : asFound(rest, receipt), shown: marked("-", removed) };
  },
};

type Table = { [key: string]: Table | undefined } | undefined;

/** The parser's own message quotes the file, which may hold a secret. */
function checkedToml(text: string): Table {
  try {
    return parseToml(text.replace(/^\ufeff/, "")) as Table;
  } catch (error) {
    throw inputError(`it is not valid TOML, or would not be afterwards (line ${(error as { line?: number }).line})`);
  }
}
