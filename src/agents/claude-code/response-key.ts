// Which response a line belongs to. Anthropic's ids say so, but a gateway may give one id to many responses.

import { pushBounded } from "../../core/collections";
import { count, type Json, list, optional, text } from "../kit/json";
import type { KeyedResponse, Line } from "./state";

const ANTHROPIC_ID = /^msg_(bdrk_|vrtx_)?01\w{22}$/;
const REMEMBERED_IDS = 16;

/** Anything plainer, such as a word or a counter, is likely to come up in other sessions too. */
const looksRandom = (id: string): boolean => id.length >= 16 && /\d/.test(id) && new Set(id).size >= 8;

/** Earlier releases of Leeway kept every response under its id. A random id is still the key of its first response. */
export const retiresId = (key: string, id: string): boolean => key !== id && !looksRandom(id);

/** Asking twice about one line gives the same key. */
export function responseKey(record: Json, { state, lane, time }: Line): string {
  const { message } = record;
  const [id, uuid, requestId] = [text(message?.id), text(record.uuid), text(record.requestId)];
  if (!id) return requestId || uuid || `${state.session}@${time}`;
  // Without the chain of records, nothing tells a new response from a further line of the last.
  if ((requestId && ANTHROPIC_ID.test(id)) || !uuid || record.parentUuid === undefined) return id;

  const latest = latestLine(record);
  // A fork's copy keeps its uuid. A replay under a new request id keeps only its counts.
  const mark = requestId && latest.isFinal ? String(latest.prompt) : uuid;
  state.keyed ??= [];
  let known = state.keyed.find((each) => each.id === id && each.thread === lane.thread);
  if (!known) {
    known = { id, thread: lane.thread, mark, ownersMark: looksRandom(id) ? mark : undefined, latest };
    pushBounded(state.keyed, known, REMEMBERED_IDS);
  } else if (beginsAnother(record, latest, known.latest)) known.mark = mark;
  known.latest = latest;
  return known.mark === known.ownersMark ? id : `${id}@${known.mark}`;
}

type LatestLine = KeyedResponse["latest"];

function latestLine({ uuid, message }: Json): LatestLine {
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens } = message?.usage ?? {};
  const stop = optional(message?.stop_reason);
  return {
    uuid: text(uuid),
    prompt: count(input_tokens) + count(cache_read_input_tokens) + count(cache_creation_input_tokens),
    isFinal: stop !== undefined,
    endsTurn: stop === "end_turn" && text(list(message?.content).at(-1)?.type) === "text",
  };
}

/** Tool results may fall between the lines of one response, and its early lines may have placeholders for counts. */
function beginsAnother(record: Json, line: LatestLine, before: LatestLine): boolean {
  if (line.uuid === before.uuid || text(record.parentUuid) === before.uuid) return false;
  if (record.apiBlockIndex !== undefined) return count(record.apiBlockIndex) === 0;
  if (!before.isFinal && (line.isFinal || !before.prompt)) return false;
  return line.prompt !== before.prompt || (before.endsTurn && !record.requestId);
}
