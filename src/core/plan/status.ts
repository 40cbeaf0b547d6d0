// Whether a plan says that a task is finished. A word or a sign that belongs to the title says nothing.
import { above, childrenOf, isPart, type Part, partsUnder, proseOf } from "./outline";

const SIGN = String.raw`(?:[✅✔✓☑]\ufe0f?|\[x\])`;
const WORD = "(?:done|completed?|finished|implemented|merged|shipped)";
/** After the word may come a date, a commit or a remark, but not more of a phrase: "complete rewrite". */
const REMARK = String.raw`(?:\s*[,;.!(—–-].*|\s+(?:\d|(?:on|in|at|by|via)\s).*|\s*${SIGN})?`;
const IN_PART = String.raw`.*\b(?:except|but|part(?:ly|ial\w*)?|pending|remaining|cancell?ed|reverted)\b`;
const STATUS = `(?:${SIGN}\\s*)?${WORD}(?!${IN_PART})${REMARK}`;

const STATUS_NAME = String.raw`(?:^\W{0,4}|\. \W{0,4})status[\s*_\x60]*:[\s*_\x60]*`;
const DROPPED = "(?:dropped|cancell?ed|won.?t (?:do|fix))";

const OPEN_STATUS = new RegExp(`${STATUS_NAME}(?:blocked|in.progress|pending|to.?do|not started|open|partial)`, "iu");
const DROPPED_STATUS = new RegExp(String.raw`${STATUS_NAME}${DROPPED}|~~\W{0,4}${DROPPED}`, "iu");
const STATUS_FIELD = new RegExp(
  String.raw`${STATUS_NAME}(?:${SIGN}(?!${IN_PART}).*|(?:x|yes|${STATUS})[\s*_\x60]*)$`,
  "iu",
);
const WHOLE_HEADING = new RegExp(
  `^(?:${SIGN} )?(?:already )?(?:done|completed|finished)(?: tasks| work| steps)?(?: ${SIGN})?$`,
  "iu",
);
const MARKS = [
  String.raw`^${SIGN}(?!\s*(?:icon|emoji|badge|mark|sign|symbol)s?\b)`,
  String.raw`^\[${WORD}\]`,
  "^~~.*~~$",
  String.raw`[(\[]${STATUS}[)\]]$`,
  String.raw`(?:\s[—–-]|${SIGN})\s*${WORD}(?: \(.*\))?$`,
  String.raw`(?<!\b(?:an?|the|with|to|as|of|for|by|and|or|shows?|adds?|uses?|green)\s*)${SIGN}(?: \(.*\))?$`,
].map((mark) => new RegExp(mark, "iu"));

const hasField = (part: Part, field: RegExp): boolean =>
  [part, ...childrenOf(part).filter(({ kind }) => kind === "bullet")]
    .flatMap(proseOf)
    .some((line) => field.test(line.slice(0, 300)));

export const isDropped = (part: Part): boolean => hasField(part, DROPPED_STATUS);

/** In a list of boxes, an item that has none is not ticked either. */
const hasUnboxedStep = (part: Part): boolean =>
  part.content.some((each, at) => {
    const before = part.content[at - 1];
    return isPart(each) && each.kind === "bullet" && before && isPart(before) && before.kind === "checkbox";
  });

function saysDone(part: Part): boolean {
  const titles = [part.title, part.label?.rest ?? ""].map((title) => title.slice(0, 300));
  return titles.some((title) => MARKS.some((mark) => mark.test(title))) || hasField(part, STATUS_FIELD);
}

/** Returns the test for one plan, which reads each group once however many tasks it holds. */
export function finishedTest(): (task: Part) => boolean {
  const groups = new Map<Part, boolean>();
  const isFinishedGroup = (group: Part): boolean => {
    // The status under a document's title is often that of the writing, and not of the work.
    const isSection = group.kind !== "heading" || (group.number ?? 0) > 1;
    if (!groups.has(group))
      groups.set(
        group,
        isSection && (WHOLE_HEADING.test(group.title) || (group.label !== undefined && saysDone(group))),
      );
    return groups.get(group) === true;
  };
  return (task) => {
    if (task.ticked !== undefined) return task.ticked;
    if (saysDone(task)) return true;
    if (hasField(task, OPEN_STATUS) || hasUnboxedStep(task)) return false;
    const boxes = partsUnder(task).filter(({ ticked }) => ticked !== undefined);
    return boxes.length ? boxes.every(({ ticked }) => ticked) : above(task).some(isFinishedGroup);
  };
}
