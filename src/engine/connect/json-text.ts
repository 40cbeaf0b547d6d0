// Edits JSON as text. The parser's own editor reformats the neighbours; here a removal exactly undoes an insertion.
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { inputError } from "../../core/errors";
import { parseSettings } from "../settings-file";

const endOf = (node: Node): number => node.offset + node.length;

export class JsonText {
  /** Throws unless the text is a JSON object. */
  constructor(public text: string) {
    parseSettings(this.#withoutMark);
  }

  get #withoutMark(): string {
    return this.text.replace(/^\ufeff/, " ");
  }

  find(path: string[]): Node | undefined {
    const root = parseTree(this.#withoutMark, [], { allowTrailingComma: true });
    return root && findNodeAtLocation(root, path);
  }

  source(node: Node): string {
    return this.text.slice(node.offset, endOf(node));
  }

  replace(node: Node, source: string): void {
    this.#splice(node.offset, endOf(node), source);
  }

  /** Adds a last item to the list at `path` or, with a key, a last property to the object there. */
  append(path: string[], key: string | undefined, value: unknown): void {
    const parent = this.find(path);
    const wanted = key === undefined ? "array" : "object";
    if (parent?.type !== wanted) throw inputError(`its ${path.join(".") || "content"} is not an ${wanted}`);

    const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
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
    const start = this.text.slice(0, node.offset).trimEnd().length;
    const commaAfter = (offset: number): number =>
      offset + (/^(?:\s|\/\/.*\n|\/\*[\s\S]*?\*\/)*,/.exec(this.text.slice(offset))?.[0].length ?? 0);
    const comma = commaAfter(endOf(previous ?? node)) - 1;

    if (previous && comma === start - 1) this.#splice(comma, endOf(node), "");
    else if (previous) {
      this.#splice(start, endOf(node), "");
      this.#splice(comma, comma + 1, "");
    } else {
      const closing =
        siblings.length === 1 && this.text.startsWith(this.#lineBreakAt(parent), endOf(node))
          ? this.#lineBreakAt(parent).length
          : 0;
      this.#splice(start, comma + 1 + closing, "");
    }
  }

  /** A line break, and the indentation of the line on which the node begins. */
  #lineBreakAt(node: Node): string {
    const line = this.text.slice(this.text.lastIndexOf("\n", node.offset) + 1, node.offset);
    return (this.text.includes("\r\n") ? "\r\n" : "\n") + /^[ \t]*/.exec(line)?.[0];
  }

  #splice(from: number, to: number, added: string): void {
    this.text = this.text.slice(0, from) + added + this.text.slice(to);
  }
}
