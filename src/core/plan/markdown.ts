// Finds the tasks of a Markdown plan, whichever of the usual styles it is written in.
import { groupBy, maxBy, unique } from "../collections";
import { safeLabel } from "../privacy/patterns";
import { counterOf, refuseOversized } from "./limits";
import { outline, type Part } from "./outline";
import { followedLabels, labelOf, statedOrderings } from "./references";
import { pathsIn, type Task } from "./task";

/** Sections whose lists describe the work, judge it or leave it out, and are not the work. */
const NOT_WORK =
  /\b(acceptance|criteria|definition of done|verif\w+|validation checklist|risks?|questions?|out of scope|non-goals?|not doing|goals|notes?|context|background|overview|summary|references?|dependencies|execution order|strategy|prerequisites|assumptions|constraints|benefits|decisions|considerations|future|requirements|current state|table of contents|contents|constitution|progress tracking|execution flow|manual testing|test plan|rollback|alternatives|root cause|problem|issues found|findings|analysis)\b/i;
const WORK = /\b(tasks?|steps|implementation|to-?do|plan|changes|work|phases?|milestones?|approach|roadmap)\b/i;
const MARKED_DONE =
  /✅|✔|☑|^~~|[([]\s*(done|completed?|finished)\b[^)\]]{0,200}[)\]]|[—–:-]\s*(DONE|COMPLETED?|Done|Completed?)\s*$/;
const STATUS_DONE = /^[^\w\n]*status\W+(done|completed?|finished)\b/im;
const FILES_BLOCK = /^[^\w\n]*(?:files?(?: to \w+| \w+ed)?|touches|modif(?:y|ies)|creates?)\W*:.*(?:\n+[-*] .*)*/gim;

const headingsOver = (parts: Part[]): Part[] => unique(parts.flatMap(({ under }) => under));

/** The nearest heading that says anything decides. Each is read once, however many parts it holds. */
function workIn(parts: Part[]): Part[] {
  const holdsWork = new Map<Part, boolean>();
  for (const heading of headingsOver(parts).filter(({ depth }) => depth > 1)) {
    const { title } = heading;
    if (NOT_WORK.test(title)) holdsWork.set(heading, labelOf(title)?.word === "phase");
    else if (labelOf(title) || WORK.test(title)) holdsWork.set(heading, true);
  }
  return parts.filter(({ under }) => under.flatMap((heading) => holdsWork.get(heading) ?? []).at(-1) ?? true);
}

function headingsCalled(parts: Part[], words: string[]): Part[] {
  const isCalled = ({ kind, title }: Part): boolean =>
    kind === "heading" && words.includes(labelOf(title)?.word ?? "none");
  const called = parts.filter(isCalled);
  const outer = new Set(headingsOver(called).filter(isCalled));
  return called.filter(
    (part) =>
      !part.under.some((above) => above.depth > 1 && outer.has(above)) && !(part.depth === 1 && outer.has(part)),
  );
}

/** Of lists that could each be the plan, those under a heading that says so; failing that, the longest. */
function likeliestLists(items: Part[]): Part[] {
  const announcing = new Set(headingsOver(items).filter(({ title, depth }) => depth > 1 && WORK.test(title)));
  const announced = items.filter(({ under }) => under.some((heading) => announcing.has(heading)));
  const bySection = groupBy(items, ({ under }) => String(under.at(-1)?.line));
  return announced.length ? announced : (maxBy(bySection.values(), (section) => section.length) ?? []);
}

/** The styles, from the one that says most clearly "these are the tasks". */
function chooseTasks(parts: Part[]): Part[] {
  const work = workIn(parts);
  const isWork = new Set(work);
  const ofKind = (kind: Part["kind"]): Part[] => work.filter((part) => part.kind === kind);
  const styles = [
    () => headingsCalled(parts, ["task", "t"]),
    () => parts.filter(({ kind, title }) => kind === "checkbox" && /^(t|task)$/.test(labelOf(title)?.word ?? "")),
    () => headingsCalled(work, ["step"]),
    () => parts.filter((part) => part.kind === "checkbox" && (isWork.has(part) || labelOf(part.title))),
    () => headingsCalled(work, ["phase", "stage", "milestone", "part"]),
    () =>
      likeliestLists(
        headingsCalled(work, [""]).filter(({ title }) => !NOT_WORK.test(title) || title.split(" ").length > 4),
      ),
    () => likeliestLists(ofKind("numbered")),
    () =>
      ofKind("bullet").filter(
        ({ title, under }) =>
          labelOf(title)?.word === "task" || /^(tasks|to-?do|steps)$/i.test(under.at(-1)?.title ?? ""),
      ),
  ];
  for (const style of styles) {
    const chosen = style();
    if (chosen.length) return chosen;
  }
  return [];
}

function isDone({ kind, title, ticked }: Part, body: string): boolean {
  if (kind === "checkbox") return ticked;
  const boxes = [...body.matchAll(/^- \[([ xX])\]/gm)];
  return (
    ticked ||
    MARKED_DONE.test(title) ||
    STATUS_DONE.test(body) ||
    (boxes.length > 0 && boxes.every(([, mark]) => mark !== " "))
  );
}

/** A list of files is the author's own word. Without one, any path that the task mentions may be touched. */
function filesOf(body: string): string[] {
  const text = body.replace(/\]\([^()]*(?:\([^()]*)?\)/g, " ").replace(/\*\*(?![/.])|(?<=[\s`])\[(?=[\w.]+[/.])/g, "");
  const listed = pathsIn(text.match(FILES_BLOCK)?.join("\n") ?? "");
  return listed.length ? unique([...pathsIn(text.split("\n", 1)[0] as string), ...listed]) : pathsIn(text);
}

export function tasksInMarkdown(markdown: string): Task[] {
  refuseOversized(markdown);
  const parts = outline(markdown);
  const chosen = chooseTasks(parts);
  counterOf("tasks")(chosen.length);
  const countFiles = counterOf("files");
  const countDependencies = counterOf("dependencies");
  const labels = chosen.map(
    (part, index) => labelOf(part.title) ?? { word: "", id: String(part.position ?? index + 1), rest: part.title },
  );
  const numbersById = groupBy(labels.keys(), (index) => labels[index]?.id ?? "");
  const stated = statedOrderings(
    parts
      .filter(({ kind, title }) => kind === "heading" && /^(task )?dependenc/i.test(title))
      .map((part) => part.body()),
    counterOf("dependencies"),
  );

  return chosen.map((part, index) => {
    const body = part.body();
    const { word, id, rest } = labels[index] as (typeof labels)[number];
    // Where numbering starts again in each section, a reference means the nearest task of that number.
    const numberOf = (reference: string): number => {
      const indexes = numbersById.get(reference) ?? [];
      return (indexes.findLast((other) => other <= index) ?? indexes[0] ?? -1) + 1;
    };
    const followed = followedLabels(body, word, countDependencies);
    const statedApart = stated.get(id) ?? [];
    countDependencies(statedApart.length);
    const files = filesOf(body);
    countFiles(files.length);
    const unknownReferences = followed.filter((reference) => !numberOf(reference));
    return {
      number: index + 1,
      title: safeLabel(rest.replace(/^(\[(P|US\d+)\]\s*)+|~~/g, "") || part.title, 120),
      done: isDone(part, body),
      files,
      after: unique([...followed, ...statedApart].map(numberOf).filter(Boolean)),
      ...(unknownReferences.length > 0 && { unknownReferences }),
      line: part.line,
    };
  });
}
