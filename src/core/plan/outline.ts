// A Markdown plan, reduced to the headings and list items that could be its tasks.
import type { List, ListItem, Nodes, RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";

import { parseBlocks } from "./blocks";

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

/** A plan that was pasted from a page or a terminal brings characters that nobody sees. */
const asTyped = (text: string): string =>
  text
    .normalize("NFC")
    .replace(/\p{Zs}/gu, " ")
    .replace(/\p{Cc}\[[\d;]*m|[\u200b\ufeff]/gu, "");

export function outline(markdown: string): Part[] {
  const source = asTyped(markdown).replace(FRONT_MATTER, (block) => block.replace(/[^\n]/g, ""));
  const blocks = parseBlocks(source);
  const written = (node: Nodes): string => {
    if (node.type === "code" || node.type === "html") return "";
    const isContainer = node.type === "list" || node.type === "listItem" || node.type === "blockquote";
    if (isContainer)
      return node.children.map((child) => (node.type === "list" ? "- " : "") + written(child)).join("\n");
    return source.slice(node.position?.start.offset, node.position?.end.offset);
  };

  const parts: Part[] = [];
  let under: Part[] = [];
  const addItems = (list: List): void => {
    for (const [index, item] of list.children.entries()) {
      const part = itemPart(item, list.ordered ? (list.start ?? 1) + index : undefined, under, () => written(item));
      const sublists = item.children.filter((child) => child.type === "list");
      // A plain bullet over checkboxes only groups them.
      if (part.kind === "bullet" && sublists.length) sublists.forEach(addItems);
      else parts.push(part);
    }
  };
  for (const [index, block] of blocks.entries()) {
    if (block.type === "list") addItems(block);
    const depth = headingDepth(block);
    if (!depth) continue;
    const body = (): string => {
      let end = index + 1;
      while (end < blocks.length && (headingDepth(blocks[end] as RootContent) ?? 99) > depth) end++;
      return blocks.slice(index, end).map(written).join("\n\n");
    };
    under = under.filter((heading) => heading.depth < depth);
    const heading: Part = {
      kind: "heading",
      ...titleOf(block),
      body,
      under,
      depth,
      line: block.position?.start.line ?? 0,
    };
    parts.push(heading);
    under = [...under, heading];
  }
  return parts;
}

const BOLD_HEADING_DEPTH = 7;

/** A paragraph that opens with a bold "Task 2" serves as a heading in many plans. */
function headingDepth(block: RootContent): number | undefined {
  if (block.type === "heading") return block.depth;
  const first = block.type === "paragraph" ? block.children[0] : undefined;
  return first?.type === "strong" && /^(task|step|phase) \d/i.test(plainText(first)) ? BOLD_HEADING_DEPTH : undefined;
}

function titleOf(node: Nodes | undefined): { title: string; ticked: boolean; hasBox: boolean } {
  const text = plainText(node).trim().split("\n", 1)[0] as string;
  const box = CHECKBOX.exec(text);
  return { title: text.slice(box?.[0].length).trim(), ticked: /[xX✓✔]/.test(box?.[1] ?? ""), hasBox: box !== null };
}

function itemPart(item: ListItem, position: number | undefined, under: Part[], body: () => string): Part {
  const { title, ticked, hasBox } = titleOf(item.children[0]?.type === "code" ? undefined : item.children[0]);
  const kind = hasBox ? "checkbox" : position === undefined ? "bullet" : "numbered";
  return { kind, title, ticked, body, under, position, depth: 0, line: item.position?.start.line ?? 0 };
}
