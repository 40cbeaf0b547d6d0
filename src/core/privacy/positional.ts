// Passwords that are known by their place: in a program's arguments, a URL or a statement.
import type { Detection } from "./detection";
import { evidenceOf, type Form } from "./evidence";
import { anyOf, lineBefore, sequence } from "./expressions";
import type { Role } from "./names";
import { isPlaceholder, isRandom, looksGenerated } from "./shapes";
import { endOf, type Value, valueAt } from "./values";

interface Place {
  kind: string;
  /** Ends where the value begins. */
  before: RegExp;
  /** The value is `user:password`, or uses this other separator. */
  afterUser?: string;
  role?: Role;
  form?: Form;
}

/** The arguments of one command, which may go on over continued lines. */
const ARGUMENTS = /(?=\s)(?:[^\n|;&]|\\\r?\n|&(?=\w)){0,300}?\s/;

const option = (programs: RegExp, flag: RegExp, afterUser?: string): Place => ({
  kind: "password in a command",
  before: sequence([/\b/, anyOf(programs), /(?:\.exe)?/, ARGUMENTS, anyOf(flag)], "g"),
  afterUser,
});

const PLACES: Place[] = [
  option(/mysql[a-z]{0,8}|mariadb(?:-[a-z]{1,8})?|7za?|unrar|rar/, /-p(?=\S)/),
  option(/sshpass/, /(?<=sshpass(?: -\w)? )-p ?/),
  option(/(?:docker|podman|buildah|nerdctl|skopeo|oras|registry|az|oc|cf) login|mongo[a-z]{0,7}|twine/, /-p[ =]?/),
  { ...option(/gh secret set/, /--body[ =]|-b /), role: "secret" },
  option(/redis-cli|valkey-cli|redis-benchmark/, /-a /),
  option(/sqlcmd|bcp|ipmitool|mosquitto_[ps]ub|zip|unzip/, /-P ?/),
  option(/ldap[a-z]{3,6}|add-generic-password/, /-w /),
  option(/ssh-keygen/, /-[NP] /),
  option(/openssl/, /-k |-pass(?:in|out|word)? pass:/),
  option(/htpasswd/, /-[A-Za-z]{0,3}b[A-Za-z]{0,3} \S{1,200} \S{1,60} /),
  option(/curl|https?|xh/, /-[A-Za-z]{0,4}[uU] ?|--(?:proxy-)?user[ =]|-a |--auth[ =]/, ":"),
  option(/smbclient|rpcclient/, /-U ?/, "%"),
  {
    kind: "password in a command",
    before: /\b(?:echo|printf) (?:-n )?(?=[^\n|]{1,200}\| ?(?:sudo -S|[^\n|]{0,200}--(?:password-stdin|with-token)))/g,
  },
  { kind: "password in a command", before: /\becho (?=[^\n|]{1,200}\| ?(?:sudo )?chpasswd)/g, afterUser: ":" },
  { kind: "credential", before: /\bidentified (?:with \w{1,40} )?by (?=["'])/gi },
  { kind: "credential", before: /(?:auth ?= ?|BasicAuth|\.login)\(["'][^"'\n]{1,80}["'], ?(?=["'])/g },
  {
    kind: "credential",
    before: /\b(?:login|credentials|creds)(?: are| is| with| as|:) [\w.@-]{1,60} ?[/:] ?/gi,
    form: "adjacent",
  },
  {
    kind: "credential",
    before: /\b(?:use|using|with|enter|type) (?=\S{4,200} (?:as|for) (?:\w{1,20} ){0,2}password\b)/gi,
    form: "adjacent",
  },
  { kind: "credential", before: /\bvault login /g, role: "token", form: "adjacent" },
  { kind: "bearer token", before: /\b(?:Bearer|Basic) /g, role: "token", form: "adjacent" },
];

/** The password reaches to the last `@` before the host, since people paste it without escaping. */
const URL_PASSWORD = /:\/\/([^\s:/]{0,100}):(?!\d{1,5}[/?][^\s@]{0,200}:\/\/)([^\s"`]{1,200})@(?=[\w[$<{])/g;

const PORT_AND_PATH = /^\d{1,5}[/?]/;
const SCHEME_WITHOUT_PATHS = /(?:postgres(?:ql)?|mysql|mariadb|mssql|mongodb|rediss?|amqps?|smtps?)(?:\+\w+)?$/;

const URL_TOKEN = /:\/\/([\w-]{20,200})(?::x-oauth-basic)?@/g;

export function detectPositional(text: string): Detection[] {
  const detections = PLACES.flatMap((place) => detectAt(place, text));
  return text.includes("://") ? [...detections, ...detectInUrls(text), ...detectUrlTokens(text)] : detections;
}

function detectUrlTokens(text: string): Detection[] {
  return [...text.matchAll(URL_TOKEN)].flatMap(({ index, 1: user = "" }): Detection[] => {
    const start = index + "://".length;
    if (!isRandom(user) || isPlaceholder(user)) return [];
    // Some services put a public key in this place.
    return [{ kind: "credential", class: "secret", evidence: "weak", start, end: start + user.length }];
  });
}

function detectAt({ kind, before, afterUser, role = "password", form = "literal" }: Place, text: string): Detection[] {
  const detections: Detection[] = [];
  before.lastIndex = 0;
  while (before.test(text)) {
    const argument = valueAt(text, before.lastIndex);
    before.lastIndex = endOf(argument);
    const value = afterUser ? withoutUser(argument, afterUser, text.charAt(endOf(argument))) : argument;
    const isNextOption = !value.quote && /^--?[a-z-]+$/.test(value.text);
    const evidence = !isNextOption && evidenceOf(value, role, form);
    if (evidence) detections.push({ kind, class: "secret", evidence, start: value.start, end: endOf(value) });
  }
  return detections;
}

/** `next` follows the argument. Without quotes, a closing separator was left there as the sentence's own mark. */
function withoutUser({ text, start, quote }: Value, separator: string, next: string): Value {
  const place = (text + next).indexOf(separator);
  // Some services take a key as the user, with no password.
  if (place >= text.length - 1 && place > 20) return { text: text.slice(0, place), start, quote };
  const password = place < 0 ? "" : text.slice(place + 1);
  const inner = valueAt(password, 0);
  const offset = start + text.length - password.length;
  return inner.quote && !quote ? { ...inner, start: offset + inner.start } : { text: password, start: offset, quote };
}

/** `host:3000/users/@me` has the form of a user and a password too. */
function isPortAndPath(text: string, scheme: string): boolean {
  if (!PORT_AND_PATH.test(text)) return false;
  if (/\?\w+=|\/$/.test(text)) return true;
  return !SCHEME_WITHOUT_PATHS.test(scheme) && !looksGenerated(text);
}

function detectInUrls(text: string): Detection[] {
  return [...text.matchAll(URL_PASSWORD)].flatMap((match): Detection[] => {
    const [, user = "", greedy = ""] = match;
    // An `@` in the path or the query comes after the host.
    const password = greedy.split(/@[\w.:-]{4,}[/?,]/)[0] ?? greedy;
    if (isPortAndPath(password, lineBefore(text, match.index, 30))) return [];
    const start = match.index + "://".length + user.length + 1;
    const evidence = password !== user && evidenceOf({ text: password, start, quote: "" }, "password", "literal");
    return evidence
      ? [{ kind: "password in a URL", class: "secret", evidence, start, end: start + password.length }]
      : [];
  });
}
