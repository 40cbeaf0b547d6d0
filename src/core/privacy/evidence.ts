// How sure it is that a value is a credential, from its name, the way it was given and its looks.
import type { Evidence } from "./detection";
import { piecesOf, wordsOf } from "./expressions";
import type { Role } from "./names";
import { isCode, isPlaceholder, isPointer, isRangeOrDate, isSlug, shapeOf } from "./shapes";
import { isUnexplained } from "./unexplained";
import type { Value } from "./values";
import { CREDENTIAL_WORDS, DESCRIBING_WORDS, FUNCTION_WORDS, isDescribing, TECHNICAL_TERM } from "./vocabulary";

/**
 * - `literal`: in a shell, an env file or a URL, where a bare word can only be the value.
 * - `assigned`: in code or a settings file, where it may be a variable or a type.
 * - `stated`: after "is" in a sentence.
 * - `adjacent`: merely next to the name.
 */
export type Form = "literal" | "assigned" | "stated" | "adjacent";

const SHORTEST = 4;
const SHORTEST_SURE: Record<Role, number> = { password: 6, secret: 8, token: 10, key: 12, namesake: Infinity };
const LONGER_THAN_A_WORD = 15;
/** Past this it is data, and its opening tells as much as the whole. */
const LONGEST_JUDGED = 300;

export function evidenceOf(value: Value, role: Role, form: Form): Evidence | undefined {
  const text = value.text.slice(0, LONGEST_JUDGED);
  if (text.length < SHORTEST) return undefined;
  const isQuoted = value.quote !== "" && value.quote !== "`";
  const isJudged = role !== "namesake" && !isNoValue(text, value.quote, form);
  const evidence = isJudged ? ofShape(text, role, form, isQuoted) : undefined;
  if (!evidence) return isUnexplained(text, role, form, isQuoted) ? "weak" : undefined;
  // Vaults and clusters keep secrets under names, and call the name a secret too.
  const mayBeItsName = role === "secret" && form !== "literal" && isSlug(text);
  return mayBeItsName ? "weak" : evidence;
}

function ofShape(text: string, role: Role, form: Form, isQuoted: boolean): Evidence | undefined {
  switch (shapeOf(text)) {
    case "random":
      return ofRandom(role, form);
    case "mixed":
      return ofMixed(text, role, form, isQuoted);
    case "digits":
      return ofDigits(text, role, form);
    case "words":
      return ofWords(text, role, form, isQuoted);
    case "phrase":
      return ofPhrase(text, role, form, isQuoted);
  }
}

function isNoValue(text: string, quote: string, form: Form): boolean {
  // Single quotes keep a shell from reading a variable.
  const isLiteralDollar = quote === "'" && /^\$[a-z]/.test(text);
  const firstArgument = text.split(/[,;&][A-Za-z_]{3,}[=:]/)[0] ?? text;
  if (isPlaceholder(firstArgument) || (isPointer(firstArgument) && !isLiteralDollar)) return true;
  return form !== "literal" && (quote === "" || quote === "`") && isCode(firstArgument);
}

function ofRandom(role: Role, form: Form): Evidence | undefined {
  if (role !== "key") return "strong";
  if (form === "adjacent") return undefined;
  return form === "assigned" ? "weak" : "strong";
}

function ofMixed(text: string, role: Role, form: Form, isQuoted: boolean): Evidence | undefined {
  const isLong = text.length >= SHORTEST_SURE[role];
  const hasDigit = /\d/.test(text.replace(TECHNICAL_TERM, ""));
  const isIntricate = hasDigit && piecesOf(text).length >= 4 && !/^[a-z\d]+(?:[-_:./][a-z\d]+)+$/i.test(text);
  if (role === "key") return isLong && isIntricate && form === "literal" ? "weak" : undefined;
  if (form === "adjacent" && !isQuoted) {
    if (!isLong || !hasDigit) return undefined;
    if (role === "password") return isIntricate || /^[a-z]{3,}\d{2,}\W?$/i.test(text) ? "strong" : "weak";
    return isIntricate ? "weak" : undefined;
  }
  if (role === "token" && form !== "literal" && !isIntricate) return isLong && hasDigit ? "weak" : undefined;
  if (form === "stated" && !isQuoted && !hasDigit && !/[@$#%^&!]\w/.test(text)) return undefined;
  return isLong ? "strong" : "weak";
}

function ofDigits(text: string, role: Role, form: Form): Evidence | undefined {
  if (isRangeOrDate(text) || !/\d/.test(text) || form === "adjacent" || role === "key") return undefined;
  if (role === "password") return text.length >= SHORTEST_SURE.password ? "strong" : "weak";
  return text.length >= SHORTEST_SURE.key ? "weak" : undefined;
}

function ofWords(text: string, role: Role, form: Form, isQuoted: boolean): Evidence | undefined {
  const words = wordsOf(text.replace(TECHNICAL_TERM, "text"));
  const isTalk = words.every((word) => isDescribing(word) || FUNCTION_WORDS.has(word));
  if (isTalk || role === "key" || (form === "adjacent" && !isQuoted)) return undefined;
  const isLongRun = words.some((word) => word.length >= LONGER_THAN_A_WORD);
  const isPassphrase = isLongRun || (words.length >= 3 && !text.includes("/") && readsAsPassphrase(words));
  if (form === "literal") return role !== "token" || isPassphrase ? "strong" : "weak";
  if (role === "token") return isPassphrase && /^[a-z-]+$/.test(text) ? "weak" : undefined;
  if (isPassphrase) return role === "password" || isQuoted ? "strong" : "weak";
  if (isQuoted) return words.some((word) => CREDENTIAL_WORDS.has(word)) && role !== "password" ? undefined : "weak";
  return role === "password" && !words.some(isDescribing) ? "weak" : undefined;
}

function ofPhrase(text: string, role: Role, form: Form, isQuoted: boolean): Evidence | undefined {
  if (role === "key" || role === "token" || /^[\s,;)+]/.test(text)) return undefined;
  const words = wordsOf(text);
  if (!isQuoted) {
    if (role !== "password" || form === "adjacent" || words.length < 3 || !readsAsPassphrase(words)) return undefined;
    if (words.some((word) => FUNCTION_WORDS.has(word))) return undefined;
    return words.length >= 4 && /^[a-z ]+$/.test(text) ? "strong" : "weak";
  }
  if (form === "literal") return "strong";
  const isMessage = words.filter((word) => DESCRIBING_WORDS.has(word)).length > words.length / 4;
  if (isMessage || words.some((word) => CREDENTIAL_WORDS.has(word))) {
    return /^[a-z]/.test(text) && readsAsPassphrase(words) ? "weak" : undefined;
  }
  return role === "password" && !/^[A-Z][a-z ]+[.!]?$/.test(text) ? "strong" : "weak";
}

/** Words picked at random have no grammar, and are not about credentials. */
function readsAsPassphrase(words: string[]): boolean {
  const talk = words.filter((word) => isDescribing(word) || FUNCTION_WORDS.has(word));
  return talk.length <= words.length / 3 && !/..ed$/.test(words[0] ?? "");
}
