// Edits TOML as text, since writing parsed values back would lose the comments. A removal exactly undoes an insertion.
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

interface Entry {
  node: AST.TOMLTable | AST.TOMLKeyValue;
  path: (string | number)[];
}

const treeOf = (text: string): AST.TOMLProgram => parseTOML(text.replace(/^\ufeff/, " "), { tomlVersion: "1.1" });

const isWithin = (path: Entry["path"], table: string[]): boolean => table.every((key, depth) => path[depth] === key);

/** Every table header and key with its full path, each before those that it holds. */
function entriesOf(nodes: Entry["node"][], parent: Entry["path"] = []): Entry[] {
  return nodes.flatMap((node) => {
    if (node.type === "TOMLTable") return [{ node, path: node.resolvedKey }, ...entriesOf(node.body, node.resolvedKey)];
    const path = [...parent, ...getStaticTOMLValue(node.key)];
    return [{ node, path }, ...(node.value.type === "TOMLInlineTable" ? entriesOf(node.value.body, path) : [])];
  });
}

export function addTable(text: string, table: string[], lines: string[]): { text: string; added: string } {
  const inline = inlineTableAt(text, table.slice(0, -1));
  if (!inline) {
    const added = ["", `[${table.join(".")}]`, ...lines, ""].join(text.includes("\r\n") ? "\r\n" : "\n");
    return { text: text + added, added };
  }
  // No header may add to an inline table.
  const added = `${table.at(-1)} = { ${lines.join(", ")} }`;
  const last = inline.body.at(-1);
  const at = last ? last.range[1] : inline.range[0] + 1;
  return { text: `${text.slice(0, at)}${last ? "," : ""} ${added}${text.slice(at)}`, added };
}

function inlineTableAt(text: string, table: string[]): AST.TOMLInlineTable | undefined {
  const entries = entriesOf(treeOf(text).body[0].body);
  const node = entries.find(({ path }) => path.length === table.length && isWithin(path, table))?.node;
  return node?.type === "TOMLKeyValue" && node.value.type === "TOMLInlineTable" ? node.value : undefined;
}

/** Takes out every header and key that belongs to the table, wherever it stands and however it is spelled. */
export function removeTable(text: string, table: string[]): { text: string; removed: string[] } {
  const tree = treeOf(text);
  const node = entriesOf(tree.body[0].body).find(({ path }) => isWithin(path, table))?.node;
  if (!node) return { text, removed: [] };
  const isInline = node.parent.type === "TOMLInlineTable";
  const rest = removeTable(isInline ? withoutMember(text, node, tree.tokens) : withoutLines(text, node), table);
  return { text: rest.text, removed: [text.slice(...node.range), ...rest.removed] };
}

function withoutLines(text: string, { type, range }: Entry["node"]): string {
  const before = text.slice(0, range[0]).replace(/[ \t]+$/, "");
  const after = text.slice(range[1]).replace(/^[^\n]*\n?/, "");
  // The line break that was put before a header goes with it, unless a line that follows needs it.
  const hasSpareBreak = type === "TOMLTable" && (!after || /(^\ufeff?|\n)\r?\n$/.test(before));
  return (hasSpareBreak ? before.replace(/\r?\n$/, "") : before) + after;
}

function withoutMember(text: string, { range: [start, end] }: Entry["node"], tokens: AST.Token[]): string {
  const previous = tokens.findLast(({ range }) => range[1] <= start);
  const next = tokens.find(({ range }) => range[0] >= end);
  const [before, after] = [text.slice(0, start).replace(/[ \t]+$/, ""), text.slice(end)];
  const withoutComma = (part: string, at: number): string => part.slice(0, at) + part.slice(at + 1);
  if (previous?.value === ",") return withoutComma(before, previous.range[0]) + after;
  return before + (next?.value === "," ? withoutComma(after, next.range[0] - end) : after);
}
