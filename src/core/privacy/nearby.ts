// A generated-looking word near a credential's name, however the sentence is put. That is only ever weak evidence.
import type { Detection } from "./detection";
import { lineBefore } from "./expressions";
import type { Mention } from "./names";
import { isCode, isPlaceholder, isPointer, looksGenerated } from "./shapes";
import { endOf, type Value, withoutClosingMarks } from "./values";

const REACH = { before: 40, after: 80 };
const LONG_ENOUGH_WORD = /[^\s"'`“”‘’，。；]{8,}/g;
/** A quick test that spares ordinary words the slower ones. */
const MORE_THAN_A_WORD = /\d|.[A-Z]/;
/** Brackets, emphasis and a name that is joined to the value. */
const OPENING = /^(?:[([{<]|\*\*)*(?:[A-Za-z_-]{3,40}[=:]{1,3}(?=[^=/]))?/;
const HEXADECIMAL = /^[\da-f-]+$/i;
const SHORTEST_HEXADECIMAL = 20;
const CALLED_AN_ID = /(?:\b|_)(?:commit|sha\d{0,3}|hash|digest|checksum|integrity|rev|session|(?:uu)?id)\W{1,4}$/i;

/** `found` is what surer rules have taken, and they know better where a value ends. */
export function detectNearby(text: string, mentions: Mention[], found: Detection[]): Detection[] {
  if (!mentions.length) return [];
  const detections: Detection[] = [];
  const taken = found.toSorted((a, b) => a.start - b.start);
  let [nextMention, nextTaken] = [0, 0];
  for (const { 0: word, index } of text.matchAll(LONG_ENOUGH_WORD)) {
    if (!MORE_THAN_A_WORD.test(word)) continue;
    const end = index + word.length;
    while ((mentions[nextMention]?.end ?? Infinity) + REACH.after < index) nextMention++;
    while ((taken[nextTaken]?.end ?? Infinity) <= index) nextTaken++;
    const mention = mentions[nextMention];
    if (!mention) break;
    if (mention.start - REACH.before > end || (taken[nextTaken]?.start ?? Infinity) < end) continue;

    const opening = OPENING.exec(word)?.[0].length ?? 0;
    const value = { text: withoutClosingMarks(word.slice(opening)), start: index + opening, quote: "" };
    if (mayBeCredential(text, value, mention))
      detections.push({ kind: "credential", class: "secret", evidence: "weak", start: value.start, end: endOf(value) });
  }
  return detections;
}

function mayBeCredential(text: string, value: Value, mention: Mention): boolean {
  const opening = value.text.slice(0, 300);
  const isLikely = HEXADECIMAL.test(opening) ? isHandedOver(text, value, mention) : looksGenerated(opening);
  if (!isLikely || isPlaceholder(opening) || isPointer(opening) || isCode(opening)) return false;
  return !CALLED_AN_ID.test(lineBefore(text, value.start, 20));
}

/** Most hexadecimal words are commits and ids, so one must follow a sure name and end its sentence. */
const isHandedOver = (text: string, value: Value, { role, end }: Mention): boolean =>
  value.text.length >= SHORTEST_HEXADECIMAL &&
  role !== "key" &&
  role !== "namesake" &&
  end <= value.start &&
  /^["'`]?(?:\.?\r?\n|\. |\.?$)/.test(text.slice(endOf(value), endOf(value) + 5));
