// A real credential can happen to read as a word, a variable or code. So what is given to a credential's name is
// redacted unless there is a better explanation for it.
import type { Form } from "./evidence";
import { wordsOf } from "./expressions";
import type { Role } from "./names";
import { isCode, isPlaceholder, isPointer, isRandom, isRangeOrDate, looksGenerated } from "./shapes";
import { CREDENTIAL_WORDS, FUNCTION_WORDS, isDescribing, STOCK_WORDS, TECHNICAL_TERM } from "./vocabulary";

const SHORTEST = 6;
const COUNT = /^\d{1,6}000$/;
const UNUSUAL_VARIABLE = /^\$[a-z][A-Za-z]+\d?$/;
/** Capitals that can be spoken, as in `token: "IDENTIFIER"`. */
const LEXER_SYMBOL = /^(?!.*[^AEIOUY_]{5})[A-Z_]+$/;

const isKnown = (word: string): boolean => isDescribing(word) || STOCK_WORDS.has(word) || FUNCTION_WORDS.has(word);

/** A variable is named for what it holds, as in `req.body.password2`. */
const namesCredential = (words: string[]): boolean => words.some((word) => CREDENTIAL_WORDS.has(word));

export function isUnexplained(text: string, role: Role, form: Form, isQuoted: boolean): boolean {
  if (role === "key" || form === "adjacent" || text.length < SHORTEST || /\s/.test(text)) return false;
  if (isPlaceholder(text) || isRangeOrDate(text)) return false;
  const plain = text.replace(TECHNICAL_TERM, "text");
  const words = wordsOf(plain);
  if (words.every(isKnown)) return false;
  if (UNUSUAL_VARIABLE.test(text))
    return (role === "password" || form === "literal") && !/pass(?:word|wd)?$|token$/i.test(text);
  if (isPointer(text)) return looksGenerated(text) && !/[{(]|:\/\//.test(text);
  if (isRandom(text) || looksGenerated(text)) return true;
  if (namesCredential(words)) return false;
  if (/^\d+$/.test(text)) return role !== "namesake" && !COUNT.test(text);
  if (isQuoted || form === "literal")
    return /\d/.test(plain) || !(LEXER_SYMBOL.test(text) || (role === "namesake" && words.length === 1));
  if (isCode(text)) return /\d/.test(plain) && !/[([<]/.test(text);
  return /\d|.[@#$%^&*!?+=~]./.test(plain);
}
