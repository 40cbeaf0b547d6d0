import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

const SLICE_LENGTH = 4000;

/** The parser's time grows with the square of the number of lists, so a long plan is parsed a few headings at a time. */
export function parseBlocks(source: string): RootContent[] {
  const blocks: RootContent[] = [];
  let [start, lines, length] = [0, 0, SLICE_LENGTH];
  while (start < source.length) {
    const end = source.indexOf("\n#", start + length) + 1 || source.length;
    const slice = source.slice(start, end);
    // The next line is parsed too: unless it comes out as a heading, the cut fell inside a code block or the like.
    const { children } = fromMarkdown(source.slice(start, source.indexOf("\n", end) + 1 || source.length));
    const next = end < source.length ? children.pop() : undefined;
    if (next && (next.type !== "heading" || next.position?.start.offset !== slice.length)) length = 2 * slice.length;
    else {
      for (const block of children) blocks.push(shifted(block, start, lines));
      [start, lines, length] = [end, lines + slice.split("\n").length - 1, SLICE_LENGTH];
    }
  }
  return blocks;
}

function shifted<Node extends Nodes>(node: Node, offset: number, lines: number): Node {
  for (const point of node.position ? [node.position.start, node.position.end] : []) {
    point.offset = (point.offset ?? 0) + offset;
    point.line += lines;
  }
  if ("children" in node) for (const child of node.children) shifted(child, offset, lines);
  return node;
}
