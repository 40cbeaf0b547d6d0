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
  damaged?: number;
  firstDamagedLine?: number;
  oversized?: number;
  /** Why the source could not be read this time. What was read before still stands. */
  error?: string;
}

export interface LogPosition {
  offset: number;
  line: number;
  inode: number;
  /** Of the bytes just before `offset`, which shows whether they were rewritten. */
  tailHash: number;
  insideSkippedLine?: boolean;
  /** The reader's. */
  state: unknown;
}

export interface Sink {
  usageOnly: boolean;
  /** The source is about to be read from its start. */
  reset(): void;
  event(event: SessionEvent, line: number): void;
}

export const sourceKey = ({ format, path, session }: Source): string => `${format}\0${session}\0${path}`;

export const pathInKey = (key: string): string => key.slice(key.lastIndexOf("\0") + 1);

export function problemOf({ error, damaged, firstDamagedLine, oversized, records }: Cursor): string | undefined {
  if (error) return `It cannot be read: ${error}.`;
  const where = firstDamagedLine ? ` (${damaged === 1 ? "" : "first at "}line ${firstDamagedLine})` : "";
  const skipped = [
    damaged && `${plural(damaged, "line")} that ${damaged === 1 ? "is" : "are"} not valid JSON${where}`,
    oversized && `${plural(oversized, "line")} over the limit of ${LARGEST_RECORD / MEBIBYTE} MiB`,
  ].filter(Boolean);
  return skipped.length ? `Skipped ${skipped.join(" and ")}.${records ? " The rest was read." : ""}` : undefined;
}
