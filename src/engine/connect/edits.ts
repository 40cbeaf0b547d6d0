// What connecting and disconnecting do to the text of one file. Undefined stands for a file that is not there.
import { getNodeValue } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import type { Addition, JsonAddition } from "../../agents/link";
import { inputError } from "../../core/errors";
import { JsonText } from "./json-text";

/** What undoing needs and the file itself does not show. It holds none of the user's values but a wrapped command. */
export interface Receipt {
  /** The paths that did not exist, outermost first. */
  created: string[][];
  /** What the file held, if that was nothing or only space. Null if there was no file. */
  blank?: string | null;
  /** A wrapped command as it was spelled, where that is not the usual way. */
  spelling?: string;
}

export interface Edit {
  text: string | undefined;
  /** In the form of a diff, with only Leeway's own lines. */
  shown: string[];
}

const marked = (sign: string, text: string): string[] =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line) => `${sign} ${line}`);
const describe = (sign: string, at: string[], value: unknown): string[] => [
  `  at ${at.join(".")}`,
  ...marked(sign, JSON.stringify(value, null, 2)),
];

/** Leeway's own entries are those that name its launcher, which shell quoting may have cut at an apostrophe. */
const names = (launcher: string, source: string): boolean => {
  const plain = (text: string): string => text.replace(/['"\\/]/g, "");
  return plain(source).includes(plain(launcher));
};

export function add(before: string | undefined, additions: Addition[], launcher: string, receipt: Receipt): Edit {
  const [first] = additions as [Addition];
  if (!before?.trim()) receipt.blank = before ?? null;
  if (first.kind === "file") {
    if (before !== undefined && before !== first.content) throw inputError("a file of that name is already there");
    return { text: first.content, shown: before === undefined ? marked("+", first.content) : [] };
  }
  if (first.kind === "toml-table") {
    if (first.name.split(".").reduce((table, key) => table?.[key], checkedToml(before ?? "")))
      return { text: before, shown: [] };
    const table = ["", `[${first.name}]`, ...first.lines, ""].join(before?.includes("\r\n") ? "\r\n" : "\n");
    checkedToml((before ?? "") + table);
    return { text: (before ?? "") + table, shown: marked("+", table) };
  }
  const json = new JsonText(before?.trim() ? before : "{}\n");
  const shown = (additions as JsonAddition[]).flatMap((addition) => addToJson(json, addition, launcher, receipt));
  return { text: json.text, shown };
}

function addToJson(json: JsonText, addition: JsonAddition, launcher: string, receipt: Receipt): string[] {
  const { at } = addition;
  const node = json.find(at);
  if (node && names(launcher, json.source(node))) return [];
  if (addition.kind === "wrapper") {
    if (node?.type !== "string") return [];
    if (json.source(node) !== JSON.stringify(node.value)) receipt.spelling = json.source(node);
    json.replace(node, JSON.stringify(addition.wrap(node.value)));
    return [...describe("-", at, node.value), ...describe("+", at, addition.wrap(node.value)).slice(1)];
  }
  if (node && addition.kind === "property") return [];

  for (let depth = 1; depth <= at.length; depth++) {
    if (json.find(at.slice(0, depth))) continue;
    json.append(
      at.slice(0, depth - 1),
      at[depth - 1],
      depth < at.length ? {} : addition.kind === "item" ? [] : addition.value,
    );
    receipt.created.push(at.slice(0, depth));
  }
  if (addition.kind === "item") json.append(at, undefined, addition.value);
  return describe("+", at, addition.value);
}

export function remove(before: string | undefined, additions: Addition[], launcher: string, receipt: Receipt): Edit {
  const [first] = additions as [Addition];
  if (!before?.trim()) return { text: before, shown: [] };
  const unlessBlank = (text: string, isBlank: boolean): string | undefined =>
    isBlank && receipt.blank !== undefined ? (receipt.blank ?? undefined) : text;

  if (first.kind === "file")
    return names(launcher.replace(/[^\\/]+$/, ""), before)
      ? { text: undefined, shown: marked("-", before) }
      : { text: before, shown: [] };
  if (first.kind === "toml-table") {
    checkedToml(before);
    const tables = new RegExp(
      String.raw`(?:^|\r?\n)\[${first.name}[\].].*(?:\r?\n[\w-]+ = .*)*(?:\r?\n(?!\[${first.name}))?`,
      "g",
    );
    const removed = before.match(tables)?.join("") ?? "";
    if (!names(launcher, removed)) return { text: before, shown: [] };
    const text = before.replace(tables, (table, offset) =>
      before[offset - 1] !== "\n" && offset + table.length < before.length ? "\n" : "",
    );
    checkedToml(text);
    return { text: unlessBlank(text, !text.trim()), shown: marked("-", removed) };
  }

  const json = new JsonText(before);
  const shown = (additions as JsonAddition[]).flatMap((addition) => removeFromJson(json, addition, launcher, receipt));
  for (const path of shown.length ? receipt.created.toReversed() : []) {
    const node = json.find(path);
    // A file that Leeway began and the user has added to still needs its header.
    const isNeeded =
      receipt.blank !== undefined && json.find([])?.children?.some(({ children }) => children?.[1]?.children?.length);
    if (node && (node.children ? !node.children.length : !isNeeded)) json.remove(node);
  }
  return { text: unlessBlank(json.text, json.text === "{}\n"), shown };
}

function removeFromJson(json: JsonText, addition: JsonAddition, launcher: string, receipt: Receipt): string[] {
  const { at } = addition;
  const node = json.find(at);
  if (!node) return [];
  if (addition.kind === "wrapper") {
    const own = node.type === "string" ? addition.unwrap(node.value) : undefined;
    if (own === undefined) return [];
    json.replace(
      node,
      receipt.spelling && JSON.parse(receipt.spelling) === own ? receipt.spelling : JSON.stringify(own),
    );
    return [...describe("-", at, node.value), ...describe("+", at, own).slice(1)];
  }
  const candidates = addition.kind === "item" ? (node.children ?? []) : [node];
  const ours = candidates.find((candidate) => names(launcher, json.source(candidate)));
  if (!ours) return [];
  // A hook of the user's may since have been put into the same group.
  const neighbours =
    ours.children
      ?.map(({ children }) => children?.[1])
      .find((value) => addition.kind === "item" && value?.type === "array")?.children ?? [];
  const target = (neighbours.length > 1 && neighbours.find((each) => names(launcher, json.source(each)))) || ours;
  const shown = describe("-", at, getNodeValue(target));
  json.remove(target);
  return shown;
}

type Table = { [key: string]: Table | undefined } | undefined;

/** The parser's own message quotes the file, which may hold a secret. */
function checkedToml(text: string): Table {
  try {
    return parseToml(text.replace(/^\ufeff/, "")) as Table;
  } catch (error) {
    throw inputError(`it is not valid TOML, or would not be afterwards (line ${(error as { line?: number }).line})`);
  }
}
