import { pushBounded } from "../../core/collections";
import type { ResponseTiming } from "../../core/events";
import { amount, argumentText, isTrue, type Json, list, optional, text, todoItems, todoStatus } from "../kit/json";
import { isClaude, isMarkedLarge, LARGE_MARK, plainId } from "./model-id";
import { responseKey } from "./response-key";
import type { Line } from "./state";
import { actionOf } from "./tools";
import { contextTokens, isCopy, isSynthetic, readSpend } from "./usage";

/** Each line holds one block of a response, and repeats the response's usage. */
export function readAssistant(record: Json, line: Line): void {
  const { message } = record;
  if (isSynthetic(record)) {
    readSpend(record, line);
    return line.say({ kind: "turn-end", ...(isTrue(record.isApiErrorMessage) && { stoppedBy: "error" }) });
  }
  const blocks =
    typeof message?.content === "string"
      ? [{ type: "text", text: message.content } as unknown as Json]
      : list(message?.content);
  noteModel(line, answeringModel(record, line), Boolean(record.requestedModel));
  readSpend(record, line, timingOf(record, blocks, line));
  line.say({ kind: "context", tokens: contextTokens(message?.usage) });
  for (const block of blocks) {
    if (text(block.type) === "text") line.say({ kind: "reply", text: text(block.text) });
    if (text(block.type) === "tool_use") readCall(block, record, line);
  }
  // The stop reason is on every line, so only the text, which comes last, ends the turn.
  const stops = /^(end_turn|stop_sequence|refusal)$/.test(text(message?.stop_reason));
  if (stops && text(blocks.at(-1)?.type) === "text") line.say({ kind: "turn-end" });
}

/** Older forks mark nothing. Their copies predate the file or, in 1.0, took no time and were never requested. */
function isUnmarkedCopy(record: Json, { state, lane, time }: Line): boolean {
  return state.version?.startsWith("1.0.") ? !record.requestId && time === lane.inputAt : time < (state.openedAt ?? 0);
}

export function noteModel({ lane, say }: Line, model: string, asRequested: boolean): void {
  if (model && model !== lane.model) say({ kind: "model", model, ...(asRequested && { asRequested }) });
  lane.model = model || lane.model;
}

/** `message.model` never has the `[1m]` that sets the window, so that is carried over from what was asked for. */
function answeringModel(record: Json, { lane }: Line): string {
  const answered = text(record.message?.model);
  const asked = optional(record.requestedModel) ?? lane.model ?? "";
  if (!answered || !isMarkedLarge(asked) || isMarkedLarge(answered)) return answered;
  if (answered.startsWith(asked.slice(0, -LARGE_MARK.length))) return asked;
  // A gateway's or a cloud's own name for a model need not resemble the one that answers.
  const isSame = plainId(asked) === plainId(answered) || (record.requestedModel && !isClaude(asked));
  return isSame ? answered + LARGE_MARK : answered;
}

function timingOf(record: Json, blocks: Json[], line: Line): ResponseTiming {
  const { lane, time } = line;
  const id = responseKey(record, line);
  if (lane.response?.id !== id) {
    const request = lane.request?.id === text(record.requestRef) ? lane.request : undefined;
    const firstBlockMs = amount(record.thinkingDurationMs ?? record.toolInputStreamMs);
    const firstTokenAt = firstBlockMs && !record.apiBlockIndex ? time - firstBlockMs : undefined;
    const timing = {
      requestedAt: request?.time ?? lane.inputAt,
      firstTokenAt,
      endedAt: time,
      toolCall: false,
      retried: lane.retried && !request,
    };
    lane.response = { id, timing };
    lane.retried = false;
  }
  const earlier = lane.response.timing;
  lane.response.timing = {
    ...earlier,
    endedAt: Math.max(time, earlier.endedAt),
    toolCall: earlier.toolCall || blocks.some((block) => text(block.type) === "tool_use"),
    aborted: isTrue(record.isAbortedMidStream),
  };
  return lane.response.timing;
}

function readCall(block: Json, record: Json, line: Line): void {
  const { state, say } = line;
  const inherited = isCopy(record) || isUnmarkedCopy(record, line);
  const folder = text(record.cwd) === state.cwd ? undefined : text(record.cwd);
  const { input } = block;
  const [id, name] = [text(block.id), text(block.name)];
  say({
    kind: "call",
    id,
    action: actionOf(name, input, state.version ?? "", folder),
    input: argumentText(input),
    inherited,
  });
  if (name === "TodoWrite") say({ kind: "todos", items: todoItems(input?.todos) });
  if (name === "TaskCreate") {
    state.creating ??= [];
    pushBounded(state.creating, { call: id, title: text(input?.subject) }, 100);
  }
  if (name === "TaskUpdate") {
    const status = text(input?.status) === "deleted" ? "deleted" : input?.status && todoStatus(input.status);
    const after = list(input?.addBlockedBy).map((task) => argumentText(task));
    say({ kind: "todo", id: argumentText(input?.taskId), title: optional(input?.subject), status, after });
  }
}
