import { START, type StreamTiming } from "../../core/events";
import { logFormat, type Reading, sayAt } from "../kit/agent";
import { amount, contentText, count, type Json, text, time } from "../kit/json";
import { emptyTrail, markRecord, returnTo, type Trail, trailing } from "../kit/rewinds";
import { type Line, readMessage, readSpend, type State } from "./messages";
import { headerOf, namesSubagent, sessionIn } from "./paths";

export const sessionFormat = logFormat<State>({
  start: () => ({}),
  markers: ['"usage"', '"session'],

  read(entry, state, reading) {
    const { emit, source } = reading;
    const header = headerOf(entry);
    if (header) {
      state.header = header;
      const isFreshSubagent = source.path.endsWith("session.jsonl");
      return emit({
        kind: "identity",
        time: 0,
        session: (isFreshSubagent && sessionIn(source.path)) || header.id,
        cwd: header.cwd,
        subagent: isFreshSubagent,
      });
    }
    const at = time(entry.timestamp);
    const isCopy = Boolean(state.header?.parent) && at < (state.header?.startedAt ?? 0);
    // Other tools keep transcripts of their own here, which repeat the usage. A subagent's copy is its parent's history.
    if (!state.header || (isCopy && source.thread)) return;
    state.trail ??= emptyTrail();
    const line = { state, reading: trailing(state.trail, reading), time: at, isCopy };
    if (!reading.usageOnly) followBranch(entry, state.trail, line);
    readEntry(entry, line, line.reading);
    if (!reading.usageOnly) markRecord(state.trail, text(entry.id));
    if (reading.forHandoff) emit({ kind: "place", time: at, id: text(entry.id) });
  },
});

/** Entries form a tree, and the context is only the path to the latest. */
function followBranch(entry: Json, trail: Trail, { state, reading, time }: Line): void {
  const parent = (entry.parentId as unknown) === null ? START : text(entry.parentId);
  const figure = parent && parent !== state.lastEntry && returnTo(trail, parent);
  if (figure) sayAt(reading, time)(figure);
  if (parent && reading.forHandoff) sayAt(reading, time)({ kind: "go-on-from", place: parent });
  state.lastEntry = text(entry.id);
}

function readEntry(entry: Json, line: Line, { emit }: Reading): void {
  const { state, time } = line;
  const type = text(entry.type);
  if (entry.message) return readMessage(entry.message, line);
  if (entry.usage) readSpend(entry, line, { aside: true });

  if (namesSubagent(entry))
    emit({ kind: "identity", time, session: sessionIn(state.header?.parent ?? ""), subagent: true });
  else if (type === "session_info") emit({ kind: "title", time, title: text(entry.name), byUser: true });
  else if (type === "custom_message")
    emit({ kind: "injected", time, text: contentText(entry.content), label: "an extension’s message" });
  else if (type === "compaction" || type === "branch_summary") {
    if (type === "compaction") emit({ kind: "compaction", time, automatic: true });
    emit({ kind: "injected", time, text: text(entry.summary), label: "the summary", summary: true });
  } else if (text(entry.customType) === "tps") {
    const stream = savedStream(entry.data);
    const { endedAt = time, toolCall } = state.lastResponse ?? {};
    if (stream)
      emit({
        kind: "stream",
        time: endedAt,
        key: String(amount(entry.data?.timestamp)),
        model: state.model ?? "",
        stream,
        done: true,
        toolCall,
      });
  }
}

/** What the pi-tps extension saved, unless it came from its looser fallback gate. */
function savedStream(data: Json | undefined): StreamTiming | undefined {
  if (!data?.tps || (data.isPrimaryBranch as unknown) === false) return undefined;
  return {
    outputTokens: count(data.tokens?.output),
    streamMs: amount(data.timing?.streamMs),
    stallMs: amount(data.timing?.stallMs),
  };
}
