// The two product lines keep the same things in different tables. No other table is touched: some hold credentials.
import type { Database } from "../kit/agent";
import { amount, type Json, list, optional, parseJson, text } from "../kit/json";

export interface Message {
  id: string;
  type: string;
  data: Json;
  parts(): Json[];
}

export interface Tables {
  format: string;
  /** The product line that keeps these. A session's row names only the release that began it. */
  version: string;
  sessions: string;
  /** Those whose rows change as a session goes on, messages first. */
  contents: [string, ...string[]];
  messages(database: Database, session: string): Iterable<Message>;
}

export const V1: Tables = {
  format: "v1",
  version: "1",
  sessions: "session",
  contents: ["message", "part"],
  *messages(database, session) {
    for (const row of database.rows(
      "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id",
      session,
    )) {
      const [id, data] = [text(row.id), parseJson(row.data) ?? {}];
      const parts = (): Json[] =>
        [...database.rows("SELECT data FROM part WHERE message_id = ? ORDER BY id", id)].map(
          (part) => parseJson(part.data) ?? {},
        );
      yield {
        id,
        data,
        parts,
        type: text(data.agent ?? data.mode) === "compaction" && data.tokens ? "compaction" : text(data.role),
      };
    }
  },
};

export const V2: Tables = {
  format: "v2",
  version: "2",
  sessions: "session_v2",
  contents: ["session_message"],
  *messages(database, session) {
    for (const row of database.rows(
      "SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq",
      session,
    )) {
      const data = parseJson(row.data) ?? {};
      const written = { type: "text", text: text(data.text ?? data.summary) } as unknown as Json;
      yield {
        id: text(row.id),
        type: text(row.type),
        data,
        parts: () => (data.content ? list(data.content) : [written]),
      };
    }
  },
};

export interface SessionRow {
  format: string;
  session: string;
  parent?: string;
  cwd: string;
  changedAt: number;
}

/** The newest first. An upgraded database keeps stale copies in the old tables. */
export function listSessions(database: Database): SessionRow[] {
  const found = new Map<string, SessionRow>();
  for (const { format, sessions, contents } of [V1, V2].filter((tables) => database.columns(tables.sessions).length)) {
    const latest = `SELECT time_updated FROM ${contents[0]} WHERE session_id = s.id ORDER BY time_created DESC LIMIT 1`;
    for (const row of database.rows(
      `SELECT id, parent_id, directory, time_updated, (${latest}) AS latest FROM ${sessions} s`,
    )) {
      const changedAt = Math.max(amount(row.time_updated), amount(row.latest));
      found.set(text(row.id), {
        format,
        session: text(row.id),
        parent: optional(row.parent_id),
        cwd: text(row.directory),
        changedAt,
      });
    }
  }
  return [...found.values()].sort((a, b) => b.changedAt - a.changedAt);
}
