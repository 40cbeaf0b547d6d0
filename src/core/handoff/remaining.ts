// What a reply or a compaction's summary says is left to do.

import { LIST_MARK, proseLines, sentencesOf } from "./prose";

const HEADING =
  /^(?:(?:(?:optional|suggested|recommended|possible|immediate|remaining|open|my|your) )?(?:next steps?|next up|up next|to-?dos?|follow-?ups?)|next|remaining(?: (?:work|tasks?|steps?|items?|issues?|to do))?|(?:pending|open|outstanding|unfinished) (?:tasks?|items?|work|steps?)|pending|outstanding|(?:what['’]s|what is|still|work) (?:left|next|open|remaining|pending|outstanding|missing|needed|to do)(?: to do)?|what remains|left to do|not (?:yet )?(?:done|implemented|started)(?: yet)?)(?: \(.*\)| for \w+)?$/i;
const LEAD_IN =
  /\b(?:(?:tasks?|steps?|items?|things?|work) (?:that |which )?(?:still )?(?:remains?|(?:is|are) (?:still )?left)|remaining (?:tasks|steps|work|items)|still (?:need|have) to|left to do|next steps)\b[^.:]{0,30}$/i;
const STATEMENT =
  /^(?:next,? (?:I|we)(?:['’]ll| will| need| should)|(?:the )?next step (?:is|would be)|(?:I|you)(?:['’]ll)? still (?:need|have) to|I (?:have not|haven['’]t) (?:yet )?\w+.* yet\b|what remains is|the (?:only )?remaining (?:task|step|work|item)s? (?:is|are)\b)|\b(?:(?:tasks?|steps?|phases?|items?)\b[^.]{0,40} (?:remains?|(?:is|are) (?:still open|left))(?=\.?$)|still needs? to be|remains? to be (?:done|\w+ed)|(?:is|are) still (?:to do|to be done|outstanding|unfinished))\b/i;
const NOTHING =
  /^\W*(?:none|nothing|n\/a|no (?:\w+ ){0,3}(?:tasks?|steps?|work|items?)|there (?:are|is) no|all\b.*\b(?:complete|done))|^\W*(?:\[x\]|~~)|[✅✓✔]|\((?:done|completed?)\)/i;

const plain = (line: string): string => line.replaceAll("**", "").trim();
const indentOf = (line: string): number => line.length - line.trimStart().length;

/** What follows the colon of a line that announces remaining work, or nothing for any other line. */
function announcement(line: string): string | undefined {
  const [opening = "", ...after] = plain(line)
    .replace(/^[#\s]*(?:\d+\.\s*)?/, "")
    .split(/:(?= |$)/);
  const label = opening.split(". ").at(-1) ?? "";
  const isHeading = HEADING.test(label) || (after.length > 0 && label.length < 120 && LEAD_IN.test(label));
  return isHeading && !/\b(?:no|none|nothing|all)\b/i.test(label) ? after.join(":").trim() : undefined;
}

/** The outer items of the list that begins these lines or, in a summary with no list, their first paragraph. */
function itemsAtStartOf(lines: string[], headingLine: string): string[] {
  const written = lines.filter((line) => line.trim());
  const [first] = written;
  if (!first || /^\s*[#|]/.test(first) || announcement(first) !== undefined) return [];
  // In a summary, the sections themselves are a numbered list.
  const isNextSection = (line: string): boolean =>
    /^\d+\. /.test(headingLine) && /^\d+\. [^:]{1,40}:(?:\*\*)?$/.test(line.trimEnd());
  if (isNextSection(first)) return [];
  if (!LIST_MARK.test(first)) return first.trimEnd().endsWith(":") || !/^\d+\. /.test(headingLine) ? [] : [first];
  const end = written.findIndex(
    (line) =>
      isNextSection(line) ||
      indentOf(line) < indentOf(first) ||
      (indentOf(line) === indentOf(first) && !LIST_MARK.test(line)),
  );
  return written.slice(0, end < 0 ? undefined : end).filter((line) => indentOf(line) === indentOf(first));
}

export function listedAsRemaining(text: string): string[] {
  const lines = proseLines(text.slice(-12_000));
  const items = lines.flatMap((line, at) => {
    const inline = announcement(line);
    if (inline === undefined) return /^\s*[-*] \[ \] /.test(line) ? [line] : [];
    return inline ? [inline] : itemsAtStartOf(lines.slice(at + 1), line);
  });
  return items
    .map((item) => plain(item.replace(LIST_MARK, "")).replace(/^\[ \] |:$/g, ""))
    .filter((item) => !NOTHING.test(item));
}

export function remainingIn(reply: string): string[] {
  const listed = listedAsRemaining(reply);
  if (listed.length) return listed;
  return proseLines(reply.slice(-3000))
    .flatMap(sentencesOf)
    .map(plain)
    .filter(
      (sentence) =>
        sentence.length < 400 && STATEMENT.test(sentence) && !/[?:]$|^(?:no|none|nothing)\b/i.test(sentence),
    );
}

const isQuestion = (sentence: string): boolean =>
  /[\p{L}\d)`"”'] ?[?？]$/u.test(sentence) && sentence.split("`").length % 2 === 1;

/** The question with which a reply hands the turn to the user, and any list of choices under it. */
export function closingQuestion(reply: string): string | undefined {
  const lines = reply
    .slice(-3000)
    .split("\n")
    .filter((line) => line.trim());
  const at = lines.findLastIndex((line) => !LIST_MARK.test(line) && !indentOf(line));
  const [lead = "", ...choices] = lines.slice(Math.max(0, at)).map(plain);
  if (/^[>|`#]/.test(lead)) return undefined;
  const sentences = sentencesOf(lead);
  const opensChoices = lead.endsWith(":") && isQuestion(choices.at(-1) ?? "");
  const first = opensChoices ? sentences.length - 1 : sentences.findIndex(isQuestion);
  return first < 0 ? undefined : [...sentences.slice(first), ...choices].join(" ");
}
