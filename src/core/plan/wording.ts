// What the words around a reference say about order.

/** `follows` and `precedes` are said of the task that speaks. `apart` is said to be free of any order. */
export type Relation = "follows" | "precedes" | "apart";

export interface Cue {
  relation: Relation;
  /** Where it stands in the text. */
  start: number;
  /** It can only be about the order of work, unlike a passing "after". */
  isFirm: boolean;
  /** The reference comes straight after it. */
  isAdjacent: boolean;
}

const NEEDS =
  "depend(?:s|ing|ent)?(?: (?:only |directly )?(?:up)?on)?|dependenc(?:y|ies)(?: on)?|deps?|(?:blocked|gated) (?:by|on)|blockers?|requires?|needs?|pre-?req(?:uisite)?s?|rel(?:y|ies) on|builds? (?:up)?on|waits? (?:for|on|until)|dépend de|nécessite";
const LATER = "after|once|when|until|follows?|following|as soon as|après";
const ENABLES = "(?:un)?blocks?|blocking|precedes?|(?:required|needed) (?:by|for|before)|pre-?requisite (?:for|of|to)";
const EARLIER = "before|prior to|ahead of|enables?|followed by|avant";
const APART =
  "independent(?:ly)?(?: of| from)?|parallel(?:i[sz]able)?(?: with| to)?|alongside|concurrent(?:ly)?(?: with)?|regardless of|unrelated to";

const CUE = new RegExp(
  String.raw`(?<!\p{L})(?:(?<apart>${APART})|(?<enables>${ENABLES})|(?<needs>${NEEDS})|(?<earlier>${EARLIER})|${LATER})(?!\p{L})`,
  "giu",
);
const FILLER =
  /^(?:[\s:([]|\b(?:both|all|of|the|only|completion|completing|finishing|starting|beginning|doing|running|output|results?|work|in|from|on|we|you|finish|complete)\b)*$/i;
/** "after the schema (T6)". */
const NAME_THEN_LABEL = /^(?: [\w/-]+){1,4} \($/;
const DENIAL = /(?:\b(?:no|not|never|without|cannot)|n['’]t)\s(?:\w+\s){0,3}$/i;
const FINISHED =
  /^\)?\s(?:(?:is|are|has|have|was|were|been|being|be|to|must|both|all)\s){0,3}(?:done|complete[ds]?|finish(?:e[ds])?|merge[ds]|land(?:s|ed)?|in place|ready|pass(?:es|ing)?)\b/i;
const COMES_FIRST =
  /^\)?\s(?:(?:(?:must|should|has to|have to|needs? to)\s(?:\w+\s){1,3})?(?:first\b|beforehand|before (?:this|starting|it)\b)|(?:is|are) (?:required|needed|(?:a )?prerequisites?)\W*$|(?:must|has to|have to) be (?:done|completed?|finished|merged)\W*$|blocks this\b|(?:is|are) (?:an? )?(?:\w+ )?(?:prerequisites?|required|needed) (?:for|by) this\b)/i;
/** A number that a word follows is a quantity or a version: "depends on 3 services". */
const QUANTITY = /^(?:%|[ -](?!(?:and|to|being|for|first|is|are|has|have|must|only|before|done|complete\w*)\b)\p{L})/iu;

/** The cue that governs what comes after a short text. */
export function cueIn(text: string): Cue | undefined {
  const match = [...text.matchAll(CUE)].at(-1);
  if (!match) return undefined;
  const { apart, enables, needs, earlier } = match.groups ?? {};
  const gap = text.slice(match.index + match[0].length);
  const place = { start: match.index, isAdjacent: FILLER.test(gap) || NAME_THEN_LABEL.test(gap) };
  const isDenied = DENIAL.test(text.slice(0, match.index));
  if (apart) return isDenied ? undefined : { ...place, relation: "apart", isFirm: true };
  if (needs || enables)
    return { ...place, relation: isDenied ? "apart" : needs ? "follows" : "precedes", isFirm: true };
  // "Do not start before" turns round, and "not until" does not.
  return { ...place, relation: earlier && !isDenied ? "precedes" : "follows", isFirm: isDenied };
}

export const saysFinished = (after: string): boolean => FINISHED.test(after);
export const saysComesFirst = (after: string): boolean => COMES_FIRST.test(after);
export const isQuantity = (after: string): boolean => QUANTITY.test(after);

const FIELD = new RegExp(String.raw`^\W{0,6}((?:task )?(?:${ENABLES}|${NEEDS}|after|follows))\s?(?::|$)`, "i");

/** A line such as "Depends on: …". Returns what it says of all that it lists, and that list. */
export function fieldIn(line: string): { relation: Relation; value: string } | undefined {
  const match = FIELD.exec(line);
  const relation = match && cueIn(match[1] ?? "")?.relation;
  return relation ? { relation, value: line.slice(match[0].length).trim() } : undefined;
}

const OTHERS =
  /\b(?:(?<all>(?:all|every) (?:\w+ ){0,3}?(?:tasks?|steps?|units?|phases?|stories|above)|everything (?:above|else)|^(?:all|everything)$|the stories|(?:previous|preceding|prior|earlier|above) (?:tasks|steps|units|phases))|(?:previous|preceding|prior) (?:task|step|unit|phase|one)|(?:task|step) above)\b/i;

/** "The previous task" and "all other tasks", which point without a label. */
export function othersIn(sentence: string): { start: number; end: number; isAll: boolean } | undefined {
  const match = OTHERS.exec(sentence);
  return match
    ? { start: match.index, end: match.index + match[0].length, isAll: Boolean(match.groups?.all) }
    : undefined;
}

/** The texts that follow each firm cue of a sentence, which may be titles. */
export const neededIn = (sentence: string): string[] =>
  [...sentence.slice(0, 1000).matchAll(CUE)].flatMap(({ index, groups, 0: cue }) =>
    groups?.needs && cueIn(sentence.slice(Math.max(0, index - 60), index + cue.length))?.relation === "follows"
      ? sentence.slice(index + cue.length, index + 300)
      : [],
  );

const FIXED_PLACE =
  /^\W*(?:[\w .]{1,12}[.:)] )?(?:finally|lastly),|\b(?:(?:must|should|has to) (?:be|come|go|run)(?: done)?|do (?:this|it)) (?:first|last)\b/i;
const IN_ORDER =
  /\b(?:do|run|execute|implement|complete|work through) (?:these|them|all|the )[\w ]{0,20}\b(?:in (?:this )?order(?! to)|in sequence|sequentially|one at a time)/i;

export const fixesOwnPlace = (line: string): boolean => FIXED_PLACE.test(line.slice(0, 1000));
/** Of the tasks that the line stands over. */
export const fixesAllPlaces = (line: string): boolean => IN_ORDER.test(line.slice(0, 1000));
