// The words for the work that is left, and for its waves.
import type { Capacity, Wave } from "../core/context/capacity";
import type { Context } from "../core/context/context";
import { plural } from "../core/text";
import { dotted, range } from "./format";
import type { Section } from "./sections";
import { section } from "./sections";
import { textSections } from "./terminal";

export const FITS: Record<NonNullable<Capacity["fits"]>, string> = {
  here: "here",
  "fresh-session": "in a fresh session",
  nowhere: "in no one session",
};

export const taskCount = (tasks: number, origin: "plan" | "todos"): string =>
  plural(tasks, origin === "plan" ? "task" : "todo item");

export function capacityInBrief(capacity: Capacity, context: Context | null): string {
  const { tasks, finished, origin, waves, need, error } = capacity;
  if (!tasks) return finished ? `all ${taskCount(finished, origin)} finished` : "no tasks left";
  const outlook = error
    ? [error]
    : [plural(waves.length, "wave"), range(need), context && fitInBrief(capacity, context)];
  return dotted([`${taskCount(tasks, origin)} left`, ...outlook]);
}

function fitInBrief({ fits, need, stepsSeen }: Capacity, { room }: Context): string | null {
  if (!stepsSeen) return `${fits === "here" ? "should fit" : "may not fit"} here, by a rule of thumb`;
  return fits === "here" && need.high > room ? "a tight fit" : fits && `fits ${FITS[fits]}`;
}

const RUNS_ALONE = "runs alone: its files are unknown";

export function wavesSection(waves: Wave[]): Section {
  return section(
    "Waves",
    waves.map(({ tasks, adds, newSession }, index) => {
      const [first] = tasks;
      const names = first?.title
        ? tasks.map(({ number, title }) => `${number}. ${title}`).join("; ")
        : plural(tasks.length, "task");
      const remarks = [
        `adds ${range(adds)}`,
        first?.title && !first.files.length && RUNS_ALONE,
        newSession && "needs a new session",
      ];
      return [`Wave ${index + 1}`, `${names} (${remarks.filter(Boolean).join("; ")})`];
    }),
  );
}

export function wavesText({ tasks, finished, waves }: Capacity): string {
  if (!tasks) return `All ${plural(finished, "task")} are finished.`;
  const title = `${plural(tasks, "task")} left${finished ? `, ${finished} finished` : ""}, in ${plural(waves.length, "wave")}`;
  return textSections([{ ...wavesSection(waves), title }]);
}

export const wavesJson = ({ waves, tasks, finished, need, fits }: Capacity): object => ({
  waves: waves.map((wave) => wave.tasks.map(({ number }) => number)),
  details: waves,
  tasks,
  finished,
  need,
  fits: fits && FITS[fits],
});
