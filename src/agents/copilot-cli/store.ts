// The session store has a row for every model call, as it happens, from release 1.0.69.
import type { Usage } from "../../core/tokens";
import type { Database, QueryFormat } from "../kit/agent";
import { count, optional, splitInput, text, time } from "../kit/json";

export interface StoredCall {
  id: number;
  time: number;
  model?: string;
  usage: Usage;
  purpose: "main" | "subagent" | "aside";
}

const TABLE = "assistant_usage_events";
const COLUMNS = [
  "id",
  "model",
  "input_tokens",
  "output_tokens",
  "cache_read_tokens",
  "cache_write_tokens",
  "created_at",
  "initiator",
  "agent_id",
  "parent_tool_call_id",
];

/** A rewind leaves its rows, so they count only through the log. It is a source so that a fault in it is reported. */
export const storeFormat: QueryFormat = { kind: "query", revision: (database) => database.columns(TABLE), read() {} };

/** Whether a call's initiator, or its type of interaction, puts it beside the conversation. */
export const isAside = (kind: string): boolean => /compaction|sampling|background/.test(kind);

export function storedCalls(database: Database, session: string): StoredCall[] {
  const present = database.columns(TABLE);
  const selected = COLUMNS.filter((name) => present.includes(name)).join();
  if (!selected) return [];
  return [...database.rows(`SELECT ${selected} FROM ${TABLE} WHERE session_id = ? ORDER BY id`, session)].map((row) => {
    const isSubagents = row.agent_id || row.parent_tool_call_id || text(row.initiator) === "sub-agent";
    return {
      id: count(row.id),
      // SQLite's own timestamps are in UTC, and do not say so.
      time: time(text(row.created_at).replace(/^(\S+) ([\d:.]+)$/, "$1T$2Z") || row.created_at),
      model: optional(row.model),
      usage: splitInput(row.input_tokens, row.cache_read_tokens, row.cache_write_tokens, row.output_tokens),
      purpose: isAside(text(row.initiator)) ? "aside" : isSubagents ? "subagent" : "main",
    };
  });
}
