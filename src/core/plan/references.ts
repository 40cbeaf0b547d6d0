// How the words of a plan point at its tasks: "Task 3", "U1–U4", "phases 1 and 2", or a title.
import { addToGroup, unique } from "../collections";
import { idOf, LETTERED, labelOf, NUMBER, namesTask, nextId } from "./labels";
import type { Count } from "./limits";
import { above, type Part } from "./outline";
import { MOST_TASKS } from "./task";

/** A list of references, and where it stands in its sentence. */
export interface Mention {
  start: number;
  end: number;
  /** Indexes of the tasks that it names. A phase stands for all of its tasks. */
  tasks: number[];
  /** It has no word such as "task", so only its surroundings can make it a reference. */
  isBare: boolean;
  /** What it calls a task, although the plan has none such. */
  unknown: string[];
}

interface Target {
  line: number;
  tasks: number[];
}

const ID = String.raw`(?:${NUMBER}|${LETTERED})(?![\p{L}\d]|\.[\p{L}\d])`;
const RANGE = String.raw`\s?(?:[-–—]|\.\.\.?|to|through|thru)\s?`;
/** A space must match in one way only, or a long list that leads nowhere takes exponential time. */
const JOINT = new RegExp(
  String.raw`^(?:\s?\([^()]{0,120}\))?(?:(${RANGE})|\s?(?:,\s?(?:and|or)|,|and|or|et|&|\+|\/)\s?)$`,
  "i",
);
const ANY_TASK = ["task", "tâche", "step", "étape", "item"];
const MOST_WORDS = 12;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

export class References {
  readonly #labels = new Map<string, Target[]>();
  readonly #titles = new Map<string, Target[]>();
  readonly #held = new Map<Part, number[]>();
  readonly #words = new Set<string>();
  readonly #pattern: RegExp;

  constructor(
    tasks: Part[],
    private readonly count: Count,
  ) {
    for (const [index, task] of tasks.entries())
      for (const part of [task, ...above(task)]) addToGroup(this.#held, part, index);
    for (const [index, task] of tasks.entries()) {
      const target = { line: task.line, tasks: [index] };
      const id = task.label?.id ?? String((task.kind === "numbered" ? task.number : undefined) ?? index + 1);
      // In a plan of "Task 1", "step 1" is a sub-step. Tasks without a word of their own answer to any.
      const words = task.label?.word ? ["task", task.label.word, ...(namesTask(task.label) ? ["t"] : [])] : ANY_TASK;
      for (const word of unique(["", ...words])) this.#name(word, id, target);
    }
    const chosen = new Set(tasks);
    for (const [part, held] of this.#held) this.#nameByTitle(part, { line: part.line, tasks: held }, !chosen.has(part));
    const words = [...this.#words].filter(Boolean).sort((a, b) => b.length - a.length);
    const anyCase = words.map((word) => [...word].map((letter) => `[${letter}${letter.toUpperCase()}]`).join(""));
    this.#pattern = new RegExp(
      String.raw`(?<![\p{L}\d_/]|[\p{L}\d]\.)(?:(${anyCase.join("|")})[sS]?[ .-]?)?#?(${ID})`,
      "gu",
    );
  }

  /** The tasks that a part is, or holds. */
  tasksOf(part: Part): number[] | undefined {
    return this.#held.get(part);
  }

  mentionsIn(sentence: string, line: number): Mention[] {
    const mentions: Mention[] = [];
    let last = { word: "", id: "" };
    for (const match of sentence.matchAll(this.#pattern)) {
      const [written, ownWord, writtenId = ""] = match;
      const open = mentions.at(-1);
      const gap = open && sentence.slice(open.end, Math.min(match.index, open.end + 140));
      const joint = gap ? JOINT.exec(gap) : null;
      // "B.2" needs no word before it, as a letter or a number alone does.
      const isKnown = this.#labels.has(` ${idOf(writtenId)}`);
      const isPlain = Boolean(ownWord) || (isKnown && /^\D\.?\d/.test(writtenId));
      // What a remark in brackets holds does not break the list around it.
      if (!isPlain && !joint && ((!isKnown && /^\D/.test(writtenId)) || /^\s?\([^)]*$/.test(gap ?? ""))) continue;
      // "US2 (Phase 4)" names one thing twice.
      const isAlias = open && !open.isBare && gap === " (" && open.tasks.length > 0;
      const continues = isAlias || (open && joint && !(open.isBare && ownWord));
      const word = ownWord?.toLowerCase() ?? (continues ? last.word : "");
      const id = idOf(writtenId);
      const mention = continues ? open : { start: match.index, end: 0, tasks: [], isBare: !isPlain, unknown: [] };
      if (!continues) mentions.push(mention);
      const named = this.#find(word, id, line);
      const between = continues && joint?.[1] ? this.#between(word, last.id, id, line) : [];
      this.count(named.length + between.length);
      mention.tasks.push(...between, ...named);
      if (ownWord && !named.length && namesTask({ word })) mention.unknown.push(written);
      mention.end = match.index + written.length;
      last = { word, id };
    }
    return mentions;
  }

  /** The tasks whose title a text opens with. */
  titled(text: string, line: number): number[] {
    const words = wordsOf(text.slice(0, 200).replace(/^\W*the /i, "")).slice(0, MOST_WORDS);
    const openings = words.map((_, index) => words.slice(0, words.length - index).join(" "));
    return nearest(this.#titles.get(openings.find((opening) => this.#titles.has(opening)) ?? ""), line);
  }

  #name(word: string, id: string, target: Target): void {
    if (this.#words.size < 50) this.#words.add(word);
    addToGroup(this.#labels, `${word} ${id}`, target);
  }

  #nameByTitle({ label, title, kind, number }: Part, target: Target, isGroup: boolean): void {
    if (kind === "heading" && isGroup && (number ?? 0) < 2 && !label) return;
    const rest = label?.rest ?? title;
    const name = wordsOf(rest.replace(/\s(?:\(|[—–-] |in \S*[./]).*/, "")).join(" ");
    if (name) addToGroup(this.#titles, name, target);
    if (!isGroup || !label) return;
    for (const word of label.word ? [label.word] : ["phase", "section", "group"]) this.#name(word, label.id, target);
    // "Phase 3: User Story 1" is also called "User Story 1" and "US1".
    const alias = labelOf(rest);
    if (!alias?.word.includes(" ")) return;
    for (const word of [alias.word, alias.word.replace(/(\p{L})\p{L}* ?/gu, "$1")]) this.#name(word, alias.id, target);
  }

  #find(word: string, id: string, line: number): number[] {
    return nearest(this.#labels.get(`${word} ${id}`), line);
  }

  /** What lies inside a range: by counting where its ends allow that, and else by the plan's order. */
  #between(word: string, from: string, to: string, line: number): number[] {
    const [first, last] = [this.#find(word, from, line).at(-1), this.#find(word, to, line)[0]];
    if (first !== undefined && last !== undefined)
      return Array.from({ length: Math.max(0, last - first - 1) }, (_, offset) => first + 1 + offset);
    const length = Math.min(MOST_TASKS, Number(to) - Number(from) - 1);
    this.count(Math.max(0, length || 0));
    let id = from;
    return Array.from({ length }, () => {
      id = nextId(id);
      return this.#find(word, id, line);
    }).flat();
  }
}

/** Where numbering starts again in each section, a reference means the latest of that name. */
const nearest = (targets: Target[] = [], line: number): number[] =>
  (targets.findLast((target) => target.line <= line) ?? targets[0])?.tasks ?? [];
