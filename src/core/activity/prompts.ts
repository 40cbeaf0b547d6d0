import { estimateForEveryFamily } from "../estimate/estimate";
import type { PromptIntent, PromptMeasures } from "../events";
import { safeLabel } from "../privacy/patterns";
import { fileName } from "../text";
import { alertIntervalIn } from "./alert-request";
import { leadingBlock, peel, trailingBlock } from "./tagged-blocks";

const FILLER_WORDS = new Set(
  `y yes yep yeah yup ok okay k sure go on ahead continue proceed carry keep going resume do it that this please pls thanks thank
   you thx ty great good nice excellent awesome amazing well work job perfect cool fine lgtm looks sounds approved approve agreed right correct next done wait hold
   status update progress any try again retry let's lets for and now no nope stop hi hello hey so until all are is the with rest finish finished
   oui non vas-y allez continuez merci d'accord attends ja weiter sí si dale 好 好的 继续 是 可以 はい`.split(/\s+/),
);
const LONGEST_FILLER = 60;

const LOCAL_COMMANDS = new Set(
  `add-dir agents autocompact branch btw bug clear compact config context copy cost doctor effort exit export fast feedback fork help
   hooks ide login logout mcp memory model new output-style permissions plugin plugins quit release-notes reload-plugins rename
   resume rewind settings skills stats status tasks terminal-setup theme todos undo upgrade usage vim`.split(/\s+/),
);

/** A slash command that agents commonly answer themselves, with no model. */
export const isLocalCommand = (typed: string): boolean =>
  LOCAL_COMMANDS.has(/^\/([\w-]+)(?:\s|$)/.exec(typed)?.[1] ?? "");

/** Approvals, status questions and local commands, which never make or name a step. */
export function isFiller(typed: string): boolean {
  if (isLocalCommand(typed)) return true;
  if (typed.length > LONGEST_FILLER) return false;
  const words = typed
    .toLowerCase()
    .replaceAll("’", "'")
    .split(/[\s.,!?。，！？👍]+/u);
  return words.every((word) => !word || FILLER_WORDS.has(word) || /^\d$/.test(word));
}

/** The quick look spares nearly every prompt the search. */
export const requestedAlertInterval = (typed: string): number | undefined =>
  /token|jeton/i.test(typed) ? alertIntervalIn(typed) : undefined;

export const intentOf = (typed: string): PromptIntent => ({
  isFiller: isFiller(typed),
  alertInterval: requestedAlertInterval(typed),
});

export const measurePrompt = (text: string, typed: string): PromptMeasures => ({
  intent: intentOf(typed),
  sizes: estimateForEveryFamily(text),
});

/** The user wants things read or written at length, so length is not waste. */
export const asksForDepth = (typed: string): boolean =>
  /\b(review|audit|proofread|summari[sz]e|explain|analy[sz]e|understand|read|translate|in full|entire|whole|detailed|in detail|thorough\w*|comprehensive|compare|relis|revue)\b/i.test(
    typed,
  );

const OPENING_NOISE = /^[#>*\s-]*(?:(?:hey|hi|hello)(?: \w+)?[,!]\s+)?/i;

/** What an agent writes above an accepted plan, when it carries the plan into a fresh context. */
const PLAN_PREAMBLE =
  /^[^\n]{0,200}\b(?:implement|execute) (?:the following|the|this) plan\b[^\n]{0,300}\n\s*(?=#)|^Implement the following plan:\s*/i;
const PLAN_LABEL = /^(?:implementation )?plan\s*[:–—-]\s*/i;
const LINKED_MENTION = /\[([$@][^\]\n]{1,100})\]\([^)\n]{1,1000}\)/g;
const NAMING_LENGTH = 4000;

/** A plan's first line, without its marks. */
export function planTitle(markdown: string): string | undefined {
  const heading = /^[#\s]*(.*)/.exec(markdown.slice(0, NAMING_LENGTH))?.[1] ?? "";
  return safeLabel(heading.replace(PLAN_LABEL, "")) || undefined;
}

/** The plan that a prompt holds in full, under an order to carry it out. */
export function planInPrompt(typed: string): string | undefined {
  const preamble = PLAN_PREAMBLE.exec(typed)?.[0];
  return preamble && typed.slice(preamble.length);
}

/** The files of a prompt that only mentions files. */
export function filesAlone(typed: string): string[] {
  const lines = typed.slice(0, NAMING_LENGTH).split("\n");
  const areFiles = lines.every((line) => /^@(?:\S+|[/~][^@]*\.\w{1,5})$/.test(line));
  return areFiles ? lines.map((line) => fileName(line.slice(1))) : [];
}

/** The words that name a prompt's step, or nothing for an approval or the like. */
export function promptName(typed: string): string | undefined {
  if (isFiller(typed)) return undefined;
  const title = planTitle(planInPrompt(typed) ?? "");
  if (title) return title;
  const files = filesAlone(typed);
  if (files.length) return safeLabel(files.join(", "));
  // What is pasted between tags belongs to the request, but says less of it than the words beside it.
  const { blocks, rest } = peel(typed, leadingBlock);
  const words = peel(rest, trailingBlock).rest || blocks.findLast(({ inside }) => inside)?.inside || typed;
  return safeLabel(words.replace(OPENING_NOISE, "").slice(0, NAMING_LENGTH).replace(LINKED_MENTION, "$1"));
}
