// A Markdown plan, reduced to the headings and list items that could be its tasks.
import { stripVTControlCharacters } from "node:util";
import { type Block, firstLine, parseBlocks } from "./blocks";

export interface Part {
  kind: "heading" | "checkbox" | "numbered" | "bullet";
  title: string;
  /** Its text as written and all that belongs under it, without code blocks. */
  body(): string;
  /** The headings above it, outermost first. */
  under: Part[];
  depth: number;
  ticked: boolean;
  line: number;
  /** The number that a list shows for it. */
  position?: number;
}

const FRONT_MATTER = /^---\r?\n[\s\S]*?\n---\r?\n/;
const CHECKBOX = /^\[([ xX✓✔~-]?)\]\*?\s*/;

/**
 * A plan that was pasted from a page or a terminal brings characters that nobody sees. No writing piles up thirty
 * accents, and normalising such a pile is quadratic.
 */
const asTyped = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/\p{M}{30}/gu, "")
    .normalize("NFC")
    .replace(/\p{Z}/gu, " ")
    .replace(/[\u200b\ufeff]/g, "");

const isList = ({ type }: Block): boolean => type.endsWith("_list");

const written = (block: Block): string =>
  block.text || block.children.map((child) => (isList(block) ? "- " : "") + written(child)).join("\n");

export function outline(markdown: string): Part[] {
  const blocks = parseBlocks(asTyped(markdown).replace(FRONT_MATTER, (block) => block.replace(/[^\n]/g, "")));
  const parts: Part[] = [];
  let under: Part[] = [];
  const addItems = ({ children: items }: Block): void => {
    const start = items[0]?.number;
    for (const [index, item] of items.entries()) {
      const part = itemPart(item, start === undefined ? undefined : start + index, under);
      const sublists = item.children.filter(isList);
      // A plain bullet over checkboxes only groups them.
      if (part.kind === "bullet" && sublists.length) sublists.forEach(addItems);
      else parts.push(part);
    }
  };
  for (const [index, block] of blocks.entries()) {
    if (isList(block)) addItems(block);
    const depth = headingDepth(block);
    if (!depth) continue;
    const body = (): string => {
      let end = index + 1;
      while (end < blocks.length && (headingDepth(blocks[end] as Block) ?? Number.POSITIVE_INFINITY) > depth) end++;
      return blocks.slice(index, end).map(written).join("\n\n");
    };
    under = under.filter((heading) => heading.depth < depth);
    const heading: Part = { kind: "heading", ...titleOf(block), body, under, depth, line: block.line };
    parts.push(heading);
    under = [...under, heading];
  }
  return parts;
}

const BOLD_HEADING_DEPTH = 7;
const BOLD_LABEL = /^(\*\*|__)(task|step|phase) \d.*\1/is;

/** A paragraph that opens with a bold "Task 2" serves as a heading in many plans. */
function headingDepth({ type, number, text }: Block): number | undefined {
  if (type === "heading") return number;
  return type === "paragraph" && BOLD_LABEL.test(text) ? BOLD_HEADING_DEPTH : undefined;
}

function titleOf(block: Block | undefined): { title: string; ticked: boolean; hasBox: boolean } {
  const text = firstLine(block?.text ?? "");
  const box = CHECKBOX.exec(text);
  return { title: text.slice(box?.[0].length).trim(), ticked: /[xX✓✔]/.test(box?.[1] ?? ""), hasBox: box !== null };
}

function itemPart(item: Block, position: number | undefined, under: Part[]): Part {
  const { title, ticked, hasBox } = titleOf(item.children[0]);
  const kind = hasBox ? "checkbox" : position === undefined ? "bullet" : "numbered";
  return { kind, title, ticked, body: () => written(item), under, position, depth: 0, line: item.line };
}
