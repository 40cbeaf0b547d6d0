// Which parts of a plan are its tasks. Each series of like parts is a reading of the plan, and the clearest one wins.
import { groupBy, maxBy, sum, unique } from "../collections";
import { isUsual, namesGroup, namesTask } from "./labels";
import { above, childrenOf, isOwnTitle, isPart, outermost, type Part, partsUnder, proseOf, textOf } from "./outline";
import { holdsNoWork, isAside, isWorkTitle, purposeOf, settingOf } from "./sections";
import { pathsIn } from "./task";

interface Reading {
  members: Part[];
  clarity: number;
}

/** How clearly each form says "these are the tasks". A heading that announces work adds to it. */
const CLARITY = {
  calledTasks: 100,
  usualHeadings: 80,
  labelledBoxes: 75,
  taskItems: 70,
  labelledHeadings: 64,
  numberedHeadings: 60,
  usualLines: 58,
  boxes: 56,
  usualItems: 46,
  labelledLines: 42,
  numberedList: 40,
  table: 38,
  labelledItems: 30,
  plainHeadings: 28,
  bullets: 10,
  lone: 8,
  aside: 5,
  /** It is always announced, and still comes last. */
  oneSection: -15,
  announced: 15,
};

/** Things that plans number and that nobody carries out. */
const NOT_WORK =
  /^(option|alternative|approach|decision|risk|question|requirement|example|scenario|case|test|finding|assumption|goal|principle|figure|table|appendix|version|flow|tab|v|r|q|n?fr|req|ac|ae|sc|ktd)$/;

const isCalledTask = ({ label }: Part): boolean => Boolean(label && namesTask(label));
const isBox = ({ kind }: Part): boolean => kind === "checkbox";
const isHeading = ({ kind }: Part): boolean => kind === "heading";
const hasUsualLabel = ({ label }: Part): boolean => Boolean(label && isUsual(label));
/** Whatever its section is called. */
const isDeclaredTask = (part: Part): boolean => isCalledTask(part) && (isHeading(part) || isBox(part));
const inOrder = (parts: Part[]): Part[] => unique(parts).sort((a, b) => a.line - b.line);
const mostOf = <Item>(items: Item[], passes: (item: Item) => unknown): boolean =>
  2 * items.filter(passes).length > items.length;
const sizeOf = (part: Part): number => sum(part.content, (each) => (isPart(each) ? sizeOf(each) : each.length));

export function chooseTasks(root: Part): Part[] {
  const declared = childrenOf(root).filter(({ isDeclared }) => isDeclared);
  if (declared.length) return declared;
  const readings = [...labelledReadings(root), ...plainReadings(root)].filter(({ members }) => members.length);
  const ranked = withoutInner(readings).map(({ members, clarity }) => {
    const tasks = tasksOf(members);
    const isAnnounced = mostOf(members, (member) => settingOf(member) === "work");
    const areCalledTasks = clarity >= CLARITY.numberedHeadings && mostOf(tasks, isCalledTask);
    // Of two forms that are as clear, the one that holds more text is the plan and the other its summary.
    const share = sum(members, sizeOf) / (sizeOf(root) + 1);
    return {
      tasks,
      rank:
        (areCalledTasks ? CLARITY.calledTasks + Number(tasks.length > 1) : clarity) +
        share +
        (isAnnounced ? CLARITY.announced : 0),
    };
  });
  return withFellowBoxes(root, withStrays(root, maxBy(ranked, ({ rank }) => rank)?.tasks ?? []));
}

/** A reading that lies inside the members of a labelled one is their sub-steps, or is found through them. */
function withoutInner(readings: Reading[]): Reading[] {
  const holders = new Set(readings.flatMap(({ members, clarity }) => (clarity >= CLARITY.usualLines ? members : [])));
  return readings.filter(({ members }) => !mostOf(members, (part) => above(part).some((each) => holders.has(each))));
}

function labelledReadings(root: Part): Reading[] {
  const labelled = partsUnder(root).filter(
    ({ label, kind }) => label && !NOT_WORK.test(label.word) && (label.word || (kind !== "checkbox" && kind !== "row")),
  );
  const allSeries = [...groupBy(labelled, seriesOf).values()];
  const chapters = new Set(allSeries.flatMap(chaptersAmong));
  return allSeries.flatMap((series) => {
    const inWork = series.filter((part) => isDeclaredTask(part) || !isAside(settingOf(part)));
    // A series that counts on under "Verification" or "Notes" is still the same series.
    const taken = new Set(inWork.map(({ label }) => label?.id));
    const countsOn = (part: Part): boolean =>
      hasUsualLabel(part) && !taken.has(part.label?.id) && settingOf(part) !== "excluded";
    const counted = inOrder([...inWork, ...series.filter(countsOn)]).filter((part) => !chapters.has(part));
    const members = withoutEchoes(withoutNested(counted));
    const [first, second] = members;
    if (!first || isOwnTitle(members)) return [];
    const isSubChapter = isHeading(first) && !hasUsualLabel(first) && first.parent && chapters.has(first.parent);
    if (isSubChapter && !settingOf(first) && (isNumberedHeading(first) || [...chapters].some(listsWork))) return [];
    if (second || isCalledTask(first)) return { members, clarity: inWork.length ? clarityOf(first) : CLARITY.aside };
    return isHeading(first) && (hasUsualLabel(first) || settingOf(first)) ? { members, clarity: CLARITY.lone } : [];
  });
}

/** Bare numbers and a plan's own words ("B1", "F1") change from section to section, so the place makes the series. */
function seriesOf(part: Part): string {
  const { kind, label, number, parent } = part;
  if (hasUsualLabel(part)) return `${kind} ${label?.word}`;
  return `${kind} ${label?.word === ""} ${isHeading(part) && number} ${parent && purposeOf(parent)}`;
}

function withoutNested(series: Part[]): Part[] {
  const members = new Set(series.length > 1 && isOwnTitle(series.slice(0, 1)) ? series.slice(1) : series);
  return [...members].filter((part) => !above(part).some((each) => members.has(each)));
}

/** A phase that is named again is being talked about, unless it goes on with tasks of its own. */
function withoutEchoes(series: Part[]): Part[] {
  const byId = groupBy(series, ({ label }) => label?.id ?? "");
  return series.filter((part) => {
    const [first = part] = byId.get(part.label?.id ?? "") ?? [];
    if (first === part || !part.label || !namesGroup(part.label)) return true;
    const isNumberedOnce = part.label.id.includes(".") && first.parent !== part.parent;
    if (first.number !== part.number || isNumberedOnce) return false;
    const known = new Set(tasksOf([first]).map(({ label }) => label?.id));
    const isNew = (task: Part): boolean =>
      task === part ? known.has(part.label?.id) : !task.label || !known.has(task.label.id);
    const hasSameTitle = first.label?.rest.startsWith(part.label.rest.replace(/ ?\(.*/, ""));
    const mayRepeat = hasSameTitle || first.parent === part.parent;
    return !mayRepeat || tasksOf([part]).some((task) => isNew(task) && !(task === part && hasSameTitle));
  });
}

const listsWork = (chapter: Part): boolean =>
  purposeOf(chapter) === "work" && childrenOf(chapter).some(({ kind }) => kind === "numbered");

/**
 * "1. Goals", "2. Risks" and "3. Steps" are the chapters of a document, as are those of which one alone holds a series.
 * Where such chapters only close it, the headings before them are tasks.
 */
function chaptersAmong(members: Part[]): Part[] {
  if (mostOf(members, (member) => settingOf(member) === "work")) return [];
  const holdsSeries = (member: Part): boolean =>
    isNumberedHeading(member) && childrenOf(member).filter((part) => isHeading(part) && part.label?.word).length > 1;
  if (members.length > 3 && members.filter(holdsSeries).length === 1) return members;
  const [first, second] = members.filter((member) => (purposeOf(member) ?? "checks") !== "checks");
  if (!first || !second) return [];
  const closing = members.slice(members.indexOf(first));
  return members.indexOf(first) > 1 && !closing.some((each) => purposeOf(each) === "work") ? closing : members;
}

function clarityOf(part: Part): number {
  const { kind, label } = part;
  const isKnown = hasUsualLabel(part);
  if (kind === "checkbox") return CLARITY.labelledBoxes;
  if (kind !== "heading" && kind !== "row" && isCalledTask(part)) return CLARITY.taskItems;
  if (kind === "line") return isKnown ? CLARITY.usualLines : CLARITY.labelledLines;
  if (kind !== "heading") return isKnown ? CLARITY.usualItems : CLARITY.labelledItems;
  return isKnown ? CLARITY.usualHeadings : label?.word ? CLARITY.labelledHeadings : CLARITY.numberedHeadings;
}

const boxesIn = (root: Part): Part[] => outermost(root, isBox).filter((box) => !holdsNoWork(settingOf(box)));

function plainReadings(root: Part): Reading[] {
  const isListed = (part: Part): boolean => !isHeading(part) && part.kind !== "line";
  const all = outermost(root, isListed);
  const items = all.filter((item) => !isAside(settingOf(item)));
  const announced = items.filter((item) => settingOf(item) === "work");
  const numbered = (some: Part[]): Part[] => some.filter(({ kind }) => kind === "numbered");
  const boxes = boxesIn(root);
  const areAside = boxes.every((box) => isAside(settingOf(box)));
  const plainHeadings = partsUnder(root).filter((part) => isHeading(part) && !purposeOf(part) && !isOwnTitle([part]));
  const underWork = plainHeadings.filter(({ parent }) => parent && purposeOf(parent) === "work");
  const ofFiles = plainHeadings.filter((part) => pathsIn(part.title).length && !isAside(settingOf(part)));
  const headings = withoutNested(underWork.length > 1 ? underWork : ofFiles);
  const onlyGroup = mostOf(headings, (heading) => numbered(childrenOf(heading)).length);
  const sections = new Set(headings.length > 1 && !onlyGroup ? headings : []);
  const outside = (some: Part[]): Part[] =>
    numbered(some).filter((item) => !above(item).some((each) => sections.has(each)));
  const isChange = (part: Part): boolean => purposeOf(part) === "work" && pathsIn(textOf(part)).length > 0;
  return [
    { members: outermost(root, isChange).slice(-1), clarity: CLARITY.oneSection },
    { members: boxes, clarity: areAside ? CLARITY.aside : CLARITY.boxes },
    {
      members: withSequel(outside(outside(announced).length ? announced : items), numbered(all)),
      clarity: CLARITY.numberedList,
    },
    { members: items.filter(({ isWork }) => isWork), clarity: CLARITY.table },
    { members: [...sections], clarity: CLARITY.plainHeadings },
    { members: announced.filter(({ kind, label }) => kind === "row" && label), clarity: CLARITY.labelledItems },
    {
      members: announced.filter(
        ({ kind, parent, lead }) => kind === "bullet" && (lead ? isWorkTitle(lead) : parent && purposeOf(parent)),
      ),
      clarity: CLARITY.bullets,
    },
  ];
}

/** A list whose numbers go on from the chosen one is the same list, whatever heading it stands under. */
function withSequel(chosen: Part[], all: Part[]): Part[] {
  const taken = new Set(chosen);
  for (const [index, item] of all.entries()) {
    const earlier = all[index - 1];
    if (earlier && taken.has(earlier) && item.number === (earlier.number ?? 0) + 1) taken.add(item);
  }
  return inOrder([...taken]);
}

/** Each member is a task, unless it only groups tasks. */
function tasksOf(members: Part[]): Part[] {
  const areLists = mostOf(members, (member) => mayGroup(member) && isMereList(member));
  const countOn = numbersRunOn(members);
  return members.flatMap((member) => {
    if (isCalledTask(member)) return member;
    const called = isBox(member)
      ? []
      : outermost(member, isCalledTask).filter((part) => isDeclaredTask(part) || isWorkIn(member, part));
    if (called.length) return ofCommonestKind(called);
    if (!mayGroup(member)) {
      const parts = isHeading(member) && !hasUsualLabel(member) ? outermost(member, extendsLabelOf(member)) : [];
      return parts.length > 1 ? ofCommonestKind(parts) : member;
    }
    const inner = outermost(member, (part) => isOwnUnit(part, member) || (countOn && isNumberedHeading(part)));
    if (inner.length) return tasksOf(withoutRepeatedRows(ofCommonestKind(inner)));
    const boxes = namesFiles(member) ? [] : outermost(member, isBox).filter((box) => isWorkIn(member, box));
    const numbered = areLists ? childrenOf(member).filter(({ kind }) => kind === "numbered") : [];
    return boxes.length ? boxes : numbered.length ? numbered : member;
  });
}

const isWorkIn = (group: Part, part: Part): boolean => !isAside(settingOf(part, group));

/** Headings come before the rows and bullets that sum them up, unless they treat only a few of those. */
function ofCommonestKind(parts: Part[]): Part[] {
  const byKind = groupBy(parts, ({ kind }) => kind);
  const [headings = [], most = []] = [byKind.get("heading"), maxBy(byKind.values(), ({ length }) => length)];
  return 3 * headings.length > most.length ? headings : most;
}

/** A later table reports on the tasks of the first. */
const withoutRepeatedRows = (parts: Part[]): Part[] =>
  [...groupBy(parts, ({ kind, label, line }) => String(kind === "row" ? label?.text : line)).values()].flatMap((same) =>
    same.slice(0, 1),
  );

const mayGroup = ({ kind, label }: Part): boolean =>
  kind !== "checkbox" && label !== undefined && (namesGroup(label) || (!label.word && kind === "heading"));

/** A heading that lists its own files is a task, and its boxes are its steps. */
const namesFiles = (part: Part): boolean => proseOf(part).some((line) => /^\W{0,3}files?\b[^:]{0,20}:/i.test(line));

/** "2.1", "B1" or "Step 3" under a phase. A bare "1." that starts again in each phase is only a sub-step. */
function isOwnUnit(part: Part, group: Part): boolean {
  const { label, kind } = part;
  if (!label || NOT_WORK.test(label.word) || kind === "checkbox" || !isWorkIn(group, part)) return false;
  if (label.word === group.label?.id) return true;
  if (label.word && label.word !== group.label?.word)
    return Boolean(group.label?.word) && (kind === "heading" || (kind === "line" && isUsual(label)));
  return label.id.replace(/\.\w+$|(?<=\d)[a-z]$/, " ") === `${group.label?.id} `;
}

/** "P0.1" under "P0". */
const extendsLabelOf =
  (group: Part) =>
  (part: Part): boolean =>
    Boolean(part.label?.word) && part.label?.word === group.label?.word && isOwnUnit(part, group);

const isNumberedHeading = (part: Part): boolean => isHeading(part) && part.label?.word === "";

function numbersRunOn(groups: Part[]): boolean {
  const numbered = groups.map((group) => outermost(group, isNumberedHeading)).filter(({ length }) => length);
  const ids = numbered.flat().map(({ label }) => label?.id);
  return numbered.length > 1 && unique(ids).length === ids.length;
}

function isMereList(group: Part): boolean {
  const children = childrenOf(group);
  const isNumbered = ({ kind }: Part): boolean => kind === "numbered";
  return Boolean(group.label?.word) && children.length > 0 && children.every(isNumbered) && proseOf(group).length <= 2;
}

/** A "Task 9" that stands outside every phase is a task like the others. */
function withStrays(root: Part, tasks: Part[]): Part[] {
  const series = new Set(tasks.filter(isDeclaredTask).map(seriesOf));
  const chosen = new Set(tasks);
  return outermost(root, (part) => chosen.has(part) || (series.has(seriesOf(part)) && !isOwnTitle([part])));
}

/** Where boxes are tasks, so are the boxes beside them and, if they have no labels to tell them by, all others. */
function withFellowBoxes(root: Part, tasks: Part[]): Part[] {
  const boxes = tasks.filter(isBox);
  if (!mostOf(tasks, isBox)) return tasks;
  const chosen = new Set(tasks);
  const parents = new Set(boxes.map(({ parent }) => parent));
  const areLabelled = mostOf(boxes, ({ label }) => label);
  const taken = new Set(boxes.map(({ label }) => label?.text));
  const countsOn = ({ label }: Part): boolean => label?.word === boxes[0]?.label?.word && !taken.has(label?.text);
  const isAlike = (box: Part): boolean => (areLabelled ? countsOn(box) : !above(box).some(({ label }) => label));
  const fellows = boxesIn(root).filter(
    (box) =>
      !above(box).some((each) => chosen.has(each)) &&
      (parents.has(box.parent) || (isAlike(box) && !isAside(settingOf(box)))),
  );
  return inOrder([...tasks, ...fellows]);
}
