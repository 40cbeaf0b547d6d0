// Edits JSON as text. The parser's own editor reformats the neighbours; here a removal exactly undoes an insertion.
import { type Node, parseTree } from "jsonc-parser";
import { inputError } from "../../core/errors";
import { parseSettings } from "../machine/settings-file";
import { type Folded, foldAllBut } from "./json-fold";

const endOf = (node: Node): number => node.offset + node.length;

const withoutMark = (text: string): string => text.replace(/^\ufeff/, " ");

function refuseUnlessObject(text: string): void {
  try {
    JSON.parse(text);
    if (text.trimStart().startsWith("{")) return;
  } catch {
    // The slower parser allows comments, and names the line of a mistake.
  }
  parseSettings(text);
}

/** Of two properties with one name, agents read the last. */
function propertyOf(node: Node | undefined, key: string): Node | undefined {
  if (node?.type !== "object") return undefined;
  return node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

export class JsonText {
  readonly #unfold: Folded["unfold"];
  #text: string;
  #tree?: Node;

  /** Throws unless the text is a JSON object. Only the top-level `keys` can be looked into and edited. */
  constructor(text: string, keys: string[]) {
    refuseUnlessObject(withoutMark(text));
    const folded = foldAllBut(keys, text);
    this.#text = folded.text;
    this.#unfold = folded.unfold;
  }

  get text(): string {
    return this.#unfold(this.#text);
  }

  find(path: string[]): Node | undefined {
    this.#tree ??= parseTree(withoutMark(this.#text), [], { allowTrailingComma: true });
    return path.reduce(propertyOf, this.#tree);
  }

  source(node: Node): string {
    return this.#text.slice(node.offset, endOf(node));
  }

  replace(node: Node, source: string): void {
    this.#splice(node.offset, endOf(node), source);
  }

  /** Adds a last item to the list at `path` or, with a key, a last property to the object there. */
  append(path: string[], key: string | undefined, value: unknown): void {
    const parent = this.find(path);
    const wanted = key === undefined ? "array" : "object";
    if (parent?.type !== wanted) throw inputError(`its ${path.join(".") || "content"} is not an ${wanted}`);

    const unit = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? "  ";
    const lineBreak = this.#lineBreakAt(parent);
    const source = `${key === undefined ? "" : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, unit)}`;
    const indented = `\n${source}`.replaceAll("\n", lineBreak + unit);
    const last = parent.children?.at(-1);
    const at = last ? endOf(last) : parent.offset + 1;
    this.#splice(at, at, last ? `,${indented}` : indented + lineBreak);
  }

  remove(value: Node): void {
    const node = value.parent?.type === "property" ? value.parent : value;
    const parent = node.parent as Node;
    const siblings = parent.children as Node[];
    const previous = siblings[siblings.indexOf(node) - 1];
    const start = this.#text.slice(0, node.offset).trimEnd().length;
    const commaAfter = (offset: number): number =>
      offset + (/^(?:\s|\/\/.*\n|\/\*[\s\S]*?\*\/)*,/.exec(this.#text.slice(offset))?.[0].length ?? 0);
    const comma = commaAfter(endOf(previous ?? node)) - 1;

    if (previous && comma === start - 1) this.#splice(comma, endOf(node), "");
    else if (previous) {
      this.#splice(start, endOf(node), "");
      this.#splice(comma, comma + 1, "");
    } else {
      const closing =
        siblings.length === 1 && this.#text.startsWith(this.#lineBreakAt(parent), endOf(node))
          ? this.#lineBreakAt(parent).length
          : 0;
      this.#splice(start, comma + 1 + closing, "");
    }
  }

  /** A line break, and the indentation of the line on which the node begins. */
  #lineBreakAt(node: Node): string {
    const line = this.#text.slice(this.#text.lastIndexOf("\n", node.offset) + 1, node.offset);
    return (this.#text.includes("\r\n") ? "\r\n" : "\n") + /^[ \t]*/.exec(line)?.[0];
  }

  #splice(from: number, to: number, added: string): void {
    this.#text = this.#text.slice(0, from) + added + this.#text.slice(to);
    this.#tree = undefined;
  }
}
