import { type Stats, statSync } from "node:fs";
import type { Agent, DocumentFormat, Format, LogFormat, QueryFormat, Reading, Source } from "../../agents/kit/agent";
import type { Json } from "../../agents/kit/json";
import { causeOf, errorCode, inputError, isInputError } from "../../core/errors";
import { isAbsence, LARGEST_RECORD, readText, stampOf, statOf } from "../platform/files";
import { type Paced, withoutPauses } from "./bytes";
import type { Cursor, Sink } from "./cursor";
import { OWN_FAULT } from "./cursor";
import { databaseStamp, hasSqlite, stampOfRead, withDatabase } from "./database";
import { type LogOptions, readLog } from "./log";
import { OBSERVED, observedFormat } from "./observations";
import { parseLine, readOpening } from "./records";

export const formatOf = (agent: Agent, source: Source): Format =>
  source.format === OBSERVED ? observedFormat : (agent.formats[source.format] as Format);

/** Equal to a cursor's stamp for as long as the source has nothing new. */
export function currentStamp(agent: Agent, source: Source): string {
  const { kind } = formatOf(agent, source);
  if (kind === "query") return databaseStamp(source.path);
  const stamp = stampOf(statOf(source.path));
  return kind === "log" ? logStamp(agent, stamp) : stamp;
}

/** A log that a database may complete has something new for a Node that can open one. */
const logStamp = (agent: Agent, stamp: string): string =>
  stamp && Object.values(agent.formats).some(({ kind }) => kind === "query") && !hasSqlite()
    ? `${stamp} without SQLite`
    : stamp;

/** Brings a sink up to date with a source. Returns nothing if the source is gone. The earlier cursor may be reused. */
export const readSource = (...what: Parameters<typeof readSourcePaced>): Cursor | undefined =>
  withoutPauses(readSourcePaced(...what));

export function* readSourcePaced(
  agent: Agent,
  source: Source,
  earlier: Cursor | undefined,
  sink: Sink,
  options: LogOptions = {},
): Paced<Cursor | undefined> {
  const format = formatOf(agent, source);
  const { usageOnly, forHandoff } = sink;
  const reading: Reading = { source, usageOnly, forHandoff, emit: (event) => sink.event(event, 0) };
  try {
    const stats = statSync(source.path);
    if (!stats.isFile()) throw inputError("it is not a file");
    if (format.kind === "log") {
      const cursor = yield* readLog(format as LogFormat<unknown>, source, stats, earlier, sink, options);
      return Object.assign(cursor, { stamp: logStamp(agent, cursor.stamp) });
    }
    return format.kind === "query"
      ? readQuery(format, reading, earlier, sink)
      : readDocument(format, reading, stats, sink);
  } catch (error) {
    if (isAbsence(error)) return undefined;
    // The stamp makes it a fault of this state of the file, which is tried again when the file changes.
    const stamp =
      format.kind !== "query" && !(error as NodeJS.ErrnoException).syscall ? currentStamp(agent, source) : "failed";
    const cause =
      format.kind === "query" ? `${agent.label} keeps sessions in it, but ${causeOf(error)}` : causeOf(error);
    return { changedAt: earlier?.changedAt ?? 0, records: earlier?.records ?? 0, stamp, error: cause };
  }
}

/** A reader may refuse its input, and a database may fail under it. Anything else that it throws is a crash. */
function runReader<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (isInputError(error) || errorCode(error) === "ERR_SQLITE_ERROR") throw error;
    throw new Error(`${OWN_FAULT} stopped the reader (${causeOf(error)})`, { cause: error });
  }
}

function readDocument(format: DocumentFormat, reading: Reading, stats: Stats, sink: Sink): Cursor {
  const { path } = reading.source;
  const entries: Json[] = [];
  const damaged =
    format.kind === "journal" ? readOpening(path, Number.POSITIVE_INFINITY, (entry) => entries.push(entry)) : 0;
  const content = format.kind === "journal" ? entries : readText(path, LARGEST_RECORD);
  const document = format.kind === "document" ? parseLine(content as string) : (content as unknown as Json);
  // Parsing comes before the reset, so a file that is caught half written leaves the last good result.
  if (!document) throw inputError("it is not valid JSON, or is still being written");
  sink.reset();
  runReader(() => format.read(document, reading));
  return { stamp: stampOf(stats), changedAt: stats.mtimeMs, records: 1, damaged };
}

function readQuery(format: QueryFormat, reading: Reading, earlier: Cursor | undefined, sink: Sink): Cursor {
  const { source } = reading;
  const { changedAt = 0 } = source;
  const stamp = stampOfRead(source.path);
  return withDatabase(source.path, (database) => {
    const revision = JSON.stringify(runReader(() => format.revision(database, source)) ?? null);
    if (earlier?.revision === revision) return { ...earlier, stamp, changedAt };
    if (!earlier || !format.keepsOnlyLatest) sink.reset();
    runReader(() => format.read(database, reading));
    return { stamp, revision, changedAt, records: 1 };
  });
}
