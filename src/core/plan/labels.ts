// How plans number their parts: "Task 3", "U1", "Phase B", "2.1".
import { groupBy } from "../collections";

export interface Label {
  /** As the plan writes it. */
  text: string;
  /** In lower case, and empty for a bare number or letter. */
  word: string;
  id: string;
  /** The title after it. */
  rest: string;
}

const TASK_WORD = /^(task|t|unit|u|tâche|tarea|tarefa|aufgabe|задача|任务|任務|タスク)$/;
const STEP_WORD = /^(step|étape|paso|schritt|шаг|步骤|ステップ)$/;
const PHASE_WORD = /^(phase|stage|milestone|wave|sprint|batch|tier|week|day|fase|阶段|フェーズ)$/;
const GROUP_WORD = /^(part|chunk|group|track|epic|section)$/;

export const namesTask = ({ word }: Pick<Label, "word">): boolean => TASK_WORD.test(word);
/** A group that comes after the one before it. */
export const namesPhase = ({ word }: Label): boolean => PHASE_WORD.test(word);
export const namesGroup = (label: Label): boolean => namesPhase(label) || GROUP_WORD.test(label.word);
/** Such a word is a label even where it stands alone. Any other must be seen to run. */
export const isUsual = (label: Label): boolean => namesTask(label) || namesGroup(label) || STEP_WORD.test(label.word);

export const NUMBER = String.raw`\d{1,9}(?:\.\d{1,9}){0,5}[a-zA-Z]?`;
export const LETTERED = String.raw`[IVX]{2,4}|[A-Z](?:\.?\d{1,4}){0,3}`;
const WORD_END = String.raw`(?![\p{L}\d]|\.[\p{L}\d])`;
const FORMS = [
  String.raw`(?<word>\p{Lu}{1,6})[-.]?(?<id>${NUMBER}(?:-[A-Z])?)${WORD_END}`,
  String.raw`(?<word>\p{L}{2,20}(?: \p{L}{2,20})??)(?: #?|-|(?=\d))(?<id>${NUMBER}|${LETTERED})${WORD_END}`,
  String.raw`(?<id>\d{1,4}(?:\.\d{1,4})+[a-z]?|\d{1,4}[a-z](?= \())${WORD_END}`,
  String.raw`(?<id>\d{1,4}[a-zA-Z]?|[A-Z])(?=[.):](?:\s|$)| [—–-] )`,
].map((form) => new RegExp(String.raw`^[^\p{L}\d]{0,6}(?<text>${form})(?<gap>[\s.:：)\]—–-]*)`, "u"));

export const idOf = (written: string): string => written.replace(/^0+(?=\d)/, "").toLowerCase();

/** What may be a label. `realLabels` tells "Fix 1:" and "Fix 2:" from "Fix 404 pages". */
export function labelOf(title: string): Label | undefined {
  for (const form of FORMS) {
    const match = form.exec(title);
    if (!match?.groups) continue;
    const { text = "", word = "", id = "", gap = "" } = match.groups;
    const label = { text, word: word.toLowerCase(), id: idOf(id), rest: title.slice(match[0].length) };
    const isSetOff = !text.includes(" ") || gap.trim() !== "" || /^(\(|$)/.test(label.rest);
    if (isSetOff || isUsual(label)) return label;
  }
  return undefined;
}

/** "T1–T7 done" and "T2, T8: ready" speak of tasks, and are none. */
export function opensList({ text, word }: Label, title: string): boolean {
  const next = title.slice(title.indexOf(text) + text.length).split(/^(?:[-–]|, | & | and )/)[1];
  return Boolean(word && next) && labelOf(next ?? "")?.word === word;
}

/** "2.3" gives "2.4", and "b" gives "c". */
export const nextId = (id: string): string =>
  id.replace(/\d+$|[a-z]$/, (last) =>
    /\d/.test(last) ? String(Number(last) + 1) : String.fromCharCode(last.charCodeAt(0) + 1),
  );

/** Those that are numbers, have a usual word, or belong to a series that counts up: "A1" and "A2", and then "B1". */
export function realLabels(labels: Label[]): Set<Label> {
  const isNumber = ({ word, id }: Label): boolean => !word && /^\d/.test(id);
  const series = [...groupBy(labels, (label) => (isNumber(label) ? "0" : label.word)).values()];
  const running = series.filter((members) => {
    const ids = new Set(members.map(({ id }) => id));
    return members.some((label) => isNumber(label) || isUsual(label) || ids.has(nextId(label.id)));
  });
  const isLetter = ({ word }: Label): boolean => word.length === 1;
  const opening = running.flat().some(isLetter) ? labels.filter((label) => isLetter(label) && label.id === "1") : [];
  return new Set([...running.flat(), ...opening]);
}
