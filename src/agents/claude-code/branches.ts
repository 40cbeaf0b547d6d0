// A rewind deletes nothing. The conversation goes on from an earlier record, which the next message names as its
// parent. Recent releases also name it at once, in a `last-prompt` record.
import { START } from "../../core/events";
import { type Json, list, optional, text } from "../kit/json";
import { markRecord, returnTo, type Trail } from "../kit/rewinds";
import type { Line, State } from "./state";

/** Tool results and progress records name earlier parents too, when calls run side by side. */
const isMessage = (record: Json): boolean =>
  text(record.type) === "user" && !list(record.message?.content).some(({ type }) => text(type) === "tool_result");

const parentIn = (id: unknown, { isChained }: State): string | undefined =>
  id === null && isChained ? START : optional(id);

export function followBranch(record: Json, trail: Trail, { state, say, forHandoff }: Line): void {
  const isRewind = text(record.type) === "last-prompt" && Boolean(record.rewound);
  const target = parentIn(isRewind ? record.leafUuid : isMessage(record) && record.parentUuid, state);
  const figure = target && returnTo(trail, target);
  if (figure) say(figure);
  if (target && forHandoff) say({ kind: "go-on-from", place: target });
}

export function markPlace(record: Json, trail: Trail, { state, say, forHandoff }: Line): void {
  const id = optional(record.uuid);
  if (!id) return;
  // Attachments can come between the point of a rewind and the message that follows it.
  const beside = text(record.type) === "attachment" ? parentIn(record.parentUuid, state) : undefined;
  markRecord(trail, id, beside);
  if (forHandoff) say({ kind: "place", id, beside });
  state.isChained ||= Boolean(record.parentUuid);
}
