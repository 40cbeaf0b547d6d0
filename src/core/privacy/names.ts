// What a name such as DB_PASS, clientSecret or "api key" promises about its value.
import { anyOf, sequence, wordSet, wordsOf } from "./expressions";

/**
 * From the surest to the vaguest: lexers have tokens too, and every map has keys. A `namesake`, such as a page token or
 * a render pass, is usually something else.
 */
export type Role = "password" | "secret" | "token" | "key" | "namesake";

export interface Mention {
  name: string;
  role: Role;
  start: number;
  end: number;
}

/** Every credential's name holds one of these. */
const NAME_STEM = /pass|pw|secret|token|key|cred|auth|psk|pin|cookie|密码|口令|密钥/;
const NAME_END = sequence([anyOf(NAME_STEM), /[\w-]{0,40}(?![\w-])/], "gi");
const NAME_START = /(?<=(?:([A-Za-z]{1,20}) )?([\w-]{0,40}))/y;

const PASSWORD = /(?:password|passwd|passphrase|passwort|passcode)$|^(?:psk|masterauth)$/;
const SHORT_PASSWORD = wordSet("pass pw pwd pin");
const SECRET = /secret$|(?:api|access|secret|private|auth)(?:key|token)$|^(?:credentials?|creds)$/;
const VAGUE = wordSet("key auth authorization cookie");
/** Two words written as one, as in SMTPPASS. */
const JOINED = /^(.{2,})(pass|pwd?|token)$/;
const SECRET_QUALIFIERS = wordSet(`
  api access secret private signing encryption master license licence auth app client account service subscription admin
  shared hmac refresh bearer bot deploy`);
const PUBLIC_QUALIFIERS = wordSet("public pub publishable");
/** Only a word with a second meaning has these. Nothing makes "password" or "secret" harmless. */
const NAMESAKE_QUALIFIERS = new Map([
  ["key", wordSet("foreign cache sort partition idempotency object row map")],
  ["token", wordSet("page next continuation cancellation pad eos bos unk sep cls mask max min")],
  [
    "pass",
    wordSet("first second render compiler by com encom sur tres over under multi sub pre low high band ask get"),
  ],
]);
/** These may follow the word that matters, as in SECRET_KEY_BASE or DB_PASSWORD_PROD. */
const TRAILERS = wordSet("base value val prod production staging stage dev live new old b v hex plain confirmation");
/** After one of these, the value is a fact about the credential. */
const ATTRIBUTES = wordSet(`
  id ids name file path dir url uri endpoint type kind length len size count limit hash digest field label header prefix
  ref arn fingerprint version expiry ttl usage policy regex pattern`);

function roleOfWord(word: string, qualifier: string, isCompound: boolean): Role | undefined {
  if (PASSWORD.test(word)) return "password";
  if (SECRET.test(word)) return "secret";
  const [, opening, stem] = JOINED.exec(word) ?? [];
  if (opening && stem) return roleOfWord(stem, opening, true);
  if (word === "key" && PUBLIC_QUALIFIERS.has(qualifier)) return undefined;
  if (NAMESAKE_QUALIFIERS.get(word)?.has(qualifier)) return "namesake";
  if (SHORT_PASSWORD.has(word)) return isCompound || word.startsWith("pw") ? "password" : "token";
  if (word !== "token" && !VAGUE.has(word)) return undefined;
  if (SECRET_QUALIFIERS.has(qualifier) && (word === "token" || word === "key")) return "secret";
  return word === "token" ? "token" : "key";
}

/** `wordBefore` qualifies a name of one word, as in prose. */
function roleOf(name: string, wordBefore: string): Role | undefined {
  if (/密码|口令|密钥/.test(name)) return "password";
  // In capitals it is a code; otherwise it is what one does to a version.
  if (/^pin$/i.test(name)) return name === "PIN" ? "password" : undefined;
  const words = wordsOf(name).filter((word) => !TRAILERS.has(word) && !/^\d/.test(word));
  const isCompound = words.length > 1;
  const roles = words.map((word, index) => roleOfWord(word, words[index - 1] ?? wordBefore.toLowerCase(), isCompound));
  if (roles.at(-1) || ATTRIBUTES.has(words.at(-1) ?? "")) return roles.at(-1);
  return roles.some((role) => role && role !== "key" && role !== "namesake") ? "key" : undefined;
}

/** Every credential's name in a text, in order. */
export function mentionsIn(text: string): Mention[] {
  const mentions: Mention[] = [];
  for (let match = NAME_END.exec(text); match; match = NAME_END.exec(text)) {
    NAME_START.lastIndex = match.index;
    const [, wordBefore = "", opening = ""] = NAME_START.exec(text) ?? [];
    const name = opening + match[0];
    const role = roleOf(name, wordBefore);
    if (role) mentions.push({ name, role, start: match.index - opening.length, end: NAME_END.lastIndex });
  }
  return mentions;
}
