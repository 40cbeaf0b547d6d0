import type { DatabaseSync, StatementSync } from "node:sqlite";
import type { Database } from "../../agents/kit/agent";
import type { Json } from "../../agents/kit/json";
import { errorCode, inputError, isInputError } from "../../core/errors";
import { stampOf, statOf } from "../platform/files";

const BUSY_TIMEOUT_MS = 250;

/** A commit goes to the write-ahead log and leaves the main file as it was. */
export const databaseStamp = (path: string): string => stampOf(statOf(path)) + stampOf(statOf(`${path}-wal`));

/** A commit becomes visible a moment after its bytes are written, and that changes no file's stamp. */
const TIME_TO_COMMIT_MS = 5000;

/** The stamp to keep after a read. While a commit may be under way it matches none, so the database is asked again. */
export function stampOfRead(path: string): string {
  const stamp = databaseStamp(path);
  return Date.now() - (statOf(`${path}-wal`)?.mtimeMs ?? 0) < TIME_TO_COMMIT_MS ? `${stamp} unsettled` : stamp;
}

function loadSqlite(): { DatabaseSync: typeof DatabaseSync } | undefined {
  const { emitWarning } = process;
  // Node calls the module experimental on standard error, which is no concern of the user's.
  process.emitWarning = () => {};
  const sqlite = process.getBuiltinModule("node:sqlite");
  process.emitWarning = emitWarning;
  return sqlite;
}

export const hasSqlite = (): boolean => loadSqlite() !== undefined;

function open(path: string): DatabaseSync {
  const sqlite = loadSqlite();
  if (!sqlite)
    throw inputError(
      `it is an SQLite database, which needs VS Code 1.101, Cursor 2.4 or Node 22.13, and this is Node ${process.versions.node}`,
    );
  return new sqlite.DatabaseSync(path, { readOnly: true });
}

/** The database is opened where it lies and never copied: it may be gigabytes, and hold sign-in tokens. */
export function withDatabase<T>(path: string, use: (database: Database) => T): T {
  const connection = open(path);
  // Keeping statements also stops some releases from finalising one whose iterator is still in use.
  const statements = new Map<string, StatementSync>();
  const rows: Database["rows"] = (sql, ...parameters) => {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement.iterate(...parameters) as Iterable<Json>;
  };
  try {
    connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    return use({
      rows,
      columns: (table) => [...rows("SELECT name FROM pragma_table_info(?)", table)].map(({ name }) => String(name)),
    });
  } finally {
    connection.close();
  }
}

/** For figures that a reader can do without. A fault of the database is reported where it is a source of its own. */
export function queryIfReadable<T>(path: string, ask: (database: Database) => T): T | undefined {
  try {
    return statOf(path) && withDatabase(path, ask);
  } catch (error) {
    if (isInputError(error) || errorCode(error) === "ERR_SQLITE_ERROR") return undefined;
    throw error;
  }
}
