// A Markdown plan as a tree of the headings, list items and table rows that could be its tasks.
import { TERMINAL_CODES } from "../text";
import { type Block, firstLine, parseBlocks } from "./blocks";
import { FRONT_MATTER, type Todo, todosIn } from "./front-matter";
import { isUsual, type Label, labelOf, opensList, realLabels } from "./labels";
import { counterOf, DEEPEST_LIST } from "./limits";
import { asItem, listsWork, splitTable } from "./tables";

export interface Part {
  /** A `line` is prose that opens with a label, and serves as a heading. */
  kind: "heading" | "line" | "checkbox" | "numbered" | "bullet" | "row";
  title: string;
  label?: Label;
  /** Absent where it has no box. */
  ticked?: boolean;
  line: number;
  /** A heading's depth, or the number that a list shows for an item. */
  number?: number;
  /** The line of prose that introduces its list, such as "Done when:". */
  lead?: string;
  /** Of a row: the columns say that the table lists work. */
  isWork?: boolean;
  /** The front matter lists it as a task. */
  isDeclared?: boolean;
  parent?: Part;
  /** Its lines as written and the parts under it, in order, without code blocks. */
  content: (string | Part)[];
}

export const isPart = (content: string | Part): content is Part => typeof content !== "string";
export const childrenOf = ({ content }: Part): Part[] => content.filter(isPart);
export const proseOf = ({ content }: Part): string[] => content.filter((each) => typeof each === "string");
export const partsUnder = (part: Part): Part[] => childrenOf(part).flatMap((child) => [child, ...partsUnder(child)]);
export const textOf = ({ content }: Part): string =>
  content.map((each) => (isPart(each) ? textOf(each) : each)).join("\n");
/** The nearest first. */
export const above = ({ parent }: Part): Part[] => (parent ? [parent, ...above(parent)] : []);

/** The parts that pass the test, without any that are inside another of them. */
export const outermost = (within: Part, passes: (part: Part) => boolean): Part[] =>
  childrenOf(within).flatMap((child) => (passes(child) ? [child] : outermost(child, passes)));

/** "# Phase 2 plan" names the document, and is not one of its tasks. */
export function isOwnTitle([first, second]: Part[]): boolean {
  if (!first?.parent || second || first.number !== 1 || first.kind !== "heading") return false;
  return childrenOf(first.parent).filter(({ kind }) => kind === "heading").length === 1;
}

const BOX = /^\[([xX]|[^\p{L}\d\]]{0,2})\]\*?\s*/u;
const BOLD = /^(\*\*|__)/;
const LEAD = /^(?:.{0,80}:[*_]{0,2}|\*\*.{1,80}\*\*)$/;

/**
 * A plan that was pasted from a page or a terminal brings characters that nobody sees. No writing piles up thirty
 * accents, and normalising such a pile is quadratic.
 */
const asTyped = (text: string): string =>
  text
    .replace(TERMINAL_CODES, "")
    .replace(/\p{M}{30}/gu, "")
    .normalize("NFC")
    .replace(/\p{Z}/gu, " ")
    .replace(/[\u200b\ufeff]/g, "");

/** Returns the document, which is a heading of depth 0. */
export function outline(markdown: string): Part {
  const builder = new OutlineBuilder();
  const typed = asTyped(markdown);
  for (const part of partsOfTodos(todosIn(typed))) adopt(builder.root, part);
  const blocks = parseBlocks(typed.replace(FRONT_MATTER, (block) => block.replace(/[^\n]/g, "")));
  for (const block of blocks) builder.add(block);
  const parts = partsUnder(builder.root);
  const real = realLabels(parts.flatMap(({ label }) => label ?? []));
  for (const part of parts) if (part.label && !real.has(part.label)) part.label = undefined;
  return builder.root;
}

/** Each says what it depends on as a plan's text would, so that one reader finds the order. */
function partsOfTodos(todos: Todo[]): Part[] {
  const labels = todos.map(({ content }) => labelOf(content));
  const areLabelled = labels.every((label) => label && isUsual(label));
  const kept = todos.filter(({ status }) => status !== "cancelled");
  const names = new Map(
    kept.map(({ id, content }, at) => [id, areLabelled ? labelOf(content)?.text : `task ${at + 1}`]),
  );
  return todos.map(({ line, content: title, status, dependencies }, at) => {
    const needed = (dependencies.match(/\w[\w.-]*/g) ?? []).flatMap((id) => names.get(id) ?? []);
    return {
      kind: "checkbox",
      title,
      label: areLabelled ? labels[at] : undefined,
      line,
      content: [title, `Status: ${status}`, `Depends on: ${needed.join(", ")}`],
      ticked: /^(?:completed|done)$/.test(status),
      isDeclared: true,
    };
  });
}

function partOf(kind: Part["kind"], text: string, line: number): Part {
  const opening = firstLine(text);
  const box = BOX.exec(opening);
  const title = opening.slice(box?.[0].length).trim();
  const ticked = box ? /[xX✓✔✅]/.test(box[1] ?? "") : undefined;
  const label = labelOf(title);
  const isRemark = kind !== "heading" && label && opensList(label, title);
  return { kind, title, label: isRemark ? undefined : label, ticked, line, content: text.split("\n") };
}

function adopt(parent: Part, child: Part): void {
  child.parent = parent;
  parent.content.push(child);
}

function leadIn({ content }: Part): string | undefined {
  const last = content.at(-1);
  return content.length > 1 && typeof last === "string" && LEAD.test(last) ? firstLine(last) : undefined;
}

function itemOf({ children, line }: Block, number: number | undefined, lead: string | undefined): Part {
  const [first] = children;
  const item = partOf(number === undefined ? "bullet" : "numbered", first?.text ?? "", line);
  Object.assign(item, { number, lead }, item.ticked !== undefined && { kind: "checkbox" });
  for (const block of first?.text ? children.slice(1) : children) {
    for (const child of itemsOf(block, leadIn(item))) adopt(item, child);
    for (const written of block.text ? block.text.split("\n") : []) item.content.push(written);
  }
  return item;
}

function itemsOf({ type, children }: Block, lead: string | undefined): Part[] {
  const start = children[0]?.number;
  const items = type.endsWith("_list") ? children : [];
  return items.map((item, index) => itemOf(item, start === undefined ? undefined : start + index, lead));
}

const isSubStep = ({ kind, label }: Part, of: Part): boolean =>
  kind === "checkbox" && of.kind === kind && Boolean(of.label && label?.id.startsWith(`${of.label.id}.`));

class OutlineBuilder {
  readonly root: Part = { kind: "heading", title: "", number: 0, line: 0, content: [""] };
  /** What the next block belongs to. */
  #open = this.root;
  readonly #count = counterOf("parts");

  add(block: Block): void {
    if (block.type === "heading") this.#addHeading(block);
    else if (block.type === "paragraph") this.#addParagraph(block);
    else if (block.text) this.#open.content.push(block.text);
    else this.#addItems(itemsOf(block, leadIn(this.#open)));
  }

  #addHeading({ text, line, number = 1 }: Block): void {
    while (this.#open.kind !== "heading" || (this.#open.number ?? 0) >= number) this.#open = this.#open.parent as Part;
    this.#enter({ ...partOf("heading", text, line), number });
  }

  #addParagraph({ text, line }: Block): void {
    const { prose, rows } = splitTable(text.split("\n"));
    for (const [offset, written] of prose.entries()) {
      const label = labelOf(written.slice(0, 80).replace(/\*\*|__/g, ""));
      const isAnnounced = label && isUsual(label) && written.startsWith(`${label.text}:`);
      if (label && (isAnnounced || BOLD.test(written))) this.#enter(partOf("line", written, line + offset));
      else this.#open.content.push(written);
    }
    this.#count(rows.length);
    const lead = leadIn(this.#open);
    for (const row of rows) {
      const { opening, fields } = asItem(row);
      const part = partOf("row", opening, line + row.offset);
      adopt(this.#open, { ...part, lead, isWork: listsWork(row), content: [opening, ...fields] });
    }
  }

  #addItems(items: Part[]): void {
    for (const item of items) {
      // Many plans write a task as a bold box with its details after the list, and not indented under it.
      const isBoldBox = item.kind === "checkbox" && /^\[.\] \*\*/.test(item.content[0] as string);
      if (isBoldBox && item.label?.word && item === items.at(-1) && item.content.length === 1) this.#enter(item);
      else {
        this.#closeSibling(item);
        const earlier = this.#open.content.at(-1) as string | Part;
        adopt(isPart(earlier) && isSubStep(item, earlier) ? earlier : this.#open, item);
      }
    }
  }

  #enter(part: Part): void {
    this.#count(1);
    this.#closeSibling(part);
    adopt(this.#open, part);
    if (above(part).length < DEEPEST_LIST) this.#open = part;
  }

  /** What is not a heading has no depth, so it ends at the next of its series. */
  #closeSibling({ kind, label }: Part): void {
    for (let open = this.#open; label && open.kind !== "heading"; open = open.parent as Part)
      if (open.kind === kind && open.label?.word === label.word) this.#open = open.parent as Part;
  }
}
