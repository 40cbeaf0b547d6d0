// Launchers, editors and people all put text between tags of their own invention.

export interface TaggedBlock {
  name: string;
  attributes: string;
  inside: string;
  /** The text without this block. */
  rest: string;
}

const OPENING_TAG = /^<([A-Za-z][\w:.-]{0,60})(\s[^<>]{0,2000})?>/;
const CLOSING_TAG = /<\/([A-Za-z][\w:.-]{0,60})>$/;

/** The block with which a trimmed text begins. */
export function leadingBlock(text: string): TaggedBlock | undefined {
  const [tag, name = "", attributes = ""] = OPENING_TAG.exec(text) ?? [];
  if (!tag) return undefined;
  if (attributes.endsWith("/")) return { name, attributes, inside: "", rest: text.slice(tag.length).trimStart() };
  const closing = `</${name}>`;
  const end = text.indexOf(closing);
  if (end < 0) return undefined;
  const rest = text.slice(end + closing.length).trimStart();
  return { name, attributes, inside: text.slice(tag.length, end).trim(), rest };
}

/** The block with which a trimmed text ends, if it begins a line. One within a sentence is part of the sentence. */
export function trailingBlock(text: string): TaggedBlock | undefined {
  const name = CLOSING_TAG.exec(text.slice(-70))?.[1];
  const start = name ? text.lastIndexOf(`\n<${name}`) : -1;
  const block = start < 0 ? undefined : leadingBlock(text.slice(start + 1));
  return block && !block.rest ? { ...block, rest: text.slice(0, start).trimEnd() } : undefined;
}

const MOST_BLOCKS = 50;

/** Takes blocks off one edge of a text for as long as they are wanted. */
export function peel(
  text: string,
  blockAt: (text: string) => TaggedBlock | undefined,
  isWanted: (block: TaggedBlock) => boolean = () => true,
): { blocks: TaggedBlock[]; rest: string } {
  const blocks: TaggedBlock[] = [];
  let rest = text;
  while (blocks.length < MOST_BLOCKS) {
    const block = blockAt(rest);
    if (!block || !isWanted(block)) break;
    blocks.push(block);
    rest = block.rest;
  }
  return { blocks, rest };
}
