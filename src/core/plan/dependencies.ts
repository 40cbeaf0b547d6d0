// The order that a plan states: in its tasks, in the phases that hold them, and in sections of their own.
import { namesPhase } from "./labels";
import { counterOf } from "./limits";
import { above, isOwnTitle, isPart, type Part } from "./outline";
import { type Mention, References } from "./references";
import { cueIn, fieldIn, isQuantity, neededIn, othersIn, type Relation, saysComesFirst, saysFinished } from "./wording";

/** Of one task. Other tasks are given by their indexes. */
export interface Order {
  after: Set<number>;
  /** Tasks that it mentions in words that were not understood. */
  unclear: Set<number>;
  /** What it says it follows, although the plan has no such task. */
  unknown: Set<string>;
  /** The plan lists what it depends on, or says that it is free of an earlier phase. */
  isPlaced: boolean;
}

/** Who speaks, and where. */
interface Voice {
  /** A task, the tasks of a phase, or none in the rest of the plan. */
  tasks: number[];
  isTask: boolean;
  line: number;
  /** The text is the value of a field such as "Depends on:". */
  field?: Relation;
  isTitle?: boolean;
  /** The sentence is not the first of its line. */
  goesOn?: boolean;
}

const SENTENCE_END = /(?<=[.;!?])\s+(?=\D)/;
/** "Do this after Task 8" is an order, and a long sentence that ends so is a remark. */
const SHORT_OPENING = 30;
const NOTHING = /^\W*(?:none|nothing|n\/a)\b/i;
const ARROW = /^\)?\s?(?:\([^()]{0,80}\)\s?)?(?:→|-+>|=>|,? then)\s?$/;
/** What may stand between a subject and its verb: "Task 4 (the API) can only start after". */
const SUBJECT_GAP =
  /^\)?(?:\s{0,2}\([^()]{0,80}\))?[\s:—–-]*(?:(?:can|cannot|may|must|should|will|do|does|not|no|only|also|both|all|each|is|are|an?|be|has|have|to|in|and|start|begin|run|go|come|land|happen|proceed|complete|finish|done|merge|fully|tested|immediately)(?:s|es|e?d)?\s){0,6}$/i;

export function orderOf(root: Part, tasks: Part[]): Order[] {
  const reader = new OrderReader(tasks);
  reader.read(root, { tasks: [], isTask: false, line: 0 });
  return reader.finish();
}

/** For each task, the index of the first task of its phase. It is 0 outside any phase. */
export function phaseStartsOf(tasks: Part[]): number[] {
  const starts = new Map<Part | undefined, number>([[undefined, 0]]);
  return tasks.map((task, index) => {
    const phase = [task, ...above(task)].findLast(
      (part) => part.label && namesPhase(part.label) && !isOwnTitle([part]),
    );
    if (!starts.has(phase)) starts.set(phase, index);
    return starts.get(phase) ?? 0;
  });
}

const plain = (line: string): string => line.replace(/\[P\]|\]\([^()]*\)|[*`[\]]|(?<!\w)_|_(?!\w)/g, "");

class OrderReader {
  readonly #orders: Order[];
  readonly #phaseStarts: number[];
  readonly #chosen: Set<Part>;
  readonly #references: References;
  readonly #apart = new Set<string>();
  readonly #count = counterOf("dependencies");

  constructor(tasks: Part[]) {
    this.#orders = tasks.map(() => ({ after: new Set(), unclear: new Set(), unknown: new Set(), isPlaced: false }));
    this.#phaseStarts = phaseStartsOf(tasks);
    this.#chosen = new Set(tasks);
    this.#references = new References(tasks, counterOf("dependencies"));
  }

  read(part: Part, outer: Voice): void {
    const voice = this.#voiceOf(part, outer);
    const isOwn = this.#references.tasksOf(part) !== undefined;
    // A field with no value of its own takes what comes next: a list, or the text under a heading.
    let open: Relation | undefined;
    for (const [index, each] of part.content.entries()) {
      if (isPart(each)) {
        this.read(each, { ...voice, field: each.kind === "heading" ? undefined : (open ?? voice.field) });
        continue;
      }
      const line = plain(each);
      const text = index === 0 && isOwn && part.label ? line.replace(part.label.text, "") : line;
      const field = voice.tasks.length && !(isOwn && index === 0) ? fieldIn(text) : undefined;
      const relation = field?.relation ?? (part.kind === "heading" && index === 1 ? open : undefined) ?? voice.field;
      if (field?.relation === "follows" && NOTHING.test(field.value)) this.#place(voice.tasks);
      for (const [at, sentence] of (field?.value ?? text).split(SENTENCE_END).entries())
        this.#readSentence(sentence, { ...voice, field: relation, isTitle: isOwn && index === 0, goesOn: at > 0 });
      open = field && (!field.value || index === 0) ? field.relation : undefined;
    }
  }

  /** A mention is understood once anything has said how the two tasks stand. */
  finish(): Order[] {
    for (const [index, { after, unclear }] of this.#orders.entries())
      for (const other of unclear)
        if (after.has(other) || this.#orders[other]?.after.has(index) || this.#apart.has(`${index} ${other}`))
          unclear.delete(other);
    return this.#orders;
  }

  #place(tasks: number[]): void {
    for (const index of tasks) (this.#orders[index] as Order).isPlaced = true;
  }

  #voiceOf(part: Part, outer: Voice): Voice {
    const held = this.#references.tasksOf(part);
    if (held)
      return {
        tasks: held.length < this.#orders.length || this.#chosen.has(part) ? held : [],
        isTask: this.#chosen.has(part),
        line: part.line,
      };
    if (outer.isTask) return outer;
    // A row or a heading elsewhere that bears a task's label speaks for it, as in a table of dependencies.
    const isAbout = part.label && (part.kind === "row" || part.kind === "heading");
    const [named] = isAbout ? this.#references.mentionsIn(part.label?.text ?? "", part.line) : [];
    const speaksForIt = named?.tasks.length && (!named.isBare || part.isWork);
    return { ...outer, line: part.line, ...(speaksForIt && { tasks: named.tasks }) };
  }

  #readSentence(sentence: string, voice: Voice): void {
    let subject = voice.tasks;
    let previous: (Mention & { isObject: boolean }) | undefined;
    for (const mention of this.#mentionsIn(sentence, voice)) {
      const before = sentence.slice(Math.max(previous?.end ?? 0, mention.start - 200), mention.start);
      const after = sentence.slice(mention.end, mention.end + 80);
      if (mention.isBare && !isReference(before, after, voice, previous)) continue;
      if (previous && ARROW.test(before)) this.#relate(previous.tasks, "precedes", mention.tasks, Boolean(voice.field));
      const cue = cueIn(before);
      // In "Task 4 depends on Task 2" it is Task 4 that depends, wherever the sentence stands.
      const hasSubject = previous && cue && !previous.isObject && SUBJECT_GAP.test(before.slice(0, cue.start));
      if (previous && hasSubject) subject = previous.tasks;
      const stated = cue && (cue.isAdjacent || cue.isFirm || saysFinished(after)) ? cue.relation : undefined;
      const relation = stated ?? voice.field ?? (saysComesFirst(after) ? "follows" : undefined);
      const isPlain = cue?.isAdjacent && (cue.isFirm || voice.isTitle || mention.start < SHORT_OPENING);
      const isAwaited = stated === "follows" && saysFinished(after);
      const isAside = voice.field && isRemark(sentence.slice(0, mention.start), after, voice);
      const isSure = hasSubject || (voice.tasks.length > 0 && (stated ? isPlain || isAwaited : !isAside));
      if (relation) this.#relate(subject, relation, mention.tasks, Boolean(isSure));
      if (voice.isTask && voice.field === "follows" && mention.tasks.length) this.#place(voice.tasks);
      if (relation === "follows") this.#noteUnknown(subject, mention);
      this.#noteMention(voice, mention.tasks, relation);
      if (!subject.length) subject = mention.tasks;
      previous = { ...mention, isObject: relation !== undefined };
    }
    const needed = voice.field === "follows" ? [sentence] : neededIn(sentence);
    for (const title of needed.flatMap((text) => text.split(/[,/]| and /, 20)))
      this.#relate(subject, "follows", this.#references.titled(title, voice.line), Boolean(voice.field));
  }

  #mentionsIn(sentence: string, voice: Voice): Mention[] {
    const mentions = this.#references.mentionsIn(sentence, voice.line);
    const others = othersIn(sentence);
    const own = voice.tasks.length ? voice.tasks : (mentions[0]?.tasks ?? []);
    const [first] = own;
    const cue = others && cueIn(sentence.slice(0, others.start).slice(-200));
    if (!others || first === undefined || !(voice.field || cue?.isAdjacent || (voice.isTask && !others.isAll)))
      return mentions;
    const all = [...this.#orders.keys()];
    const side = cue?.relation === "precedes" ? all.slice((own.at(-1) ?? first) + 1) : all.slice(0, first);
    const mention = { ...others, tasks: others.isAll ? side : side.slice(-1), isBare: false, unknown: [] };
    return [...mentions, mention].sort((a, b) => a.start - b.start);
  }

  /** Only words that leave no doubt may go against the order in which the plan is written. */
  #relate(subject: number[], relation: Relation, object: number[], isSure: boolean): void {
    this.#count(subject.length * object.length);
    const own = new Set(object.length ? subject : []);
    if (object.length > 1 && object.some((other) => own.has(other)) && subject.every((one) => object.includes(one)))
      return;
    for (const one of subject)
      for (const other of object.filter((each) => !own.has(each))) {
        const [earlier, later] = relation === "precedes" ? [one, other] : [other, one];
        const [first, last] = [Math.min(one, other), Math.max(one, other)];
        if (relation === "apart" && first < (this.#phaseStarts[last] ?? 0)) this.#place([last]);
        if (relation === "apart") this.#apart.add(`${one} ${other}`);
        else if (isSure || earlier < later) this.#orders[later]?.after.add(earlier);
      }
  }

  #noteUnknown(subject: number[], { unknown }: Mention): void {
    this.#count(subject.length * unknown.length);
    for (const index of subject) for (const name of unknown) this.#orders[index]?.unknown.add(name);
  }

  /** A phase that speaks of an earlier one is taken to follow it, since its many tasks cannot each run alone. */
  #noteMention({ tasks, isTask }: Voice, named: number[], relation: Relation | undefined): void {
    const [own = -1] = tasks;
    if (named.includes(own)) return;
    if (isTask) for (const other of named) this.#orders[own]?.unclear.add(other);
    else if (!relation) this.#relate(tasks, "follows", named, false);
  }
}

/** In a field, what stands in brackets or goes on as a sentence is said about the list, and is not in it. */
const isRemark = (before: string, after: string, { goesOn }: Voice): boolean =>
  (/\([^)]*$/.test(before) && !after.startsWith(")")) ||
  (Boolean(goesOn) && /^ \p{Ll}/u.test(after) && !saysFinished(after));

/** A bare number is a task in a field, after a cue, or as the subject of one. */
function isReference(before: string, after: string, { field }: Voice, previous: Mention | undefined): boolean {
  if (!previous && /^\W*$/.test(before) && /^ (?:depends|needs|requires|blocks)\b/.test(after)) return true;
  if (isQuantity(after)) return false;
  return field
    ? /^\W*$|[,;]\s*$/.test(before) || Boolean(cueIn(before)?.isAdjacent)
    : Boolean(cueIn(before)?.isAdjacent);
}
