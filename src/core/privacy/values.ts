// Where a value ends. Any punctuation may be part of it, so only quotes, spaces and a list's next field end it.
import { anyOf, lineBefore, sequence } from "./expressions";

export interface Value {
  text: string;
  start: number;
  /** The mark around it, or nothing. */
  quote: string;
}

const OPENING_QUOTE = /(?:[bfru$](?=["']))?("""|'''|\\?["']|[`“‘])/y;
const CLOSING_QUOTES: Record<string, string> = { "“": "”", "‘": "’" };
const LONGEST_QUOTED = 2000;

const NEXT_COMMAND = /&&(?=\s|$|[a-z./]{2,20}\s)/;
const CONNECTION_FIELD = /;(?:Server|Host|Port|Database|Data Source|Initial Catalog|User(?: I[Dd]|name)?|U[Ii][Dd])=/;
const WORD_END = anyOf(/[\s，。；]/, NEXT_COMMAND, CONNECTION_FIELD, /<\/[A-Za-z]{3}/, /\\n(?:\\n|[A-Z_]{3})/, "$");
const FIELD_NAME = /(?:[A-Za-z][a-z_]{3,30}(?: ?[A-Z][A-Za-z]{1,20}){0,3}|[Uu]id|UID|ssl|db)=/;
const BARE_END = sequence([WORD_END], "g");
/** A URL's query and a connection string: what stands before one of their values, and what ends it. */
const FIELD_LISTS = [
  { before: /[?&][\w.-]{1,60}=$/, end: sequence([anyOf(WORD_END, sequence(["&", FIELD_NAME]))], "g") },
  { before: /; ?[\w .-]{1,40}=$/, end: sequence([anyOf(WORD_END, sequence([";", FIELD_NAME]))], "g") },
];
const QUOTE_BEFORE_BREAK = /\\?["'](?=$|[,;.:)\]}>|&*`])|`/g;
const SENTENCE_MARKS = ".,;:\"'`\\";
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };

export const valueAt = (text: string, place: number): Value => quotedAt(text, place) ?? bareAt(text, place);

function quotedAt(text: string, place: number): Value | undefined {
  OPENING_QUOTE.lastIndex = place;
  const quote = OPENING_QUOTE.exec(text)?.[1];
  if (!quote) return undefined;
  const start = OPENING_QUOTE.lastIndex;
  const closing = CLOSING_QUOTES[quote] ?? quote;
  const limit = Math.min(text.length, start + LONGEST_QUOTED);
  let end = start;
  for (; end < limit && (text[end] !== "\n" || quote.length === 3); end++) {
    if (text.startsWith(closing + closing, end) && quote === "'" && end > start) end++;
    else if (text.startsWith(closing, end)) return { text: text.slice(start, end), start, quote };
    else if (text[end] === "\\") end++;
  }
  // The closing mark may have been cut off, or this one may have closed an earlier string.
  return /\w/.test(text.charAt(start)) ? { ...bareAt(text, start), quote } : { text: "", start, quote };
}

function bareAt(text: string, start: number): Value {
  const before = lineBefore(text, start, 200);
  const end = FIELD_LISTS.find((list) => list.before.test(before))?.end ?? BARE_END;
  end.lastIndex = start;
  const word = text.slice(start, end.exec(text)?.index);
  const enclosing = [...word.matchAll(QUOTE_BEFORE_BREAK)].find(([mark]) => before.includes(mark));
  return { text: withoutClosingMarks(word.slice(0, enclosing?.index)), start, quote: "" };
}

export function withoutClosingMarks(word: string): string {
  const unopened = Object.entries(OPENERS).flatMap(([closer, opener]) => (word.includes(opener) ? [] : [closer]));
  let end = word.length;
  while (end && (SENTENCE_MARKS.includes(word.charAt(end - 1)) || unopened.includes(word.charAt(end - 1)))) end--;
  return word.slice(0, end);
}

export const endOf = ({ start, text }: Value): number => start + text.length;

/** A value without quotes together with the words after it, if they finish a line or a clause. */
export function clauseAt(text: string, start: number): Value | undefined {
  // Here and not at the top, since a pattern with a Unicode class is slow to make.
  const toClauseEnd = /[\p{L}\d-]{1,30}(?: [\p{L}\d-]{1,30}){0,23}(?=[ \t]{0,8}(?:$|[\r\n#]|[.,;!)"'`](?!\w)))/uy;
  toClauseEnd.lastIndex = start;
  const words = toClauseEnd.exec(text)?.[0];
  return words === undefined ? undefined : { text: words, start, quote: "" };
}
