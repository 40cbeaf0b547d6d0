// What the user said to do always or never. Only an order counts: "I don't see it" and "it always fails" are none.

import { planInPrompt } from "../activity/prompts";
import { proseLines, sentencesOf } from "./prose";

const CLAUSE_START = String.raw`(?:^|[,;:(–—]\s*|\s-\s|\.\.\.\s*|\s(?=please |but ))(?:\*\*|(?:please|pls|and|but|also|so|oh|ok|okay|just|then|remember|important|note)[,:!]?\s+)*`;
const ORDERS = [
  String.raw`(?:never|always)\s+(?!mind\b|been\b|(?!need|\w+eed|bring)\w+(?:ed|ing|[^s]s)\b|(?:the|a|an|in|on|at|true|false|null|empty|seen|ran|got|saw)\b)\w`,
  String.raw`(?:do not|don['’]?t)\s+(?!(?:know|think|see|understand|remember|recall|like|have|get|care|worry|mind|we|you|i|they|seem|work|exist|really|quite|feel|believe|forget|match)\b)\w`,
  String.raw`(?:you|we) (?:(?:must|should|shall) (?:always|never)|must not|mustn['’]t|are not allowed)\b`,
  String.raw`(?:make sure|be sure|remember) (?:to |you |that you )?(?:always|never|not)\b`,
  String.raw`(?:avoid|stop|quit) (?!\w*thing)\w+ing\b`,
  String.raw`(?:i|we) (?:do not|don['’]?t|never) want\b`,
  String.raw`(?:only (?:ever )?(?:use|edit|touch|change|modify|commit|push)|under no circumstances|keep in mind|whenever you|every time you|leave \S+(?: \S+){0,3} (?:alone|untouched))\b`,
  "no[,.]? (?:use|keep|not) ",
  String.raw`(?:ne |n['’])\S+ (?:jamais|pas)\b|(?:nunca|niemals|jamais) \w|不要|禁止|永远|始终`,
];
const ORDER = new RegExp(String.raw`${CLAUSE_START}(?:${ORDERS.join("|")})|\b(?:from now on|going forward)\b`, "i");
/** It holds the agent back until the user next speaks. */
const FOR_THE_MOMENT =
  /\b(?:yet|for now|right now|this time|for the moment)\b|(?:\bnot|n['’]?t) (?:necessar\w+ )?(?:commit|push|merge|implement|code|fix|change|edit|modify|do|make|write|start|run|touch|inspect|stash)(?: or \w+)?(?: (?:it|this|that|them|anything|(?:any )?(?:code|changes|edits|files)))*\s*(?:$|[,.;!)-]|just\b|but\b)/i;
/** Pasted code, logs, diffs and quotations. */
const PASTED = /^(?:\s{4,}|\t|\s*(?:[>+|#$"“⎿⏺●│]|\/[/*]|\S+:\d+))/;
const LONGEST_ORDER = 400;
/** Such as "No, wait". */
const LONGEST_LEAD_IN = 12;
const POINTS_BACK =
  /^\W*(?:please )?(?:do not|don['’]?t|never|always) \w+(?: or \w+)? (?:it|them|(?:those|these|that|this)(?! \w))\b/i;
const LONGEST_REFERENT = 240;
const FIRM = /\b(?:must|n?ever|always|from now on|going forward)\b(?!.*\b(?:yet|for now)\b)/i;

const isOrder = (sentence: string): boolean =>
  sentence.length <= LONGEST_ORDER && !/[?？]$/.test(sentence) && ORDER.test(sentence.replace(/"[^"]*"|`[^`]*`/g, "x"));

/** "Fix the login, but don't touch the tests" sets a task too. */
export const isOnlyOrder = (sentence: string): boolean =>
  isOrder(sentence) && (sentence.search(ORDER) <= LONGEST_LEAD_IN || /from now on|going forward/i.test(sentence));

const isForTheMoment = (sentence: string): boolean => FOR_THE_MOMENT.test(sentence) && !FIRM.test(sentence);

/** A plan's rules are the agent's own words, and stay in the plan. */
export function instructionsIn(typed: string, isNewest: boolean): string[] {
  if (planInPrompt(typed)) return [];
  const sentences = proseLines(typed)
    .filter((line) => !PASTED.test(line))
    .flatMap(sentencesOf);
  return sentences.flatMap((sentence, at) => {
    if (!isOrder(sentence) || (!isNewest && isForTheMoment(sentence))) return [];
    if (!POINTS_BACK.test(sentence)) return sentence;
    // Alone, "Do not merge it" would be taken for whatever else the checkpoint names.
    const referent = sentences[at - 1];
    if (referent && referent.length <= LONGEST_REFERENT) return `${referent} ${sentence}`;
    return isNewest ? sentence : [];
  });
}
