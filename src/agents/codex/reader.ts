import { SECOND } from "../../core/calendar";
import { logFormat, type Reading, sayAt } from "../kit/agent";
import { count, type Json, optional, text, time } from "../kit/json";
import { emptyTrail, trailing, undoPrompts } from "../kit/rewinds";
import { readEvent, readResponseItem } from "./conversation";
import { readRefusal } from "./limits";
import { headerOf } from "./paths";
import type { Line, State } from "./state";
import { readUncounted } from "./uncounted";
import { noteInput, noteWindow, readTokenCount, readUsageRecord } from "./usage";

/** How long copying a history can take, for releases that mark no turns. */
const LONGEST_COPY = 3 * SECOND;

export const rolloutFormat = logFormat<State>({
  start: () => ({}),
  markers: [
    '"token_',
    '"task_started"',
    '"turn_context"',
    '"session_meta"',
    '"thread_settings"',
    "usage_limit_e",
    '_aborted"',
    "web_search_call",
    '"compacted"',
  ],
  read(record, state, reading) {
    const { payload } = record;
    if (!payload) return;
    const at = time(record.timestamp);
    state.trail ??= emptyTrail();
    const line: Line = {
      state,
      time: at,
      forHandoff: reading.forHandoff,
      say: sayAt(trailing(state.trail, reading), at),
    };
    if (state.id === undefined) readHeader(record, line);
    if (state.copying && isOwnHistory(record, state.copying, line)) state.copying = undefined;
    // A fork's copied history fills its context. A subagent's is only its parent's record again.
    readRecord(record, payload, state.copying && reading.source.thread ? { ...line, say: () => {} } : line, reading);
  },
});

export const titlesFormat = logFormat<null>({
  start: () => null,
  markers: [],
  read(record, _, { source, emit }) {
    if (text(record.id) === source.session) emit({ kind: "title", time: 0, title: text(record.thread_name) });
  },
});

/** Only the first header describes the file. A later one is the parent's, copied. */
function readHeader(record: Json, { state, time: since, say }: Line): void {
  const header = headerOf(record);
  if (!header) return;
  const { forked_from_id, subagent_history_start_ordinal, session_id, cli_version, model_provider, git, originator } =
    record.payload ?? {};
  state.id = header.id;
  state.provider = optional(model_provider);
  if (forked_from_id && !header.base)
    state.copying = { since, untilOrdinal: count(subagent_history_start_ordinal) || undefined };
  state.awaitsTitle = text(originator) === "codex-tui" && !forked_from_id && !header.parent && !header.base;
  const root = header.parent ? (optional(session_id) ?? header.parent) : header.id;
  say({
    kind: "identity",
    session: root,
    cwd: header.cwd,
    version: optional(cli_version),
    branch: optional(git?.branch),
    subagent: Boolean(header.parent || header.internal),
  });
}

function isOwnHistory({ ordinal, payload }: Json, copying: NonNullable<State["copying"]>, line: Line): boolean {
  if (copying.untilOrdinal && ordinal !== undefined) return count(ordinal) >= copying.untilOrdinal;
  const turn = text(payload?.type) === "task_started" ? optional(payload?.turn_id) : undefined;
  if (!turn) return !copying.sawTurn && line.time - copying.since > LONGEST_COPY;
  copying.sawTurn = true;
  // Both ids are UUIDv7, which sort by time.
  return turn > (line.state.id ?? "");
}

function readRecord(record: Json, payload: Json, line: Line, { usageOnly }: Reading): void {
  const { state, say } = line;
  const type = text(record.type) === "event_msg" ? text(payload.type) : text(record.type);
  if (payload.error && !state.copying) readRefusal(payload.error, line);
  if (!state.copying) readUncounted(type, payload, line);
  if (type === "token_usage_record") readUsageRecord(payload, line);
  else if (type === "token_count") readTokenCount(payload, line);
  else if (type === "thread_settings_applied") {
    const { model_provider_id, service_tier } = payload.thread_settings ?? {};
    state.provider = optional(model_provider_id) ?? state.provider;
    state.tier = text(service_tier) === "default" ? undefined : optional(service_tier);
  } else if (type === "turn_context") {
    state.fromCounter = undefined;
    state.model = optional(payload.model) ?? state.model;
    if (state.model) say({ kind: "model", model: state.model });
    if (state.window) say({ kind: "window", tokens: state.window });
  } else if (usageOnly) return;
  else if (type === "task_started") {
    noteInput(line);
    noteWindow(payload.model_context_window, line);
    say({ kind: "request" });
  } else if (type === "compacted") {
    noteInput(line);
    state.justCompacted = true;
    say({ kind: "compaction", automatic: true });
    if (payload.message)
      say({ kind: "injected", text: text(payload.message), label: "the compaction summary", summary: true });
  } else if (type === "thread_rolled_back") {
    state.justCompacted = true;
    const figure = state.trail && undoPrompts(state.trail, count(payload.num_turns));
    if (figure) say(figure);
    if (line.forHandoff) say({ kind: "undo", prompts: count(payload.num_turns) });
  } else if (type === "response_item") readResponseItem(payload, line);
  else if (text(record.type) === "event_msg") readEvent(payload, line);
}
