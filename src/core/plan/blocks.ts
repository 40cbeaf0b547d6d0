// Markdown as a tree of blocks. Only titles are read for their inline markup.
import MarkdownIt, { type StateBlock, type Token } from "markdown-it";
import { counterOf, DEEPEST_LIST } from "./limits";

export interface Block {
  /** The parser's name for it, such as `heading`, `paragraph`, `ordered_list`, `list_item` or `fence`. */
  type: string;
  /** As written, for a heading, a paragraph or a quoted line. */
  text: string;
  line: number;
  /** A heading's depth, or the number that a list item is written with. */
  number?: number;
  children: Block[];
}

const LONGEST_TITLE = 2000;

// A list and its item are a level each. The parser drops what is deeper than it allows, so it allows more than we do.
const blockParser = new MarkdownIt("commonmark", { maxNesting: 2 * DEEPEST_LIST + 2 }).disable(["inline", "reference"]);
blockParser.block.ruler.at("blockquote", quotedLine, { alt: ["paragraph", "list"] });
const inlineParser = new MarkdownIt("commonmark");

/** No task is in a quote, so each of its lines is just text. The parser's own rule is quadratic in their number. */
function quotedLine(state: StateBlock, line: number, _: number, isProbe: boolean): boolean {
  const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
  if (state.src[start] !== ">") return false;
  if (isProbe) return true;
  state.push("quote", "", 0).content = state.src.slice(start, state.eMarks[line]).replace(/^[> ]+/, "");
  state.line = line + 1;
  return true;
}

export function parseBlocks(source: string): Block[] {
  const root: Block = { type: "document", text: "", line: 0, children: [] };
  const open = [root];
  const countLevels = counterOf("listLevels");
  for (const token of blockParser.parse(source, {})) {
    const parent = open.at(-1) as Block;
    if (token.tag === "li") countLevels(token.nesting);
    if (token.nesting < 0) open.pop();
    else if (token.type === "inline") parent.text = token.content;
    else {
      const block = blockOf(token);
      parent.children.push(block);
      if (token.nesting > 0) open.push(block);
    }
  }
  return root.children;
}

function blockOf({ type, tag, content, info, map }: Token): Block {
  const number = type === "heading_open" ? tag.slice(1) : type === "list_item_open" ? info : "";
  return {
    type: type.replace("_open", ""),
    text: type === "quote" ? content : "",
    line: (map?.[0] ?? 0) + 1,
    number: number ? Number(number) : undefined,
    children: [],
  };
}

const plainText = ({ type, content, children }: Token): string =>
  type.endsWith("break") ? "\n" : (children?.map(plainText).join("") ?? content);

/** The first line of a text, without its markup. */
export function firstLine(text: string): string {
  const plain = inlineParser.parseInline(text.slice(0, LONGEST_TITLE), {}).map(plainText).join("");
  return plain.trim().split("\n", 1)[0] as string;
}
