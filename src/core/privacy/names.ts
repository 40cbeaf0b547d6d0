// What a name such as DB_PASS, clientSecret or "api key" promises about its value.
import { wordSet, wordsOf } from "./expressions";

/** From the surest to the vaguest: lexers have tokens too, and every map has keys. */
export type Role = "password" | "secret" | "token" | "key";

/** Every credential's name holds one of these. */
export const NAME_STEM = /pass|pw|secret|token|key|cred|auth|psk|pin|cookie|密码|口令|密钥/;

const PASSWORD =
  /(?:password|passwd|passphrase|passwort|passcode)$|^(?:psk|(?:require|store|key|db|ssh|root|admin)pass|masterauth)$/;
const SHORT_PASSWORD = wordSet("pass pw pwd pin");
const SECRET = /secret$|^(?:api|access|secret|private|auth)(?:key|token)$|^(?:credentials?|creds)$/;
const VAGUE = wordSet("key auth authorization cookie");
const SECRET_QUALIFIERS = wordSet(`
  api access secret private signing encryption master license licence auth app client account service subscription admin
  shared hmac refresh bearer bot deploy`);
const HARMLESS_QUALIFIERS = wordSet(`
  public pub publishable primary foreign cache sort partition idempotency object row map storage page next continuation
  cancellation pad eos bos unk sep cls mask max min first second render compiler has is show use require no host`);
/** These may follow the word that matters, as in SECRET_KEY_BASE or DB_PASSWORD_PROD. */
const TRAILERS = wordSet("base value val prod production staging stage dev live new old b v hex plain confirmation");
/** After one of these, the value is a fact about the credential. */
const ATTRIBUTES = wordSet(`
  id ids name file path dir url uri endpoint type kind length len size count limit hash digest field label header prefix
  ref arn fingerprint version expiry ttl usage policy regex pattern`);

function roleOfWord(word: string, qualifier: string, isCompound: boolean): Role | undefined {
  if (HARMLESS_QUALIFIERS.has(qualifier) && (isCompound || !PASSWORD.test(word))) return undefined;
  if (PASSWORD.test(word)) return "password";
  if (SHORT_PASSWORD.has(word)) return isCompound || word.startsWith("pw") ? "password" : "token";
  if (SECRET.test(word)) return "secret";
  if (word !== "token" && !VAGUE.has(word)) return undefined;
  if (SECRET_QUALIFIERS.has(qualifier) && (word === "token" || word === "key")) return "secret";
  return word === "token" ? "token" : "key";
}

/** `wordBefore` qualifies a name of one word, as in prose. */
export function roleOf(name: string, wordBefore: string): Role | undefined {
  if (/密码|口令|密钥/.test(name)) return "password";
  // In capitals it is a code; otherwise it is what one does to a version.
  if (/^pin$/i.test(name)) return name === "PIN" ? "password" : undefined;
  const words = wordsOf(name).filter((word) => !TRAILERS.has(word) && !/^\d/.test(word));
  const isCompound = words.length > 1;
  const roles = words.map((word, index) => roleOfWord(word, words[index - 1] ?? wordBefore.toLowerCase(), isCompound));
  if (roles.at(-1) || ATTRIBUTES.has(words.at(-1) ?? "")) return roles.at(-1);
  return roles.some((role) => role && role !== "key") ? "key" : undefined;
}
