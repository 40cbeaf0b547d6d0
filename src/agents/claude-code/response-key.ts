// Which response a line belongs to. Anthropic's ids say so, but a gateway may give one id to many responses.

import { pushBounded } from "../../core/collections";
import { type ModelResponse, RANK } from "../../core/events";
import { hash } from "../../core/hash";
import { count, type Json, list, optional, text } from "../kit/json";
import type { KeyedResponse, Line, State } from "./state";

const ANTHROPIC_ID = /^msg_(bdrk_|vrtx_)?01\w{22}$/;
const REMEMBERED_IDS = 16;

/** Anything plainer, such as a word or a counter, is likely to come up in other sessions too. */
const looksRandom = (id: string): boolean => id.length >= 16 && /\d/.test(id) && new Set(id).size >= 8;

/** A ledger may hold a response under its id, or its id and prompt size. A random id is still its first one's key. */
export function formerKeys(record: Json, key: string, id: string): string[] | undefined {
  if (key === id) return undefined;
  const { request, isFinal, prompt } = latestLine(record);
  return [...(looksRandom(id) ? [] : [id]), ...(request && isFinal ? [`${id}@${prompt}`] : [])];
}

/** Asking twice about one line gives the same key. */
export function responseKey(record: Json, { state, lane, time }: Line): string {
  const { message } = record;
  const [id, uuid, requestId] = [text(message?.id), text(record.uuid), text(record.requestId)];
  if (!id) return requestId || uuid || `${state.session}@${time}`;
  // Without the chain of records, nothing tells a new response from a further line of the last.
  if ((requestId && ANTHROPIC_ID.test(id)) || !uuid || record.parentUuid === undefined) return id;

  const latest = latestLine(record);
  // The mark is a uuid, which a fork's copy keeps.
  state.keyed ??= [];
  let known = knownAs(id, state, lane.thread);
  if (!known) {
    known = { id, thread: lane.thread, mark: uuid, ownersMark: looksRandom(id) ? uuid : undefined, latest };
    pushBounded(state.keyed, known, REMEMBERED_IDS);
  } else if (beginsAnother(record, latest, known.latest)) known.mark = uuid;
  else latest.hasCall ||= (known.latest as LatestLine).hasCall;
  known.latest = latest;
  return known.mark === known.ownersMark ? id : `${id}@${known.mark}`;
}

/** Only the first response of each file has a random id alone for its key, and a gateway may give all that one id. */
export function originOf(key: string, { state, lane }: Line): number | undefined {
  const mark = knownAs(key, state, lane.thread)?.ownersMark;
  return mark ? hash(mark) : undefined;
}

/**
 * A provisional count cannot put aside what an older ledger holds under a random id, which may be a later response. So
 * once the id is reused, its unfinished first response is given again under a key of its own.
 */
export function rekeyedFirst(response: ModelResponse, id: string, { state, lane }: Line): ModelResponse | undefined {
  const known: (KeyedResponse & { unfinished?: ModelResponse }) | undefined = knownAs(id, state, lane.thread);
  if (!known) return undefined;
  const { unfinished, ownersMark } = known;
  const isFirst = response.key === id;
  known.unfinished = isFirst && response.rank === RANK.provisional ? { ...response } : undefined;
  return unfinished && !isFirst ? { ...unfinished, key: `${id}@${ownersMark}`, replaces: [id] } : undefined;
}

const knownAs = (id: string, { keyed }: State, thread?: string): KeyedResponse | undefined =>
  keyed?.find((each) => each.id === id && each.thread === thread);

type LatestLine = KeyedResponse["latest"] & { request?: string; hasCall?: boolean };

function latestLine({ uuid, message, requestId }: Json): LatestLine {
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens } = message?.usage ?? {};
  const stop = optional(message?.stop_reason);
  return {
    uuid: text(uuid),
    request: optional(requestId),
    hasCall: list(message?.content).some(({ type }) => text(type).endsWith("tool_use")),
    prompt: count(input_tokens) + count(cache_read_input_tokens) + count(cache_creation_input_tokens),
    isFinal: stop !== undefined,
    endsTurn: stop === "end_turn" && text(list(message?.content).at(-1)?.type) === "text",
  };
}

/** Tool results may fall between the lines of one response, and its early lines may have placeholders for counts. */
function beginsAnother(record: Json, line: LatestLine, before: LatestLine): boolean {
  if (line.uuid === before.uuid) return false;
  const isRandom = looksRandom(text(record.message?.id));
  // A replay has a new request id, but the same random id and prompt.
  const mayBeSame = isRandom && line.prompt > 0 && line.prompt === before.prompt;
  if (line.request && before.request && line.request !== before.request && !mayBeSame) return true;
  if (text(record.parentUuid) === before.uuid) return false;
  if (record.apiBlockIndex !== undefined) return count(record.apiBlockIndex) === 0;
  // With no call there is no result to fall between, so the conversation has gone on.
  if (!before.hasCall && !line.request && !mayBeSame && (before.prompt || !isRandom)) return true;
  if (!before.isFinal && (line.isFinal || !before.prompt)) return false;
  return line.prompt !== before.prompt || (before.endsTurn && !(mayBeSame && line.request));
}
