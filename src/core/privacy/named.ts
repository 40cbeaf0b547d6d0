// Values that follow a credential's name: in env files, settings, code, headers, options and sentences.
import type { Detection, Evidence } from "./detection";
import { evidenceOf, type Form } from "./evidence";
import { anyOf, lineBefore, sequence } from "./expressions";
import type { Mention, Role } from "./names";
import { isRandom, shapeOf } from "./shapes";
import { clauseAt, endOf, type Value, valueAt } from "./values";

const GAP = /[ \t]{0,40}/;
const AFTER_NAME = /(?:\\?["'`])?(?:\]|\*\*)?/;
const TYPE = /(?:\??: ?&?[A-Za-z][\w.[\]]{1,20}(?= ?= ?["'])| string(?= =))?/;
const SIGN = anyOf(
  /:=|=>|\?=|[=!]==?(?= ?["'])/,
  /=(?!=)|(?<=[A-Z])=(?==[A-Za-z]{1,20}\d)/,
  /:(?![:/])(?:\*\*(?= ))?/,
  /[：是]/,
);
const VALUE_FIELD = /["']?,?\s{1,40}["']?value["']?\s?[:=] ?/;
const OWNER = /(?: code)?(?: (?:for|of|on|to)(?: [\w@.'’-]{1,40}){1,4}?)?/;
const VERB = /(?: (?:is|was)(?: now| still| set to| changed to)?| (?:should|will) be| to| as):?/;
const NEXT_LINE = /(?: is)?(?::| =) ?[|>]?-?\r?\n{1,2}(?:```\w{0,10}\n)?[ \t]{0,40}(?=\S{1,300}(?:\r?\n|$))/;

/** How a name is joined to its value. The first that fits is taken. */
const LINKS: [Form, RegExp][] = [
  ["assigned", sequence([VALUE_FIELD], "y")],
  ["adjacent", sequence([NEXT_LINE], "y")],
  ["assigned", sequence([AFTER_NAME, TYPE, GAP, SIGN, GAP], "y")],
  ["assigned", />(?=[^<\n]{1,200}<\/)/y],
  ["stated", sequence([AFTER_NAME, OWNER, anyOf(VERB, ":"), / {1,4}/], "y")],
  ["adjacent", /(?:["'], ?|\()(?=["'])|`? {1,8}(?:[|–—-] {1,8})?/y],
];

const AUTHORIZATION_SCHEME = /(?:Bearer|Basic|Token|ApiKey|Bot) /iy;
const SAID_TO_BE_MADE_UP = /\b(?:fixtures?|dummy|fake|mock|for example|e\.g\.|expect\(|assert)/i;

const LONGEST_REREAD = 200;

interface Credential {
  value: Value;
  evidence: Evidence;
}

export function detectNamed(text: string, mentions: Mention[]): Detection[] {
  const detections: Detection[] = [];
  let done = 0;
  for (const mention of mentions) {
    const { name, role, start, end } = mention;
    if (end <= done) continue;
    const link = linkAfter(text, name, end);
    const isVariable = text[start - 1] === "$";
    if (!link || (isVariable && link.form !== "assigned")) continue;

    const word = valueAt(text, link.end);
    const found = isWorkingDirectory(text, mention, word) ? undefined : credentialIn(text, word, role, link.form);
    // A long word is read once, however many names it holds.
    if (found || word.text.length > LONGEST_REREAD) done = endOf(found?.value ?? word);
    if (!found) continue;
    const { value, evidence } = found;
    const isMadeUp = !isRandom(value.text) && SAID_TO_BE_MADE_UP.test(lineBefore(text, start, 80));
    const strength = isMadeUp ? "weak" : evidence;
    detections.push({ kind: "credential", class: "secret", evidence: strength, start: value.start, end: endOf(value) });
  }
  return detections;
}

/** PWD is a password in a connection string, and the shell's own variable elsewhere. */
const isWorkingDirectory = (text: string, { name, start }: Mention, value: Value): boolean =>
  /^(?:OLD)?PWD$/.test(name) &&
  !value.quote &&
  !/; ?$/.test(lineBefore(text, start, 2)) &&
  shapeOf(value.text) === "words";

function linkAfter(text: string, name: string, place: number): { form: Form; end: number } | undefined {
  for (const [form, expression] of LINKS) {
    expression.lastIndex = place;
    const link = expression.exec(text)?.[0];
    if (link === undefined) continue;
    const isOption = /^(?:--[\w-]+|-[a-z-]+)$/.test(name) && (link === " " || link === "=");
    const isEnvironment = link === "=" && !/[a-z]/.test(name);
    return { form: isOption || isEnvironment ? "literal" : form, end: place + link.length };
  }
  return undefined;
}

function credentialIn(text: string, word: Value, role: Role, form: Form): Credential | undefined {
  AUTHORIZATION_SCHEME.lastIndex = word.start;
  if (AUTHORIZATION_SCHEME.test(text))
    return judged(valueAt(text, AUTHORIZATION_SCHEME.lastIndex), "token", "assigned");
  if (form === "adjacent" && !word.quote && word.text.startsWith("-")) return undefined;
  if (word.quote || shapeOf(word.text) !== "words") return judged(word, role, form);

  if (form === "literal") return judgedArgument(text, word, role);
  const clause = clauseAt(text, word.start);
  const passphrase = clause && clause.text.length > word.text.length && judged(clause, role, form);
  if (passphrase) return passphrase;
  // A plain word that a sentence goes on from is a part of that sentence.
  const found = judged(word, role, form);
  return found?.evidence === "strong" || clause?.text === word.text ? found : undefined;
}

/** Sentences mention options too, as in "the --password option", so a word after a space proves less. */
function judgedArgument(text: string, word: Value, role: Role): Credential | undefined {
  if (word.text.startsWith("-")) return undefined;
  const isLoneWord = text[word.start - 1] === " " && /^[A-Za-z]{1,14}$/.test(word.text);
  if (!isLoneWord) return judged(word, role, "literal");
  const isInSentence = /^ [a-z]+ [a-z]/.test(text.slice(endOf(word), endOf(word) + 20)) || /^[A-Z]+$/.test(word.text);
  const found = isInSentence ? undefined : judged(word, role, "literal");
  return found && { value: word, evidence: "weak" };
}

function judged(value: Value, role: Role, form: Form): Credential | undefined {
  const evidence = evidenceOf(value, role, form);
  return evidence && { value, evidence };
}
