// Sensitive text that a pattern can find. Every quantifier is bounded, so no text can make a search slow.
import { clip, oneLine } from "../format";

export interface Detection {
  kind: string;
  class: "secret" | "personal";
  start: number;
  end: number;
}

interface Pattern {
  kind: string;
  class: Detection["class"];
  /** The first group, where there is one, is the sensitive part. */
  expression: RegExp;
  confirm?: (value: string) => boolean;
}

const PLACEHOLDER =
  /^[$<{%*[(]|^(process|os|env|this|self|req|config|settings)\.|[([]|^(x+|\.+|string|null|none|true|false|required|undefined)$|your[-_]|example|placeholder|redacted/i;
const isLiteral = (value: string): boolean => !PLACEHOLDER.test(value);
const isNotAWord = (value: string): boolean => isLiteral(value) && !/^[A-Za-z._-]+$/.test(value);

function passesLuhn(value: string): boolean {
  const digits = [...value.replace(/\D/g, "")].reverse().map(Number);
  const total = digits.reduce((all, digit, place) => all + (place % 2 ? (2 * digit) % 9 || digit : digit), 0);
  return total % 10 === 0;
}

function passesIbanCheck(value: string): boolean {
  const compact = value.replaceAll(" ", "");
  const digits = [...(compact.slice(4) + compact.slice(0, 4))].map((character) => Number.parseInt(character, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

const secret = (kind: string, expression: RegExp, confirm?: Pattern["confirm"]): Pattern => ({
  kind,
  class: "secret",
  expression,
  confirm,
});
const personal = (kind: string, expression: RegExp, confirm?: Pattern["confirm"]): Pattern => ({
  kind,
  class: "personal",
  expression,
  confirm,
});

const CREDENTIAL_NAME = "(?:password|passwd|passphrase|pwd|secret|(?:api|access|secret|private)[_ -]?key|token)";

const PATTERNS: Pattern[] = [
  secret(
    "credential",
    new RegExp(String.raw`${CREDENTIAL_NAME}["']?\s{0,3}(?:[:=]|\bis)\s{0,3}["']([^"'\n]{6,200})["']`, "dgi"),
    isLiteral,
  ),
  secret(
    "credential",
    new RegExp(String.raw`${CREDENTIAL_NAME}\s{0,3}(?:[:=]|\bis\s)\s{0,3}([^\s"',;]{6,200})`, "dgi"),
    isNotAWord,
  ),
  secret("credential", /\b[A-Z_]{0,30}(?:PASSWORD|SECRET|TOKEN|API_KEY)=([^\s"',;]{6,200})/dg, isLiteral),
  secret("password in a URL", /:\/\/[^\s:/@]{0,100}:([^\s@/]{3,200})@/dg, isLiteral),
  secret("bearer token", /\b(?:Bearer|Basic) ([\w.~+/=-]{16,2000})/dg, isNotAWord),
  secret(
    "API key",
    /\b(?:sk|rk|xox[abeprs]|gh[pousr]|github_pat|glpat|hf|npm)[-_][\w-]{20,250}|\bAIza[\w-]{35}/dg,
    isNotAWord,
  ),
  secret("AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg),
  secret("signed token", /\beyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,2000}/dg),
  secret("private key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\:,]{0,8000}/dg),
  secret("social security number", /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/dg),
  secret("national identity number", /\b[1-9]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dX]\b/dg),
  secret("payment card number", /(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\w-])/dg, passesLuhn),
  secret("bank account number", /\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b/dg, passesIbanCheck),
  personal(
    "e-mail address",
    /(?<![\w.+-])(?!git@|no-?reply@)[\w.+-]{1,64}@(?!\dx\.)(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}\b/dgi,
  ),
  personal(
    "phone number",
    /(?<![\w+])(?:\+[1-9](?:[ .()-]{0,2}\d){8,13}|\(\d{3}\) ?\d{3}-\d{4}|\d{3}-\d{3}-\d{4})(?![\w-])/dg,
  ),
  personal("date of birth", /\b(?:date of birth|dob|born on)\W{1,3}(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4})/dgi),
];

export function detectByPattern(text: string): Detection[] {
  return PATTERNS.flatMap((pattern) =>
    [...text.matchAll(pattern.expression)].flatMap((match) => {
      const [start, end] = match.indices?.at(-1) ?? [0, 0];
      if (pattern.confirm && !pattern.confirm(text.slice(start, end))) return [];
      return [{ kind: pattern.kind, class: pattern.class, start, end }];
    }),
  );
}

export function redact(text: string, detections: Detection[]): string {
  let result = "";
  let done = 0;
  for (const { kind, start, end } of detections.toSorted((a, b) => a.start - b.start)) {
    if (start >= done) result += `${text.slice(done, start)}[redacted ${kind}]`;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

const LONG_WORD = /[\w+=-]{24,}/g;
const looksRandom = (word: string): boolean =>
  /[\da-f]{32}/.test(word) || (/\d.*\d/.test(word) && /[A-Z].*[A-Z]/.test(word));
/** How far past the cut a secret may reach and still be recognised. */
const LOOKAHEAD = 300;

/** The opening of a text, fit to be stored and shown: one line, with anything that may be a secret taken out. */
export function safeLabel(text: string, length = 60): string {
  const opening = text.trimStart().slice(0, length + LOOKAHEAD);
  const secrets = detectByPattern(opening).filter((detection) => detection.class === "secret");
  const masked = redact(opening, secrets).replace(LONG_WORD, (word) => (looksRandom(word) ? "[redacted]" : word));
  return clip(oneLine(masked), length);
}
