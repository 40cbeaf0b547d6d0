// The quick scan, which needs no library, and the labels that rest on it.

import { clip, oneLine } from "../text";
import type { Detection } from "./detection";
import { detectFormats } from "./formats";
import { KnownSecrets } from "./known-secrets";
import { detectNamed } from "./named";
import { mentionsIn } from "./names";
import { detectNearby } from "./nearby";
import { detectPositional } from "./positional";
import { redact } from "./redact";

/** Secrets that only the text around them gives away. */
export function detectByContext(text: string): Detection[] {
  const mentions = mentionsIn(text);
  const found = [...detectPositional(text), ...detectNamed(text, mentions)];
  return [...found, ...detectNearby(text, mentions, found)];
}

export const detectByPattern = (text: string): Detection[] => [...detectFormats(text), ...detectByContext(text)];

const LONG_WORD = /[\w+=-]{24,}/g;
const looksRandom = (word: string): boolean =>
  /[\da-f]{32}/.test(word) || (/\d.*\d/.test(word) && /[A-Z].*[A-Z]/.test(word));
/** How far past the cut a secret may reach and still be recognised. */
const LOOKAHEAD = 300;

/** The opening of a text, fit to be stored and shown: one line, without personal data or what may be a secret. */
export function safeLabel(text: string, length = 60): string {
  const opening = text.trimStart().slice(0, length + LOOKAHEAD);
  const detections = detectByPattern(opening);
  const known = new KnownSecrets();
  known.learn(opening, detections);
  const masked = redact(opening, [...detections, ...known.find(opening)]);
  return clip(oneLine(masked.replace(LONG_WORD, (word) => (looksRandom(word) ? "[redacted]" : word))), length);
}
