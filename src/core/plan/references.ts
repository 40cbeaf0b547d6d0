// How plans number their tasks and refer to them.

import { addToGroup } from "../collections";
import type { Count } from "./limits";
import { MOST_TASKS } from "./task";

interface Label {
  /** "task", "t", "step" and so on, or empty for a bare number. */
  word: string;
  id: string;
  rest: string;
}

const LABEL =
  /^[^\p{L}\d]{0,6}(?:(task|tâche|t|step|étape|phase|stage|milestone|part)[ #-]{0,2}(\d+(?:\.\d+)*[a-z]?)\b|(\d+(?:\.\d+)*)[.):](?!\d)|(\d+(?:\.\d+)+))[\s.:)\]—–-]*/iu;
const SAME_WORDS: Record<string, string> = { tâche: "task", étape: "step" };

const withoutLeadingZeros = (id: string): string => id.replace(/^0+(?=\d)/, "").toLowerCase();

export function labelOf(title: string): Label | undefined {
  const match = LABEL.exec(title);
  if (!match) return undefined;
  const word = match[1]?.toLowerCase() ?? "";
  return {
    word: SAME_WORDS[word] ?? word,
    id: withoutLeadingZeros(match[2] ?? match[3] ?? match[4] ?? ""),
    rest: title.slice(match[0].length),
  };
}

const NUMBER = String.raw`\d{1,9}(?:\.\d{1,9}){0,9}[a-z]?\b`;
/** A space must match in one way only, or a long list that leads nowhere takes exponential time. */
const JOINT = String.raw`(?:\s{0,2}\([^()\n]{0,80}\))?\s{0,2}(?:,\s?and|,|and|&|\+|[-–]|to|through)\s{0,2}`;
const prefix = (word: string): string =>
  `(?:tasks?[ #-]{0,2}|t-?|#${/^(t|task)$/.test(word) ? "" : `|${word || "step"}s? `})`;
const listOf = (word: string): string => `(?:${JOINT}${prefix(word)}?${NUMBER}){0,50}`;
/** After these a bare number is a task; after "after" or "needs" it could as well be seconds or retries. */
const CLEAR_CUE = String.raw`depends? (?:up)?on|blocked by|dependenc(?:y|ies)\W{0,3}:|depends\W{0,3}:|deps\W{0,3}:|dépend de`;
const LOOSE_CUE = String.raw`after|requires|needs|follows|prerequisites?\W{0,3}:|après`;
/** A number followed by a word is a quantity or a version: "depends on 3 services". */
const NOT_A_QUANTITY = String.raw`(?!\.\d|[ -](?!and\b|to\b|through\b|being\b|for\b)[a-z])`;

const patterns = new Map<string, RegExp>();

/** The ids of the tasks that a task's text says it follows. `word` is what the plan calls its tasks. */
export function followedLabels(body: string, word: string, count: Count): string[] {
  const named = `${prefix(word)}${NUMBER}`;
  const pattern =
    patterns.get(word) ??
    new RegExp(
      String.raw`\b(?:(?:${CLEAR_CUE})[\s:*_[]{0,6}((?:${named}|${NUMBER}${NOT_A_QUANTITY})${listOf(word)})|(?:${LOOSE_CUE})[\s:*_[]{1,6}(${named}${listOf(word)}))`,
      "gi",
    );
  patterns.set(word, pattern);
  return [...body.matchAll(pattern)].flatMap((match) => {
    const ids = idsIn(match[1] ?? match[2] ?? "");
    count(ids.length);
    return ids;
  });
}

function idsIn(list: string): string[] {
  const items = list
    .replace(/\([^()]*\)/g, "")
    .matchAll(/(\d+(?:\.\d+)*[a-z]?)\b(?:\s*(?:[-–]|to|through)\s*(?:tasks?\s?|t)?(\d+)\b(?!\.\d))?/gi);
  return [...items].flatMap(([, from = "", to]) => {
    const length = Number(to) - Number(from) + 1;
    return length > 1 && length <= MOST_TASKS
      ? Array.from({ length }, (_, offset) => String(Number(from) + offset))
      : [withoutLeadingZeros(from)];
  });
}

const TASK_LIST = `${prefix("task")}${NUMBER}${listOf("task")}`;
const STATED = new RegExp(
  String.raw`\b(${TASK_LIST})\)?\s(?:\([^()\n]{0,80}\)\s)?(blocks?|before|depends? on|after|requires?)\s(?:[a-z ]{1,30}\()?(${TASK_LIST})`,
  "gi",
);

/** From a section on dependencies ("T008 blocks T009", "Task 4 depends on Task 2"): the ids that each id follows. */
export function statedOrderings(sections: string[], count: Count): Map<string, string[]> {
  const follows = new Map<string, string[]>();
  for (const [, left = "", verb = "", right = ""] of sections.join("\n").replaceAll("*", "").matchAll(STATED)) {
    const isLeftEarlier = /^(block|before)/i.test(verb);
    const earlier = idsIn(isLeftEarlier ? left : right);
    const later = idsIn(isLeftEarlier ? right : left);
    count(earlier.length * later.length);
    for (const id of later) for (const other of earlier) if (other !== id) addToGroup(follows, id, other);
  }
  return follows;
}
