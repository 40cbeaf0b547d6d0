// Reads what has been appended to a log since its cursor.

import { closeSync, openSync, type Stats } from "node:fs";
import type { LogFormat, Reading, Source } from "../../agents/kit/agent";
import type { Json } from "../../agents/kit/json";
import { causeOf, isInputError } from "../../core/errors";
import { RANK } from "../../core/events";
import { hash } from "../../core/hash";
import { MEBIBYTE, stampOf, statOf } from "../platform/files";
import { isCompressed, type Paced, readBytes, readContentPaced } from "./bytes";
import { type Cursor, type LogPosition, type Sink, skippedCount } from "./cursor";
import { queryIfReadable } from "./database";
import { LineSplitter } from "./lines";
import { parseLine } from "./records";

export interface LogOptions {
  /** Stop at the first line's end after this many bytes. The cursor's stamp is then empty. */
  mostBytes?: number;
  /** Leave out all that is unread but the last of these bytes. */
  onlyLastBytes?: number;
}

const TAIL_BYTES = 256;
const markerBytes = new WeakMap<object, Buffer[]>();

type LogCursor = Cursor & { log: LogPosition };

/** What cannot be resumed by offset, a compressed log or one that is continued, is read with pauses instead. */
export function* readLog(
  format: LogFormat<unknown>,
  source: Source,
  stats: Stats,
  earlier: Cursor | undefined,
  sink: Sink,
  options: LogOptions,
): Paced<Cursor> {
  function* start(): Paced<LogCursor> {
    sink.reset();
    if (!sink.usageOnly)
      for (const { path, bytes } of source.continues ?? [])
        yield* readContinued(format, { ...source, path }, bytes, sink);
    return freshCursor(format, stats.ino);
  }
  const done = { stamp: stampOf(stats), changedAt: stats.mtimeMs, error: undefined };
  if (isCompressed(source.path)) {
    const parser = new LogParser(format, source, yield* start(), sink);
    yield* readContentPaced(source.path, (bytes) => parser.lines.push(bytes));
    parser.finish();
    return Object.assign(parser.cursor, done);
  }

  const file = openSync(source.path, "r");
  try {
    const cursor =
      earlier?.log && continuesFrom(earlier as LogCursor, file, stats) ? (earlier as LogCursor) : yield* start();
    let from = cursor.log.offset;
    if (options.onlyLastBytes && stats.size - options.onlyLastBytes > from) {
      from = stats.size - options.onlyLastBytes;
      cursor.log.insideSkippedLine = true;
    }
    const parser = new LogParser(format, source, cursor, sink);
    let budget = options.mostBytes ?? Number.POSITIVE_INFINITY;
    let position = from;
    const reached = readBytes(
      file,
      from,
      stats.size,
      (bytes) => {
        const lineStart = position - Math.min(parser.lines.unfinishedBytes, MEBIBYTE);
        parser.lines.push(bytes);
        position += bytes.length;
        if (skippedCount(cursor))
          cursor.log.firstSkipped ??= { start: lineStart, end: position, hash: hashOf(file, lineStart, position) };
        budget -= bytes.length;
        return budget > 0 || parser.lines.unfinishedBytes >= bytes.length;
      },
      options.mostBytes,
    );
    const isPaused = budget <= 0 && reached < stats.size;
    cursor.log.offset = reached - (isPaused ? parser.lines.unfinishedBytes : parser.finish());
    cursor.log.insideSkippedLine = parser.lines.skipping || undefined;
    cursor.log.tailHash = tailHash(file, cursor.log.offset);
    return Object.assign(cursor, done, isPaused && { stamp: "" });
  } finally {
    closeSync(file);
  }
}

const freshCursor = (format: LogFormat<unknown>, inode: number): LogCursor => ({
  stamp: "",
  changedAt: 0,
  records: 0,
  log: { offset: 0, line: 0, inode, tailHash: 0, state: format.start() },
});

function hashOf(file: number, start: number, end: number): number {
  let value = 0;
  readBytes(file, start, end, (bytes) => {
    value = (value ^ hash(bytes.toString("latin1"))) >>> 0;
  });
  return value;
}

export const tailHash = (file: number, offset: number): number =>
  hashOf(file, Math.max(0, offset - TAIL_BYTES), offset);

/** A log that changed without growing was rewritten, even if it ends as it did. */
function continuesFrom({ log, stamp, changedAt }: LogCursor, file: number, stats: Stats): boolean {
  const { firstSkipped } = log;
  const isUntouched = !stamp || stats.mtimeMs === changedAt;
  return (
    stats.ino === log.inode &&
    (stats.size > log.offset || (stats.size === log.offset && isUntouched)) &&
    tailHash(file, log.offset) === log.tailHash &&
    (!firstSkipped || hashOf(file, firstSkipped.start, firstSkipped.end) === firstSkipped.hash)
  );
}

/** The history that a log goes on from fills its context, but its spend belongs to the earlier log. */
function* readContinued(format: LogFormat<unknown>, source: Source, length: number, sink: Sink): Paced {
  if (!statOf(source.path)) return;
  const inherited: Sink = {
    ...sink,
    event(event) {
      if (event.kind === "response") event.rank = RANK.forksCopy;
      if (event.kind === "call") event.inherited = true;
      if (event.kind !== "identity") sink.event(event, 0);
    },
  };
  const parser = new LogParser(format, source, freshCursor(format, 0), inherited);
  let left = length;
  yield* readContentPaced(source.path, (bytes) => {
    parser.lines.push(bytes.subarray(0, left));
    left -= bytes.length;
    return left > 0;
  });
}

/** Feeds lines to an agent's reader, and counts those that it cannot take. */
class LogParser {
  readonly lines: LineSplitter;
  readonly #reading: Reading;

  constructor(
    private readonly format: LogFormat<unknown>,
    source: Source,
    readonly cursor: LogCursor,
    sink: Sink,
  ) {
    const { usageOnly, forHandoff } = sink;
    if (!markerBytes.has(format))
      markerBytes.set(
        format,
        format.markers.map((marker) => Buffer.from(marker)),
      );
    this.#reading = {
      source,
      usageOnly,
      forHandoff,
      query(path, ask) {
        const answer = queryIfReadable(path, ask);
        cursor.database = answer === undefined && statOf(path) ? "unreadable" : (cursor.database ?? "asked");
        return answer;
      },
      emit: (event) => sink.event(event, cursor.log.line + 1),
    };
    this.lines = new LineSplitter(
      {
        markers: usageOnly ? markerBytes.get(format) : undefined,
        line: (bytes) => {
          this.#take(parseLine(bytes.toString()));
          cursor.log.line++;
        },
        oversized: () => {
          cursor.oversized = (cursor.oversized ?? 0) + 1;
          cursor.log.line++;
        },
      },
      cursor.log.insideSkippedLine,
    );
  }

  /** A last line with no newline is taken if it is whole. Returns how many bytes are left for the next time. */
  finish(): number {
    const last = this.lines.takeUnfinished();
    const record = last?.subarray(-2).includes("}") ? parseLine(last.toString()) : undefined;
    if (record) this.#take(record);
    return record ? 0 : (last?.length ?? 0);
  }

  #take(record: Json | null | undefined): void {
    const { cursor } = this;
    if (record === null) return;
    const line = this.#reading.usageOnly ? undefined : cursor.log.line + 1;
    if (!record) {
      cursor.damaged = (cursor.damaged ?? 0) + 1;
      cursor.firstDamagedLine ??= line;
      return;
    }
    try {
      this.format.read(record, cursor.log.state, this.#reading);
      cursor.records++;
    } catch (error) {
      // One record must not hide the rest.
      const kind = isInputError(error) ? "refused" : "crashed";
      const skipped = cursor[kind] ?? { count: 0, line, cause: causeOf(error) };
      cursor[kind] = { ...skipped, count: skipped.count + 1 };
    }
  }
}
