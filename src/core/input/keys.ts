// Names the keys that Leeway does not know. Their values are never shown, since any could be a secret.
import leven from "leven";
import { maxBy } from "../collections";
import { safeLabel } from "../privacy/patterns";
import { exact, listed } from "../text";

const MOST_NAMED = 8;
const LONGEST_KEY = 80;
const LETTERS_PER_SLIP = 4;
const MOST_SLIPS = 2;

/** Equal for keys that differ only in letter case and separators. */
export const spelling = (key: string): string => key.toLowerCase().replace(/[\s_.-]/g, "");

export const lastPart = (key: string): string => key.slice(key.lastIndexOf(".") + 1);

export const quotedKey = (key: string): string => `"${safeLabel(key, LONGEST_KEY)}"`;

const letters = (word: string): string => [...word].sort().join("");

/** Letters in the wrong order are one slip. */
const slipsBetween = (a: string, b: string): number => (a !== b && letters(a) === letters(b) ? 1 : leven(a, b));

/** The known key that is a slip or two away, as a whole or in its last part. Of equals, the first. */
export function likelyKey(key: string, known: readonly string[]): string | undefined {
  const typed = spelling(key.slice(0, LONGEST_KEY));
  const slips = (name: string): number =>
    Math.min(slipsBetween(typed, spelling(name)), slipsBetween(typed, spelling(lastPart(name))));
  const nearest = maxBy(known, (name) => -slips(name));
  return nearest && slips(nearest) <= Math.min(MOST_SLIPS, Math.ceil(typed.length / LETTERS_PER_SLIP))
    ? nearest
    : undefined;
}

/** One sentence, without its full stop. */
export function describeUnknownKeys(keys: string[], meant: (key: string) => string | undefined): string {
  const named = keys.slice(0, MOST_NAMED).map((key) => {
    const likely = meant(key);
    return likely ? `${quotedKey(key)} (did you mean ${likely}?)` : quotedKey(key);
  });
  if (keys.length > MOST_NAMED) named.push(`${exact(keys.length - MOST_NAMED)} more`);
  return `Leeway does not know the ${keys.length > 1 ? "keys" : "key"} ${listed(named)}`;
}
