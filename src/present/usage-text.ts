// `leeway usage` as text: the total, then a table that fits 80 columns.
import { clip, exact, oneLine } from "../core/text";
import { type Grouping, groupingsOf, type Spend, UNKNOWN } from "../core/usage/usage-report";
import { capitalise, counted, listPrice } from "./format";
import { daysText, pastTitle, projectNamer } from "./history-names";
import { wrapped } from "./terminal";
import { marksExplained, totalOf, type UsageAnswer } from "./usage";

type Row = UsageAnswer["rows"][number];
type Columns = Record<string, (spend: Spend) => string>;

const WIDTH = 80;
const GAP = "  ";
const SHORTEST_ID = 8;
const SHORTEST_TITLE = 20;

const IN_FULL: Columns = {
  Input: ({ usage }) => counted(usage.input, usage, exact),
  "Cache writes": ({ usage }) => counted(usage.cacheWrite, usage, exact),
  Output: ({ usage }) => counted(usage.output, usage, exact),
  "Cache reads": ({ usage }) => counted(usage.cacheRead, usage, exact),
  "List price": listPrice,
};

/** Where names need the room. */
const IN_BRIEF: Columns = {
  Tokens: ({ budgetTokens, usage }) => counted(budgetTokens, usage),
  "Cache reads": ({ usage }) => counted(usage.cacheRead, usage),
  "List price": listPrice,
};

interface Name {
  name: string;
  /** Follows the name, and is cut short where the figures need the room. */
  title?: string;
}

interface Line extends Name {
  spend?: Spend;
}

export function usageText(answer: UsageAnswer, isNarrowed: boolean): string {
  const unknown = answer.unknown.map(({ text }) => wrapped(text));
  const nothing = isNarrowed
    ? `${daysText(answer)}: no such usage was found.`
    : 'No usage was found. Run "leeway doctor" to see where Leeway looked.';
  if (!answer.rows.length) return [nothing, ...unknown].join("\n\n");
  const total = totalOf(answer);
  const price = total.cost === null ? "with no known price" : `${listPrice(total)} at API list prices`;
  return [
    wrapped(`${daysText(answer)}: ${counted(total.budgetTokens, total.usage)} tokens, ${price}`),
    table(answer),
    ["Tokens are input, cache writes and output.", ...marksExplained(total)].map((note) => wrapped(note)).join("\n"),
    ...unknown,
  ].join("\n\n");
}

function table(answer: UsageAnswer): string {
  const groupings = groupingsOf(answer);
  const heading: Line = { name: capitalise(groupings.join(" and ")) };
  const lines = [...linesOf(answer.rows, groupings), { name: "Total", spend: totalOf(answer) }];
  const longest = [heading, ...lines].reduce((most, line) => Math.max(most, widthOf(textOf(line, Infinity))), 0);
  // No count is longer than the total's, which spares writing them all to learn that they do not fit.
  const fits = longest + (figuresOf(lines.slice(-1), IN_FULL)[0] as string).length <= WIDTH;
  const figures = figuresOf(lines, fits ? IN_FULL : IN_BRIEF);
  const room = Math.min(longest, WIDTH - (figures[0] as string).length);
  return [heading, ...lines]
    .map((line, index) => laidOut(textOf(line, room), room, figures[index] as string))
    .join("\n");
}

function textOf({ name, title }: Name, room: number): string {
  if (title === undefined) return name;
  const taken = name.length + GAP.length;
  const space = (room - taken < SHORTEST_TITLE ? WIDTH : room) - taken;
  return (
    name + GAP + (widthOf(title) <= space ? title : clip(title, fitted(title, Math.max(space, SHORTEST_TITLE)).length))
  );
}

/** The headings, then each line's figures, aligned right. */
function figuresOf(lines: Line[], columns: Columns): string[] {
  const writers = Object.values(columns);
  const cells = [
    Object.keys(columns),
    ...lines.map(({ spend }) => (spend ? writers.map((write) => write(spend)) : [])),
  ];
  const widths = writers.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return cells.map((row) =>
    row.reduce((text, cell, column) => text + cell.padStart(GAP.length + (widths[column] ?? 0)), ""),
  );
}

/** A name that is too long goes on in the next line, so that it can still be told from others. */
function laidOut(name: string, room: number, figures: string): string {
  const spare = room - widthOf(name);
  if (spare >= 0) return figures ? name + " ".repeat(spare) + figures : name;
  const start = fitted(name, WIDTH);
  return start === name && !figures ? name : `${start}\n${laidOut(name.slice(start.length), room, figures)}`;
}

/** With two groupings, the first one's name stands above its rows. */
function linesOf(rows: Row[], groupings: Grouping[]): Line[] {
  const [outer, inner] = groupings.map((grouping, place) => namer(grouping, rows, place)) as [Namer, Namer?];
  const lines: Line[] = [];
  for (const [index, row] of rows.entries()) {
    if (inner && rows[index - 1]?.keys[0] !== row.keys[0]) lines.push(outer(row));
    const { name, title } = (inner ?? outer)(row);
    lines.push({ name: inner ? GAP + name : name, title, spend: row });
  }
  return lines;
}

type Namer = (row: Row) => Name;

function namer(grouping: Grouping, rows: Row[], place: number): Namer {
  const keys = rows.map((row) => row.keys[place] as string);
  const shorten = grouping === "project" ? projectNamer(keys) : grouping === "session" ? idShortener(keys) : String;
  return (row) => {
    const key = row.keys[place] as string;
    const hasTitle = grouping === "session" && key !== UNKNOWN;
    return { name: oneLine(shorten(key)), title: hasTitle ? oneLine(row.title ?? pastTitle({})) : undefined };
  };
}

/** To the start that no other id has, which `leeway report` takes. */
function idShortener(ids: string[]): (id: string) => string {
  const sorted = [...new Set(ids)].sort();
  const shared = (id: string, other = ""): number => {
    let length = 0;
    while (length < id.length && id[length] === other[length]) length++;
    return length;
  };
  const lengths = new Map(
    sorted.map((id, index) => [id, 1 + Math.max(shared(id, sorted[index - 1]), shared(id, sorted[index + 1]))]),
  );
  return (id) => id.slice(0, Math.max(SHORTEST_ID, lengths.get(id) ?? 0));
}

/** East Asian scripts take two columns. So do emoji, whose length is two already. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

const widthOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

/** As much of its start as fits. */
function fitted(text: string, room: number): string {
  let start = text.slice(0, room);
  while (widthOf(start) > room) start = start.slice(0, -1);
  return start.replace(/[\ud800-\udbff]$/, "");
}
