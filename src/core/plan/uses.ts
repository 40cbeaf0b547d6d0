// Tasks in different files still have an order where one uses a name that another brings in.
import { unique } from "../collections";
import { type Part, partsUnder } from "./outline";

const MAKES = /\b(?:add|creat|defin|introduc|implement|extract|new\b)/i;
/** A name in code font, or the stem of such a file. */
const QUOTED_NAME = /`(?:[^`\s]{0,200}\/)?(\w[\w-]{4,80})(?:\.\w{1,5}|\([^`]{0,200}\))?`/g;
/** "config" could be anything, and `taxRate` or `tax_rate` is one thing. */
const DISTINCTIVE = /[a-z][A-Z_-]|[A-Z]_/;

/** Each task's lines as written, with their code blocks. */
function linesOf(markdown: string, root: Part, tasks: Part[]): string[][] {
  const lines = markdown.split(/\r\n?|\n/);
  const parts = partsUnder(root);
  const nextLine = new Map(parts.map((part, index) => [part, parts[index + 1]?.line ?? lines.length + 1]));
  return tasks.map((task) => lines.slice(task.line - 1, (nextLine.get(partsUnder(task).at(-1) ?? task) ?? 0) - 1));
}

/** For each task, the indexes of the earlier ones whose new names it mentions. */
export function makersOf(markdown: string, root: Part, tasks: Part[]): number[][] {
  const makers = new Map<string, number>();
  return linesOf(markdown, root, tasks).map((lines, index) => {
    const used = lines.flatMap((line) => line.match(/[\w-]+/g) ?? []).flatMap((word) => makers.get(word) ?? []);
    for (const line of lines.filter((each) => MAKES.test(each)))
      for (const [, name = ""] of line.matchAll(QUOTED_NAME))
        if (DISTINCTIVE.test(name) && !makers.has(name)) makers.set(name, index);
    return unique(used);
  });
}
