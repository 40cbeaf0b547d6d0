// Long regular expressions are built from named parts. Repetition is bounded, so that a search stays linear.
type Part = RegExp | string;

const sourceOf = (part: Part): string => (typeof part === "string" ? part : part.source);

export const anyOf = (...parts: Part[]): string => `(?:${parts.map(sourceOf).join("|")})`;

export const sequence = (parts: Part[], flags = ""): RegExp => new RegExp(parts.map(sourceOf).join(""), flags);

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Runs of letters or of digits, with camel case taken apart. */
export const piecesOf = (text: string): string[] => text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];

export const wordsOf = (text: string): string[] => piecesOf(text).map((piece) => piece.toLowerCase());

/** The same line's text before a place, as far back as `length`. */
export function lineBefore(text: string, place: number, length: number): string {
  const before = text.slice(Math.max(0, place - length), place);
  return before.slice(before.lastIndexOf("\n") + 1);
}
