import type { Source } from "../../agents/kit/agent";
import type { SessionEvent } from "../../core/events";
import { plural } from "../../core/text";
import { LARGEST_RECORD, MEBIBYTE } from "../platform/files";

/** How far a source has been read. It is plain JSON. */
export interface Cursor {
  /** The file as it was when it was last read to its end. */
  stamp: string;
  changedAt: number;
  records: number;
  log?: LogPosition;
  revision?: string;
  /** The log's reader asked a database to complete its records. It stays unreadable once it has been. */
  database?: "asked" | "unreadable";
  damaged?: number;
  firstDamagedLine?: number;
  oversized?: number;
  /** Records that the reader turned down for being past one of its limits. */
  refused?: SkippedRecords;
  /** Records that the reader threw on, which is Leeway's fault and not the file's. */
  crashed?: SkippedRecords;
  /** Why the source could not be read this time. What was read before still stands. */
  error?: string;
}

export interface SkippedRecords {
  count: number;
  /** Of the first of them. A scan for usage counts no lines. */
  line?: number;
  cause: string;
}

export interface LogPosition {
  offset: number;
  line: number;
  inode: number;
  /** Of the bytes just before `offset`, which shows whether they were rewritten. */
  tailHash: number;
  insideSkippedLine?: boolean;
  /** The bytes around the first line that was skipped, which show whether it was mended where it stood. */
  firstSkipped?: { start: number; end: number; hash: number };
  /** The reader's. */
  state: unknown;
}

export interface Sink {
  usageOnly: boolean;
  forHandoff?: boolean;
  /** The source is about to be read from its start. */
  reset(): void;
  event(event: SessionEvent, line: number): void;
}

export const sourceKey = ({ format, path, session }: Source): string => `${format}\0${session}\0${path}`;

export const pathInKey = (key: string): string => key.slice(key.lastIndexOf("\0") + 1);

export const OWN_FAULT = "a fault in Leeway";

export const skippedCount = (cursor: Partial<Cursor> | undefined): number =>
  (cursor?.damaged ?? 0) + (cursor?.oversized ?? 0) + (cursor?.refused?.count ?? 0) + (cursor?.crashed?.count ?? 0);

const firstLine = (count: number, line: number): string => `${count === 1 ? "" : "first at "}line ${line}`;

const describeSkipped = ({ count, line, cause }: SkippedRecords, why: string): string =>
  `${plural(count, "line")} ${why} (${line ? `${firstLine(count, line)}: ` : ""}${cause})`;

export function problemOf(cursor: Cursor): string | undefined {
  const { error, damaged = 0, firstDamagedLine, oversized, refused, crashed, records } = cursor;
  if (error) return `It cannot be read: ${error}.`;
  const where = firstDamagedLine ? ` (${firstLine(damaged, firstDamagedLine)})` : "";
  const skipped = [
    damaged && `${plural(damaged, "line")} that ${damaged === 1 ? "is" : "are"} not valid JSON${where}`,
    oversized && `${plural(oversized, "line")} over the limit of ${LARGEST_RECORD / MEBIBYTE} MiB`,
    refused && describeSkipped(refused, "past a limit"),
    crashed && describeSkipped(crashed, `because of ${OWN_FAULT}`),
  ].filter(Boolean);
  return skipped.length ? `Skipped ${skipped.join(" and ")}.${records ? " The rest was read." : ""}` : undefined;
}
