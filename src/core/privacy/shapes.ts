// What a value looks like, whatever name it was given.
import { anyOf, piecesOf, sequence, wordsOf } from "./expressions";
import { CREDENTIAL_WORDS, PLACEHOLDER_WORDS, STOCK_WORDS, TECHNICAL_TERM } from "./vocabulary";

export type Shape = "random" | "mixed" | "digits" | "words" | "phrase";

const SHORTEST_RANDOM = 16;
const LONGEST_SCRAMBLED_PIECE = 3;

/** Case and digits change too often for it to be made of words. */
function isScrambled(value: string): boolean {
  const pieces = piecesOf(value);
  return pieces.length >= 4 && pieces.join("").length / pieces.length < LONGEST_SCRAMBLED_PIECE;
}

const isRandomRun = (run: string): boolean =>
  run.length >= SHORTEST_RANDOM && (isScrambled(run) || /\d[a-z]+\d|[a-z]\d{4,}[a-z]|[a-f]\d{8}/i.test(run));

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

export const isRandom = (value: string): boolean =>
  value.split(/[^A-Za-z\d+/]/).some(isRandomRun) ||
  UUID.test(value) ||
  (value.length >= SHORTEST_RANDOM && /[a-z]/.test(value) && /[A-Z]/.test(value) && isScrambled(value));

export function shapeOf(value: string): Shape {
  if (/\s/.test(value)) return "phrase";
  if (isRandom(value)) return "random";
  if (!/\p{L}/u.test(value)) return "digits";
  const plain = value.replace(TECHNICAL_TERM, "term");
  return /^[\p{L}_./'’-]+[!?]?$/u.test(plain) && !isScrambled(plain) ? "words" : "mixed";
}

export const isRangeOrDate = (value: string): boolean => /^\d{1,4}(?:[-–./:]\d{1,3})+\+?$/.test(value);

/** Lower-case words and numbers joined by marks, which is how resources are named. */
export const isSlug = (value: string): boolean =>
  /^[a-z]+\d{0,2}(?:[-_./:](?:[a-z]+\d{0,2}|\d{1,4}))+$/.test(value.replace(TECHNICAL_TERM, "term"));

const SHORTEST_GENERATED = 8;
/** Letters that can be spoken, and numbers as people write them. */
const READABLE = /^(?:(?=.*[AEIOUaeiouy])[A-Za-z][a-z]{2,}|\d{4,})$/;

/** Stricter than a shape, since it has to tell a credential from the identifiers around it without a name's help. */
export function looksGenerated(value: string): boolean {
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  if (value.length < SHORTEST_GENERATED || !(hasBothCases || /\d/.test(value))) return false;
  if (
    value.split(/[^A-Za-z\d]/).some((run) => isRandomRun(run) && isScrambled(run) && /\d.*[g-z]|[g-z].*\d/i.test(run))
  )
    return true;
  const pieces = piecesOf(value.replace(TECHNICAL_TERM, "term"));
  const readable = pieces.filter((piece) => READABLE.test(piece)).join("");
  if (pieces.length < 4 || readable.length > pieces.join("").length / 2) return false;
  const switches = value.match(/[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]/g)?.length ?? 0;
  return switches >= Math.max(hasBothCases && /\d/.test(value) ? 2 : 3, value.length / 8);
}

/** Parts of the keys that vendors and standards print in their manuals. */
const PUBLISHED_EXAMPLE = /EXAMPLE|4eC39HqLyjWDarjt|SflKxwRJSMeKKF2Q|QWxhZGRpbjpvcGVu|dXNlcjpwYXNz|dXNlcm5hbWU6cGFz/;
const BLANKED = /x{5}|X{5}|\*{3}|•{3}|\.{3}|…|^(.)\1*$/;
const COUNTING = /^(?:\d|12|123|1234|12345|123456|456|789)$/;

export function isPlaceholder(value: string): boolean {
  if (PUBLISHED_EXAMPLE.test(value) || BLANKED.test(value)) return true;
  if (isRandom(value)) return false;
  const words = wordsOf(value);
  const isStock = (word: string): boolean => STOCK_WORDS.has(word) || CREDENTIAL_WORDS.has(word) || COUNTING.test(word);
  const isPlain = /^[\w\s.:/<>[\]-]+$/.test(value);
  return isPlain && (words.every(isStock) || words.some((word) => PLACEHOLDER_WORDS.has(word)));
}

const VARIABLE_NAME = anyOf(/[A-Z_][A-Z\d_]*/, /[A-Za-z_]+\d?/, /\d/);
const VARIABLE = sequence([/^\\?\$/, VARIABLE_NAME, /(?:$|[/:.,;&[\\"']|->|\$[A-Z_{])/]);
const INTERPOLATION = /^\\?\$[({]|[$#]\{[\w{ ]|\{\{|\$\([a-z]{2,}\b/;
const TEMPLATE_SLOT = /^[<{[(]+[|/]?[A-Za-z_][A-Za-z_ .:|-]*\d?[>}\])]*$|^%(?:\(\w+\))?[a-z]$|^%\w+%$/;
const ENVIRONMENT =
  /^(?:process\.env|os\.(?:environ|getenv)|import\.meta|(?:env|secrets|vars?|settings|config)[.:[(])/i;
const LOCATION = /^(?:[a-z][a-z+]{1,12}:\/\/|arn:|~\/|\.{1,2}\/|[A-Z]:\\|\/[a-z._-]{2,}(?:\/|$))/;
const FILE_NAME = /^[\w./-]+\.(?:[jt]sx?|json|ya?ml|toml|txt|md|pem|key|env|py|go|rs|p12)(?::\d+)*$/;
const CONSTANT_NAME = /^[A-Z]+(?:_[A-Z]*\d{0,3})+$/;
const POINTER = sequence([anyOf(VARIABLE, INTERPOLATION, TEMPLATE_SLOT, LOCATION, FILE_NAME, CONSTANT_NAME)]);

/** It says where a value is to be found, in any language and inside quotes too. */
export const isPointer = (value: string): boolean => POINTER.test(value) || ENVIRONMENT.test(value);

const IDENTIFIER = /[A-Za-z_$][A-Za-z_]*(?:\d{1,3}[A-Za-z_]{3,}|\d{0,2})/;
const MEMBER = sequence(["^", IDENTIFIER, "(?:", /(?:[?!]?\.|::|->)/, IDENTIFIER, ")+"]);
const APPLICATION =
  /^[A-Za-z_]{3,}(?:\d{1,3}[A-Za-z]*)?!?[([<](?:$|["'`/\\{[(]|[\w.,:&*=<[( -]*(?:$|[)\]>](?!\w)|["']))/;
const OPERAND = /^(?:[&*!@:.]|\[\]|-{1,2})[A-Za-z_.-]+$|^[[{(][\\"'[{(]|^[A-Za-z_]+(?:[|,][A-Za-z_]+)*\|[a-z]+$/;
const COMPOUND_NAME = /^_*[A-Za-z][a-z]*(?:[A-Z][a-z]+|[A-Z]{2,}|_[a-z]+)+\d?[?!]?$/;

/** Without quotes, and outside a shell, it is read as an expression or a type. */
export function isCode(value: string): boolean {
  const member = MEMBER.exec(value)?.[0];
  if (member && member.length > 4 && /^(?:$|[([<?!,;|&)}])/.test(value.slice(member.length))) return true;
  if (APPLICATION.test(value)) return !isScrambled(value.split(/["']/)[0] ?? "");
  return OPERAND.test(value) || (COMPOUND_NAME.test(value) && !isScrambled(value));
}
