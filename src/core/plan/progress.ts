// How far a session has come with a plan, where the plan's own ticks do not say.
import { type Plan, type Task, unfinished } from "./task";
import type { SessionPlan } from "./tracking";

const MOST_SKIPPED = 1;

const isSameFile = (edited: string, named: string): boolean =>
  named.endsWith("/")
    ? `/${edited}`.includes(`/${named}`)
    : `/${edited}`.endsWith(`/${named}`) || named.endsWith(`/${edited}`);

/** Marks the tasks that look done, and sets the plan aside where its other tasks cannot be said to be left. */
export function withProgress(plan: Plan, work: SessionPlan, isOnlyRead = false): Plan {
  const wasEdited = (file: string): boolean => work.editedSince.some((path) => isSameFile(path, file));
  // The edits of a ticked task say nothing of a later one in the same files.
  const explained = new Set(plan.tasks.flatMap(({ done, files }) => (done ? files : [])));
  const looksDone = ({ done, files }: Task): boolean =>
    !done && files.every(wasEdited) && files.some((file) => !explained.has(file));
  const tasks = plan.tasks.map((task) => (looksDone(task) ? { ...task, looksDone: true } : task));
  if (isOnlyRead && !tasks.some((task) => task.looksDone)) return { ...plan, setAside: "only-read" };
  const isTouched = ({ files }: Task): boolean => files.some((file) => wasEdited(file) && !explained.has(file));
  return { ...plan, tasks, setAside: isWorkedThrough(tasks, work, isTouched) ? "worked-through" : undefined };
}

/** Agents seldom tick a plan, and often skip a file that it names, so checked work on nearly all of it is its end. */
function isWorkedThrough(tasks: Task[], work: SessionPlan, isTouched: (task: Task) => boolean): boolean {
  const withFiles = unfinished(tasks).filter(({ files }) => files.length);
  const untouched = withFiles.filter((task) => !isTouched(task)).length;
  if (tasks.some(({ done }) => done)) return Boolean(work.turnEnded) && withFiles.length > 0 && !untouched;
  // Edits cannot tell how far it came where most tasks name no file, or the work shows in none of their files.
  const isUnseen = (work.isOrdered || work.delegated) && untouched === withFiles.length;
  const isBlind = isUnseen || 2 * withFiles.length < tasks.length;
  const isMostlyTouched = untouched <= Math.min(MOST_SKIPPED, withFiles.length / 2);
  if (work.todosFinished || (work.checked && (isBlind || isMostlyTouched))) return true;
  return Boolean(work.turnEnded && (isBlind || !untouched));
}
