// Claude Code makes some requests for which it logs no count. This marks where there may have been one.
import { QUARTER_HOUR } from "../../core/calendar";
import type { Reading } from "../kit/agent";
import { isTrue, type Json, list, text } from "../kit/json";
import { unloggedRequest } from "../kit/unlogged";
import { type Line, lineOf, type State } from "./state";

/** Each runs a model of its own. */
const WEB_TOOL = /^Web(Search|Fetch)$/;

export function markUnlogged({ state, time, say }: Line): void {
  const { session, ownModel: model } = state;
  const key = `${session}:unlogged:${Math.floor(time / QUARTER_HOUR)}:${model}`;
  if (model === undefined || key === state.latestMark) return;
  state.latestMark = key;
  say(unloggedRequest(key, { model }));
}

/** For a record that has no time of its own. */
export const atLastResponse = (state: State, reading: Reading): Line =>
  lineOf(state, { inputAt: 0 }, state.lastResponseAt ?? 0, reading);

/** A title is written again and again. One that comes before any response is marked with the first. */
export function noteTitle(state: State, reading: Reading): void {
  if (state.title) return;
  state.title = state.ownModel === undefined ? "unmarked" : "marked";
  markUnlogged(atLastResponse(state, reading));
}

/** For a response that this session paid for. */
export function noteOwnResponse({ message, requestRef, entrypoint, isSidechain }: Json, line: Line): void {
  const { state } = line;
  state.ownModel = text(message?.model);
  state.isHeadless = text(entrypoint) === "sdk-cli";
  if (requestRef) state.logsRequests = true;
  const usesWeb = list(message?.content).some(({ name }) => WEB_TOOL.test(text(name)));
  // Side questions, recaps and suggested prompts leave no trace, and only `claude -p` is sure to have none.
  const isAttended = Boolean(entrypoint) && !state.isHeadless && !isTrue(isSidechain);
  if (isAttended || usesWeb || state.title === "unmarked") markUnlogged(line);
  state.title &&= "marked";
}

/** Releases that log their requests also log the one for a summary, in a file of its own. */
export function noteCompaction(line: Line): void {
  if (!line.state.logsRequests) markUnlogged(line);
}
