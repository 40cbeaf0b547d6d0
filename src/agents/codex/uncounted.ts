// Spend that Codex's token counts leave out.
import { hash } from "../../core/hash";
import { noUsage } from "../../core/tokens";
import { argumentText, type Json, optional, text } from "../kit/json";
import { unloggedRequest } from "../kit/unlogged";
import type { Line } from "./state";

export function readUncounted(type: string, payload: Json, line: Line): void {
  const { state } = line;
  if (type === "response_item" && text(payload.type) === "web_search_call") readSearch(payload, line);
  else if (type === "turn_aborted") markUnlogged(line);
  // A compaction on the server leaves no summary, and only usage records count it.
  else if (type === "compacted" && !payload.message && !state.hasRecords) markUnlogged(line);
  // Releases that write usage records ask a model for the thread's title.
  else if (type === "token_usage_record" && state.awaitsTitle) {
    state.awaitsTitle = false;
    markUnlogged(line);
  }
}

function markUnlogged({ state: { id, model = "", provider }, time, say }: Line): void {
  say(unloggedRequest(`${id}:unlogged:${time}`, { model, provider }));
}

/** OpenAI charges for a search, and not for opening a page or looking within one. */
function readSearch({ action }: Json, { state: { id, model = "", provider }, time, say }: Line): void {
  if ((optional(action?.type) ?? "search") !== "search") return;
  const key = `${id}:search:${time}:${hash(argumentText(action))}`;
  say({ kind: "response", key, model, provider, usage: noUsage(), searches: 1, aside: true, remainder: true });
}
