// Finds "let me know every 5k tokens" in a prompt. A request is an asking and an interval in one sentence, in either
// order, with only small words between them. So "tell me why it chunks every 5k tokens" is none.

const NUMBER = String.raw`(\d{1,3}(?:[ ,.\u00a0\u202f]\d{3})+|\d+(?:[.,]\d+)?)\s?(k|thousand|mille|m|million)?`;
const UNITS: Record<string, number> = { k: 1e3, thousand: 1e3, mille: 1e3, m: 1e6, million: 1e6 };

const ASKING =
  `(?:alert|warn|notify|ping|tell|inform|remind|update|message|nudge|show|flag) (?:me|us)|let (?:me|us) know|
keep (?:me|us) (?:posted|informed|updated)|(?:give|send) (?:me|us) an? (?:\\w+ )?(?:update|shout|nudge|ping|note)|
(?:get|be) (?:alerted|warned|notified|told|pinged|reminded|informed)|heads[- ]up|check in|report back|
report (?:the |your )?(?:tokens? )?(?:usage|use|progress)|alerts?|warn(?:ings?)?|notify|notifications?|reminders?|ping|
alerte[rsz]?|pr[ée]v(?:iens|enez|enir)|averti(?:s|ssez|r)|(?:dis|dites|signale|informe|informez)-(?:le-)?moi|
(?:tiens|tenez)-moi au courant|(?:fais|faites)-(?:le-)?moi (?:signe|savoir)`.replaceAll("\n", "");
const RECURRING = /\b(?:every|each|per|whenever|intervals?|increments|tous|toutes|chaque)\b/;
const SMALL_WORDS = new Set(
  `every each per whenever interval intervals increments time once after at for on of to in is be by about around roughly
   approximately approx or so another additional further more next extra new the a an me us please just you we i it ve have has
   that are can could would give send show raise want like d use uses used usage spend spent burn burned burnt consume consumed
   process processed pass passed cross crossed hit reach go gone through with token tokens context grows and then also set
   tous toutes chaque les le de à a environ moi nous fois que tu tranche jeton jetons utilisés consommés`.split(/\s+/),
);
/** Before an asking, these refuse it, or show that it describes what some program does. */
const NOT_ASKED =
  /\b(?:don'?t|do not|never|stop|no|not|without|ne|pas|should|must|doesn'?t|does|it|that|which)(?: (?:need|want|to|ever|more|any|an?|token|me|send|give|show|raise|log|print))* (?:m')?$/;
/** Quoted words and code are mentioned, not said. */
const QUOTED = /```[\s\S]*?(?:```|$)|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|^>.*/gm;
/** How far from its interval an asking may be. */
const REACH = 120;

/** The last interval that the prompt asks for. */
export function alertIntervalIn(typed: string): number | undefined {
  const text = typed.trim().replace(/^"([^"]*)"$/, "$1");
  const said = text.replace(QUOTED, " ; ").toLowerCase().replaceAll("’", "'");
  const intervals = [...said.matchAll(new RegExp(String.raw`(?<![\w.,])${NUMBER}(?=\b|token)`, "g"))].flatMap(
    (match) => {
      const end = match.index + match[0].length;
      const [before, after] = [said.slice(Math.max(0, match.index - REACH), match.index), said.slice(end, end + REACH)];
      return isAskedFor(before, after) ? amountOf(match) : [];
    },
  );
  return intervals.findLast((interval) => Number.isSafeInteger(interval) && interval > 0);
}

function amountOf([, digits = "", unit = ""]: RegExpMatchArray): number {
  const factor = UNITS[unit];
  return factor ? Math.round(Number(digits.replace(",", ".")) * factor) : Number(digits.replace(/\D(?=\d{3})/g, ""));
}

function isAskedFor(textBefore: string, textAfter: string): boolean {
  const isInTokens = /^[\s-]*(?:(?:more|new|extra|de) )?(?:token|jeton)/.test(textAfter);
  if (!isInTokens && !/token|jeton/.test(textBefore)) return false;
  const sentenceEnd = /[.!?;](?:\s|$)|\n/;
  const [before = "", after = ""] = [textBefore.split(sentenceEnd).at(-1), textAfter.split(sentenceEnd)[0]];
  // "Token alerts every 5k" names its unit first, and "every 5 minutes" has another.
  if (!isInTokens && (!/token|jeton/.test(before) || /^\s*(?!and |please)[^\s,]/.test(after))) return false;

  const askings = (text: string): RegExpExecArray[] => [...text.matchAll(new RegExp(`\\b(?:${ASKING})\\b`, "g"))];
  const comesFirst = askings(before).some(({ index, 0: words }) => {
    const between = before.slice(index + words.length);
    const recurs = RECURRING.test(between) || /^[\s-]*tokens? intervals/.test(after);
    return recurs && areSmallWords(between) && !NOT_ASKED.test(before.slice(0, index));
  });
  const opening = before.split(/[,:(]| and | et /).at(-1) ?? "";
  const opensClause = RECURRING.test(opening) && areSmallWords(opening);
  return comesFirst || (opensClause && askings(after).some(({ index }) => areSmallWords(after.slice(0, index))));
}

const areSmallWords = (text: string): boolean =>
  text.split(/[\s,:='~≈()*-]+/).every((word) => !word || SMALL_WORDS.has(word));
