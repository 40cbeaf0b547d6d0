// What a section is for. Only a heading as a whole can say so: "Background" does, and "Background jobs" does not.
import { above, type Part } from "./outline";

/** `work` announces the tasks. `criteria` and `excluded` hold none. `checks` and `about` seldom do. */
export type Purpose = "work" | "criteria" | "excluded" | "checks" | "about";

const QUALIFIER =
  "(?:key|main|proposed|recommended|suggested|detailed|required|remaining|next|open|known|current|manual|automated|final|overall|technical|design|code|high-level|implementation|execution|functional|non-functional|global|quick|user|e2e|end-to-end|step-by-step|ordered|product) ";
const PHRASES: [Purpose, string][] = [
  [
    "criteria",
    String.raw`(?:\w+ )?criteria(?: for .*)?|acceptance(?: \w+)?|definition of done|done when|success metrics`,
  ],
  [
    "excluded",
    "out of scope(?: for .*)?|what not to do|non-goals?|(?:what we(?:['’]re| are) )?not (?:doing|changed|in scope)|future(?: \\w+)?|deferred(?: .*)?|questions|alternatives(?: \\w+)?|follow-ups?",
  ],
  [
    "work",
    "(?:tasks?|steps|to-?dos?|work|changes?|units|phases|milestones|plan|implementation|approach|solution|fix(?:es)?|roadmap|actions?|execution)(?: (?:list|map|items|breakdown|order|sequence|details|plan|required|needed|to .*))?",
  ],
  [
    "checks",
    "(?:verification|validation|testing|test|qa|e2e|review)(?: (?:plan|steps|strategy|checklist|contract|spec|errata))?|how to (?:test|verify)|deliverables checklist",
  ],
  [
    "about",
    String.raw`context|background|overview|summary|goals?|objectives?|motivation|why|scope|problems?(?: \w+)?|root causes?|findings|analysis|state(?: analysis)?|desired end state|requirements(?: trace)?|assumptions|constraints|prerequisites|dependencies|decisions|considerations|risks?|mitigations?|notes?|references|sources|research|(?:table of )?contents|benefits|rollback(?: \w+)?|edge cases|strategy|architecture|(?:data )?flow|behaviou?r|appendix|files to (?:add or )?touch`,
  ],
];
const PURPOSES = PHRASES.map(([purpose, phrase]) => ({
  purpose,
  pattern: new RegExp(`^(?:${QUALIFIER}){0,3}(?:${phrase})$`, "i"),
}));

/** "Risks & Dependencies" has a purpose because each half has one. */
function purposeOfTitle(title: string): Purpose | undefined {
  const [opening = "", subject] = title
    .slice(0, 100)
    .replace(/\s\(.*|^[^\p{L}]+|[^\p{L}\d]+$/gu, "")
    .split(/: | [—–-] /);
  const phrases = opening.split(/ (?:and|&|\/) |, /i);
  const purposes = phrases.map((phrase) => PURPOSES.find(({ pattern }) => pattern.test(phrase))?.purpose);
  const purpose = purposes.includes(undefined) ? undefined : purposes[0];
  // "Notes: the list page" is about a page.
  return subject && purpose === "about" ? undefined : purpose;
}

export const isWorkTitle = (title: string): boolean => purposeOfTitle(title) === "work";

const purposes = new WeakMap<Part, Purpose | undefined>();

/** A document's title and a heading with a worded label ("Phase 3: Testing") name work, whatever their words. */
export function purposeOf(part: Part): Purpose | undefined {
  const { kind, label, title, number, parent } = part;
  const isTitle = number === 1 && parent?.content.find((each) => typeof each !== "string") === part;
  if (kind !== "heading" || label?.word || isTitle) return undefined;
  if (!purposes.has(part)) purposes.set(part, purposeOfTitle(label?.rest ?? title));
  return purposes.get(part);
}

/** The nearest lead or heading that has a purpose decides. Nothing beyond `within` is asked. */
export function settingOf(part: Part, within?: Part): Purpose | undefined {
  for (const each of [part, ...above(part)]) {
    if (each === within) break;
    const purpose = (each !== part && purposeOf(each)) || (each.lead && purposeOfTitle(each.lead));
    if (purpose) return purpose;
  }
  return undefined;
}

export const isAside = (purpose: Purpose | undefined): boolean => purpose !== undefined && purpose !== "work";
export const holdsNoWork = (purpose: Purpose | undefined): boolean => purpose === "criteria" || purpose === "excluded";
