import { safeLabel } from "../privacy/patterns";

const FILLER_WORDS = new Set(
  `y yes yep yeah yup ok okay k sure go on ahead continue proceed carry keep going resume do it that this please pls thanks thank
   you thx ty great good nice excellent awesome amazing well work job perfect cool fine lgtm looks sounds approved approve agreed right correct next done wait hold
   status update progress any try again retry let's lets for and now no nope stop hi hello hey so until all are is the with rest finish finished
   oui non vas-y allez continuez merci d'accord attends ja weiter sí si dale 好 好的 继续 是 可以 はい`.split(/\s+/),
);
const LONGEST_FILLER = 60;

/** Approvals, status questions and slash commands, which never make or name a step. */
export function isFiller(typed: string): boolean {
  if (/^\/[\w:-]+(\s|$)/.test(typed)) return true;
  if (typed.length > LONGEST_FILLER) return false;
  const words = typed
    .toLowerCase()
    .replaceAll("’", "'")
    .split(/[\s.,!?。，！？👍]+/u);
  return words.every((word) => !word || FILLER_WORDS.has(word) || /^\d$/.test(word));
}

const ALERT_REQUEST =
  /\b(?:alerts?|warn|notify|ping|tell me|alerte[sz]?|pr[ée]viens|avertis)\b(?:[ -](?:me|moi|us|please|at|interval))*\s(?:every|each|tous les|toutes les|chaque)\s(\d{1,3}(?:[ ,.\u00a0\u202f]\d{3})+|\d+(?:[.,]\d+)?)\s?(k?)\s(?:tokens?|jetons?)/i;

/** The interval in "alert every 5000 tokens", "warn me every 5k tokens" or "alerte tous les 5 000 tokens". */
export function requestedAlertInterval(typed: string): number | undefined {
  const match = ALERT_REQUEST.exec(typed);
  if (!match || /\b(?:don't|do not|never|stop|no)\s$/i.test(typed.slice(0, match.index).slice(-10))) return undefined;
  const [, digits = "", thousands] = match;
  const interval = thousands
    ? Math.round(Number(digits.replace(",", ".")) * 1000)
    : Number(digits.replace(/\D(?=\d{3})/g, ""));
  return Number.isSafeInteger(interval) && interval > 0 ? interval : undefined;
}

/** The user wants things read or written at length, so length is not waste. */
export const asksForDepth = (typed: string): boolean =>
  /\b(review|audit|proofread|summari[sz]e|explain|analy[sz]e|understand|read|translate|in full|entire|whole|detailed|in detail|thorough\w*|comprehensive|compare|relis|revue)\b/i.test(
    typed,
  );

const OPENING_NOISE = /^[#>*\s-]*(?:(?:hey|hi|hello)(?: \w+)?[,!]\s+)?/i;

/** The words that name a prompt's step, or nothing for an approval or the like. */
export const promptName = (typed: string): string | undefined =>
  isFiller(typed) ? undefined : safeLabel(typed.replace(OPENING_NOISE, ""));
