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

/** A line of the table. Its name may use the room that the figures leave. */
interface Line {
  name(room: number): string;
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
  const heading = capitalise(groupings.join(" and "));
  const lines = [...linesOf(answer.rows, groupings), { name: () => "Total", spend: totalOf(answer) }];
  const longest = lines.reduce((most, { name }) => Math.max(most, widthOf(name(Infinity))), heading.length);
  // No count is longer than the total's, which spares writing them all to learn that they do not fit.
  const fits = longest + (figuresOf(lines.slice(-1), IN_FULL)[0] as string).length <= WIDTH;
  const figures = figuresOf(lines, fits ? IN_FULL : IN_BRIEF);
  const room = Math.min(longest, WIDTH - (figures[0] as string).length);
  const names = [heading, ...lines.map(({ name }) => name(room))];
  return names.map((name, index) => laidOut(name, room, figures[index] as string)).join("\n");
}

/** The headings, then each line's figures, aligned right. */
function figuresOf(lines: Line[], columns: Columns): string[] {
  const writers = Object.values(columns);
  const rows = [Object.keys(columns), ...lines.map(({ spend }) => (spend ? writers.map((write) => write(spend)) : []))];
  const widths = writers.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return rows.map((row) => row.map((cell, column) => GAP + cell.padStart(widths[column] ?? 0)).join(""));
}

/** A name that is too long goes on in the next line, so that it can still be told from others. */
function laidOut(name: string, room: number, figures: string): string {
  if (widthOf(name) <= room) return `${name}${" ".repeat(room - widthOf(name))}${figures}`.trimEnd();
  const start = fitted(name, WIDTH);
  return start === name && !figures ? name : `${start}\n${laidOut(name.slice(start.length), room, figures)}`;
}

/** With two groupings, the first one's name stands above its rows. */
function linesOf(rows: Row[], groupings: Grouping[]): Line[] {
  const [outer, inner] = groupings.map((grouping, place) => namer(grouping, rows, place)) as [Namer, Namer?];
  return rows.flatMap((row, index) => {
    const own = (room: number): string => outer(row, room);
    if (!inner) return { name: own, spend: row };
    const part = { name: (room: number) => GAP + inner(row, room - GAP.length), spend: row };
    return rows[index - 1]?.keys[0] === row.keys[0] ? part : [{ name: own }, part];
  });
}

type Namer = (row: Row, room: number) => string;

function namer(grouping: Grouping, rows: Row[], place: number): Namer {
  const keyOf = ({ keys }: Row): string => keys[place] as string;
  if (grouping !== "session") {
    const nameOf = grouping === "project" ? projectNamer(rows.map(keyOf)) : String;
    return (row) => oneLine(nameOf(keyOf(row)));
  }
  const shortId = idShortener(rows.map(keyOf));
  return (row, room) => {
    if (keyOf(row) === UNKNOWN) return UNKNOWN;
    const id = oneLine(shortId(keyOf(row)));
    const title = oneLine(row.title ?? pastTitle({}));
    const left = room - id.length - GAP.length;
    const space = left < SHORTEST_TITLE ? WIDTH - id.length - 2 * GAP.length : left;
    return id + GAP + (widthOf(title) <= space ? title : clip(title, fitted(title, space).length));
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
