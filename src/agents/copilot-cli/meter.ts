// The event log has no input count until a session ends. The session store has one for every call, as it happens.
import type { Database, QueryFormat } from "../kit/agent";
import { count, type Json, text, time } from "../kit/json";

const TABLE = "assistant_usage_events";

function calls(database: Database, session: string): Json[] {
  const columns = database.columns(TABLE);
  const wanted = ["input_tokens", "output_tokens", "created_at", "initiator", "agent_id", "parent_tool_call_id"];
  const selected = wanted.filter((name) => columns.includes(name)).join();
  return selected
    ? [...database.rows(`SELECT ${selected} FROM ${TABLE} WHERE session_id = ? ORDER BY id`, session)]
    : [];
}

export const meterFormat: QueryFormat = {
  kind: "query",
  revision: (database, { session }) => calls(database, session).length,

  read(database, { source, emit }) {
    for (const call of calls(database, source.session)) {
      if (call.agent_id || call.parent_tool_call_id || text(call.initiator) === "compaction") continue;
      // SQLite's own timestamps are in UTC, and do not say so.
      const at = time(text(call.created_at).replace(/^(\S+) ([\d:.]+)$/, "$1T$2Z") || call.created_at);
      emit({ kind: "context", time: at, tokens: count(call.input_tokens) + count(call.output_tokens) });
    }
  },
};
