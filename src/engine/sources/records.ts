import type { Json } from "../../agents/kit/json";
import { readContent } from "./bytes";
import { LineSplitter } from "./lines";

const OPENING_PIECE = 32 * 1024;

/** The record on a line: null for a blank line, undefined for a damaged one. */
export function parseLine(line: string): Json | null | undefined {
  try {
    // `trim` also removes a byte-order mark.
    const content = line.charCodeAt(0) === 123 ? line : line.trim();
    const record = content ? JSON.parse(content) : null;
    return typeof record === "object" ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Hands over a log's records from its start, until `take` returns false or `mostLines` have been tried. Returns how many were damaged. */
export function readOpening(path: string, mostLines: number, take: (record: Json) => unknown): number {
  let [linesLeft, damaged] = [mostLines, 0];
  const line = (bytes: Buffer): void => {
    const record = linesLeft-- > 0 && parseLine(bytes.toString());
    if (record === undefined) damaged++;
    if (record && take(record) === false) linesLeft = 0;
  };
  const splitter = new LineSplitter({ line, oversized: () => linesLeft-- });
  readContent(
    path,
    (bytes) => {
      splitter.push(bytes);
      return linesLeft > 0;
    },
    OPENING_PIECE,
  );
  // A last line with no newline may still be on its way, so it is never damaged.
  const [last, damagedWholeLines] = [splitter.takeUnfinished(), damaged];
  if (last) line(last);
  return damagedWholeLines;
}
