// Reads one line of a segment, as far as it is sound. Each line shows its own version, so a damaged header costs no rows.
import { type Json, parseJson } from "../../agents/kit/json";
import { type Block, isHeading, isRow } from "./blocks";
import { upgradeHeading, upgradeRow } from "./version-1";

const ROWS_BEGIN = ',"rows":[';
const ROW = /\["(?:[^"\\]|\\.)*",[^[\]]*\]/g;

/** Nothing if the heading is damaged, since the rows then belong to nobody. */
export function parseBlock(line: string): { block: Block; isWhole: boolean } | undefined {
  const whole = parseJson(line);
  const value = whole ?? parseRowByRow(line);
  if (!value || !Array.isArray(value.rows)) return undefined;
  const heading = value.seen ? value : upgradeHeading(value);
  if (!isHeading(heading)) return undefined;
  const stored: unknown[] = value.rows;
  const rows = (value.seen ? stored : stored.map(upgradeRow)).filter(isRow);
  return { block: { ...heading, rows }, isWhole: Boolean(whole) && rows.length === stored.length };
}

function parseRowByRow(line: string): Json | undefined {
  const at = line.indexOf(ROWS_BEGIN);
  const heading = at < 0 ? undefined : parseJson(`${line.slice(0, at)}}`);
  const rows = line.slice(at).match(ROW) ?? [];
  return heading && ({ ...heading, rows: rows.map((row) => parseJson(row)) } as unknown as Json);
}
