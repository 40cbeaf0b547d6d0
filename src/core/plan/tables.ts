// The tables in a paragraph. The parser's own rule makes three tokens of each cell, which a hostile plan can multiply.

export interface Row {
  /** Counted from the paragraph's first line. */
  offset: number;
  /** Each with its column's heading, as written. */
  cells: { column: string; text: string }[];
}

const MOST_COLUMNS = 30;

const cellsOf = (line: string): string[] =>
  line
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/, MOST_COLUMNS)
    .map((cell) => cell.trim());

const isRule = (line: string): boolean => line.includes("|") && cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));

/** The lines before the table, and its rows. */
export function splitTable(lines: string[]): { prose: string[]; rows: Row[] } {
  const rule = lines.findIndex(isRule);
  if (rule < 1) return { prose: lines, rows: [] };
  const columns = cellsOf((lines[rule - 1] as string).slice(0, 2000)).map((column) => column.replace(/[*_`]/g, ""));
  const rows = lines.slice(rule + 1).map((line, index) => ({
    offset: rule + 1 + index,
    cells: cellsOf(line).map((text, column) => ({ column: columns[column] ?? "", text })),
  }));
  return { prose: lines.slice(0, rule - 1), rows };
}

const ID_COLUMN = /^(#|n[o°]?\.?|id|order|\w+ (#|id|no\.?))$/i;
const TASK_COLUMN = /^(tasks?|steps?|to-?dos?|actions?|work( items?)?|units?|phases?|milestones?)( name| title)?$/i;
const TITLE_COLUMN = /^(title|name|description|what|summary|changes?|scope)$/i;
const STATUS_COLUMN = /^(status|state|done\??|completed?|progress|[✓✔✅])$/iu;
const ORDER_COLUMN = /^(depend|blocked by)/i;
const BARE_ID = /^[*_`]*(?:\p{L}{0,12}[ .-]?\d[\d.]*[a-z]?|[A-Z])[*_`]*$/u;

/** Whether its columns say that it lists work, and not files, risks or figures. */
export const listsWork = ({ cells }: Row): boolean =>
  cells.some(({ column }) => TASK_COLUMN.test(column) || ORDER_COLUMN.test(column));

/** A row as a list item would say it: "T1. Title", then "Column: text" for each other cell. */
export function asItem({ cells }: Row): { opening: string; fields: string[] } {
  const id = cells.find(({ column, text }, index) => BARE_ID.test(text) && (index === 0 || ID_COLUMN.test(column)));
  const others = cells.filter((cell) => cell !== id);
  const status = others.find(({ column, text }) => STATUS_COLUMN.test(column) || /^\[[ xX]\]$/.test(text));
  const title =
    others.find(({ column }) => TASK_COLUMN.test(column)) ??
    others.find(({ column }) => TITLE_COLUMN.test(column)) ??
    others.find((cell) => cell !== status && !ORDER_COLUMN.test(cell.column));
  return {
    opening: `${id ? `${id.text.replace(/[*_`]|\.$/g, "")}: ` : ""}${title?.text ?? ""}`,
    fields: others
      .filter((cell) => cell !== title && cell.text)
      .map((cell) => `${cell === status ? "Status" : cell.column}: ${cell.text}`),
  };
}
