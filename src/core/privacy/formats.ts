// Keys, identity numbers and personal data, which are known by their own form.
import type { Detection, Evidence } from "./detection";
import { anyOf, lineBefore, sequence } from "./expressions";
import { isPlaceholder, isRandom } from "./shapes";

type Judge = (value: string, before: string) => Evidence | undefined;

interface Format {
  kind: string;
  class: Detection["class"];
  expression: RegExp;
  judge: Judge;
}

const always: Judge = () => "strong";
const unlessPlaceholder: Judge = (value) => (isPlaceholder(value) ? undefined : "strong");

function judgeKey(value: string): Evidence | undefined {
  if (isPlaceholder(value) || !(isRandom(value) || /[A-Za-z\d]{20}/.test(value))) return undefined;
  return /^.k[-_]test[-_]/.test(value) ? "weak" : "strong";
}

/** The numbers that payment services and standards publish for tests. */
const TEST_CARD =
  /^(?:(\d\d)\1{6}|4111111|4000000|4000056|4000002|4012888|5555555|5105105|5200828|3782822|3714496|3787344|6011111|6011000|3530111|3566002)/;
const EXAMPLE_IBAN = /^(?:GB82WEST|GB29NWBK|GB33BUKB|DE893704|FR142004|NL91ABNA)/;
const EXAMPLE_SSN = /^(?:123-45-6789|078-05-1120|(\d)\1\1-\1\1-\1{4})$/;

function judgeCard(value: string, before: string): Evidence | undefined {
  const number = value.replace(/\D/g, "");
  const digits = [...number].reverse().map(Number);
  const total = digits.reduce((all, digit, place) => all + (place % 2 ? (2 * digit) % 9 || digit : digit), 0);
  if (total % 10 || TEST_CARD.test(number)) return undefined;
  // One in ten of all long numbers passes the check.
  return /^\d{4}[ -]\d{4}/.test(value) || /card|visa|amex|\bcc\b|\bpan\b/i.test(before) ? "strong" : "weak";
}

function judgeIban(value: string): Evidence | undefined {
  const compact = value.replaceAll(" ", "");
  const digits = [...(compact.slice(4) + compact.slice(0, 4))].map((character) => Number.parseInt(character, 36));
  return BigInt(digits.join("")) % 97n === 1n && !EXAMPLE_IBAN.test(compact) ? "strong" : undefined;
}

function judgeNationalId(value: string): Evidence {
  const total = [...value].reduce((all, digit) => (2 * all + (digit === "X" ? 10 : Number(digit))) % 11, 0);
  return total === 1 ? "strong" : "weak";
}

const KEY_PREFIX = anyOf(/sk|rk|whsec|xox[abeprs]|gh[pousr]|github_pat|glpat|hf|npm|pypi|xai|dop_v1|sbp/);
const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/;
const KEY_BREAK = /(?:[\s"'+>]|\\[rn]){1,40}/;
const KEY_FIELDS = sequence(["(?:", KEY_BREAK, /[A-Z][\w-]{1,20}: [^\n\\]{1,80}/, "){0,3}"]);
const KEY_BODY = sequence([
  "(?:",
  KEY_BREAK,
  ")?",
  /[A-Za-z\d+/=]{16,}/,
  "(?:",
  KEY_BREAK,
  /[A-Za-z\d+/=]{16,}/,
  "){0,400}",
]);
const KEY_FOOTER = /(?:[\w\s+/=\\"'>]{0,100}-----END [A-Z ]{0,40}-----)?/;

const secret = (kind: string, expression: RegExp, judge: Judge): Format => ({
  kind,
  class: "secret",
  expression,
  judge,
});
const personal = (kind: string, expression: RegExp): Format => ({ kind, class: "personal", expression, judge: always });

const FORMATS: Format[] = [
  secret(
    "API key",
    sequence([anyOf(sequence([/\b/, KEY_PREFIX, /[-_][\w-]{20,}/]), /\bAIza[\w-]{35}/)], "g"),
    judgeKey,
  ),
  secret("AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g, unlessPlaceholder),
  secret("signed token", /(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{8,2000}/g, unlessPlaceholder),
  secret("private key", sequence([KEY_HEADER, KEY_FIELDS, KEY_BODY, KEY_FOOTER], "g"), always),
  secret("social security number", /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/g, (value) =>
    EXAMPLE_SSN.test(value) ? undefined : "strong",
  ),
  secret("national identity number", /\b[1-9]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dX]\b/g, judgeNationalId),
  secret("payment card number", /(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\w-])/g, judgeCard),
  secret("bank account number", /\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b/g, judgeIban),
  personal(
    "e-mail address",
    /(?<![\w.+-])(?!git@|no-?reply@)[\w.+-]{1,64}@(?!\dx\.)(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}\b/gi,
  ),
  personal(
    "phone number",
    /(?<![\w+])(?:\+[1-9](?:[ .()-]{0,2}\d){8,13}|\(\d{3}\) ?\d{3}-\d{4}|\d{3}-\d{3}-\d{4})(?![\w-])/g,
  ),
  personal(
    "date of birth",
    /\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?<=\b(?:date of birth|dob|born on)\W{1,3}[\d/.-]{5,12})/gi,
  ),
];

export function detectFormats(text: string): Detection[] {
  const detections: Detection[] = [];
  for (const { kind, class: type, expression, judge } of FORMATS) {
    // `matchAll` would copy the expression, and this runs for every label of a transcript.
    for (let match = expression.exec(text); match; match = expression.exec(text)) {
      const evidence = judge(match[0], lineBefore(text, match.index, 40));
      if (evidence) detections.push({ kind, class: type, evidence, start: match.index, end: expression.lastIndex });
    }
  }
  return detections;
}
