// Entries as they are stored: each block is a heading and the rows that share it. See docs/storage.md.
import { type Entry, type Heading, headingKey } from "../../core/usage/entry";

export interface Block extends Heading {
  rows: Row[];
}

/** A later release may add columns at the end. */
export const COLUMNS = [
  "key",
  "time",
  "input",
  "cacheRead",
  "cacheWrite",
  "output",
  "longCacheWrite",
  "searches",
  "context",
  "rank",
  "lowerBound",
  "reportedCost",
  "edition",
  "state",
  "sumsSince",
  "origin",
] as const satisfies (keyof Entry)[];

type Values<Names> = { -readonly [Index in keyof Names]: Entry[Names[Index] & keyof Entry] };
type Row = Values<typeof COLUMNS>;

/** A block is read whole to find one of its rows. */
const MOST_ROWS = 500;

export function blocksOf(entries: Entry[]): Block[] {
  const blocks: Block[] = [];
  const open = new Map<string, Block>();
  for (const entry of entries) {
    const { heading } = entry;
    const key = headingKey(heading);
    let block = open.get(key);
    if (!block || block.rows.length === MOST_ROWS) {
      block = Object.assign({}, heading, { rows: [] });
      open.set(key, block);
      blocks.push(block);
    }
    if (heading.seen.changedAt > block.seen.changedAt) block.seen = heading.seen;
    block.rows.push(rowOf(entry));
  }
  return blocks;
}

const rowOf = (entry: Entry): Row => [
  entry.key,
  entry.time,
  entry.input,
  entry.cacheRead,
  entry.cacheWrite,
  entry.output,
  entry.longCacheWrite,
  entry.searches,
  entry.context,
  entry.rank,
  entry.lowerBound,
  entry.reportedCost,
  entry.edition,
  entry.state,
  entry.sumsSince,
  entry.origin,
];

export function entriesOf({ rows, ...heading }: Block): Entry[] {
  return rows.map((row) => ({
    heading,
    key: row[0],
    time: row[1],
    input: row[2],
    cacheRead: row[3],
    cacheWrite: row[4],
    output: row[5],
    longCacheWrite: row[6],
    searches: row[7],
    context: row[8],
    rank: row[9],
    lowerBound: row[10],
    reportedCost: row[11],
    edition: row[12],
    state: row[13],
    sumsSince: row[14],
    origin: row[15] ?? 0,
  }));
}

const isText = (value: unknown): boolean => typeof value === "string";
const isAmount = (value: unknown): boolean => typeof value === "number" && value >= 0;

const isAmountOrNull = (value: unknown): boolean => value === null || isAmount(value);

const CHECKS: Partial<Record<keyof Entry, (value: unknown) => boolean>> = {
  key: isText,
  lowerBound: (value) => typeof value === "boolean",
  reportedCost: isAmountOrNull,
  state: (value) => value === null || value === "dropped" || value === "withdrawn" || value === "replaced",
  sumsSince: isAmountOrNull,
  // Earlier rows end before it.
  origin: (value) => value === undefined || isAmount(value),
};
const COLUMN_CHECKS = COLUMNS.map((column) => CHECKS[column] ?? isAmount);

export const isRow = (row: unknown): row is Row =>
  Array.isArray(row) && COLUMN_CHECKS.every((check, column) => check(row[column]));

export function isHeading(value: unknown): value is Heading {
  const { agent, source, session, project, branch, conversation, model, provider, tier, region, reader, seen } =
    value as Heading;
  return (
    [agent, source, session, project, branch, conversation, model, provider, tier, region].every(isText) &&
    [reader, seen?.changedAt, seen?.bytes, seen?.tailHash].every(isAmount)
  );
}

export const holdsSum = ({ rows }: Block): boolean => rows.some((row) => row[14] !== null);
