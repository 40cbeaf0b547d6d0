// The words for the work that is left, and for its waves.
import type { Capacity, Wave } from "../core/context/capacity";
import type { Context } from "../core/context/context";
import { type LeftOut, type Task, taskName } from "../core/plan/task";
import { listed, plural } from "../core/text";
import { dotted, range } from "./format";
import type { Section } from "./sections";
import { section } from "./sections";
import { textSections, wrapped } from "./terminal";

export const FITS: Record<NonNullable<Capacity["fits"]>, string> = {
  here: "here",
  "fresh-session": "in a fresh session",
  nowhere: "in no one session",
};

export const taskCount = (tasks: number, origin: "plan" | "todos"): string =>
  plural(tasks, origin === "plan" ? "task" : "todo item");

const lookDone = (count: number): string => plural(count, "looks done", "look done");

export function capacityInBrief(capacity: Capacity, context: Context | null): string {
  const { tasks, finished, origin, waves, need, error, looksDone } = capacity;
  if (!tasks && looksDone.length) return lookDone(looksDone.length);
  if (!tasks) return finished ? `all ${taskCount(finished, origin)} finished` : "no tasks left";
  const outlook = error
    ? [error]
    : [plural(waves.length, "wave"), range(need), context && fitInBrief(capacity, context)];
  return dotted([`${taskCount(tasks, origin)} left`, looksDone.length > 0 && lookDone(looksDone.length), ...outlook]);
}

function fitInBrief({ fits, need, stepsSeen }: Capacity, { room }: Context): string | null {
  if (!stepsSeen) return `${fits === "here" ? "should fit" : "may not fit"} here, by a rule of thumb`;
  return fits === "here" && need.high > room ? "a tight fit" : fits && `fits ${FITS[fits]}`;
}

const byLabel = (label: string): string => (/^\d/.test(label) ? `task ${label}` : label);

export function whyAlone({ title, files, unclearMention, keepsPlace }: Task): string | undefined {
  if (keepsPlace) return "the plan fixes its place in the order";
  if (unclearMention) return `it mentions ${byLabel(unclearMention)} in words that were not understood`;
  return title && !files.length ? "its files are unknown" : undefined;
}

const WHY_LEFT_OUT: Record<LeftOut["reason"], string> = {
  criteria: "that section says how the work is judged",
  excluded: "that section is for what is undecided or not to be done",
  checks: "that section says how to check the work",
  about: "that section describes the work",
  dropped: "the plan has dropped that work",
  "other-form": "the plan writes its tasks in another form",
  more: "they are not written as the plan’s tasks are",
};

function leftOutNote({ heading, line, items, reason }: LeftOut): string {
  const place = reason === "more" ? "in further sections" : heading ? `under “${heading}”` : "before any heading";
  return `Left out: ${plural(items, "item")} ${place} (line ${line}), since ${WHY_LEFT_OUT[reason]}.`;
}

const SET_ASIDE: Record<NonNullable<Capacity["setAside"]>, string> = {
  "only-read": "The session has only read this plan, so the advice does not count its tasks.",
  "worked-through": "The session may have worked through this plan, so the advice does not count its tasks.",
};

/** All that the waves do not show. */
export function planNotes({ setAside, looksDone, waves, leftOut }: Capacity): string[] {
  const unknown = waves
    .flatMap(({ tasks }) => tasks)
    .flatMap(({ label, number, unknownReferences: names }) =>
      names
        ? `Ignored: ${byLabel(label ?? String(number))} follows ${listed(names)}, which the plan does not have.`
        : [],
    );
  return [
    ...(setAside ? [SET_ASIDE[setAside]] : []),
    ...looksDone.map((task) => `Looks done, since its files were edited: ${taskName(task)}`),
    ...unknown,
    ...leftOut.map(leftOutNote),
  ];
}

export function wavesSection(waves: Wave[]): Section {
  return section(
    "Waves",
    waves.map(({ tasks, adds, newSession }, index) => {
      const [first] = tasks;
      const names = first?.title ? tasks.map(taskName).join("; ") : plural(tasks.length, "task");
      const alone = first && whyAlone(first);
      const remarks = [`adds ${range(adds)}`, alone && `runs alone: ${alone}`, newSession && "needs a new session"];
      return [`Wave ${index + 1}`, `${names} (${remarks.filter(Boolean).join("; ")})`];
    }),
  );
}

function headline({ tasks, finished, looksDone, waves, setAside }: Capacity): string {
  if (!tasks && !looksDone.length) return `All ${plural(finished, "task")} are finished.`;
  const counts = [
    `${plural(tasks, "task")} ${setAside ? "not ticked" : "left"}`,
    finished > 0 && `${finished} finished`,
    looksDone.length > 0 && lookDone(looksDone.length),
    tasks > 0 && `in ${plural(waves.length, "wave")}`,
  ];
  return counts.filter(Boolean).join(", ");
}

export function wavesText(capacity: Capacity): string {
  const title = headline(capacity);
  const notes = planNotes(capacity).map((note) => wrapped(note));
  return [textSections([{ ...wavesSection(capacity.waves), title }]) || title, notes.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}

export function wavesJson(capacity: Capacity): object {
  const { waves, tasks, finished, looksDone, leftOut, setAside, need, fits } = capacity;
  return {
    waves: waves.map((wave) => wave.tasks.map(({ number }) => number)),
    details: waves,
    tasks,
    finished,
    looksDone: looksDone.map(({ number }) => number),
    leftOut,
    setAside,
    notes: planNotes(capacity),
    need,
    fits: fits && FITS[fits],
  };
}
