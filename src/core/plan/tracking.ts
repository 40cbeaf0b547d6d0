// Which plan a session is working from, and how far it has come.

import type { Call } from "../activity/items";
import { pushBounded } from "../collections";
import type { Action, SessionEvent, TodoItem } from "../events";
import type { Task } from "./task";

interface SessionPlan {
  /** Absent for a plan that lives only in the transcript. */
  path?: string;
  tasks: Task[];
  editedSince: string[];
  /** The session has worked through it, although nobody ticked its tasks. */
  carriedOut: boolean;
  /** A turn has ended since work on it began. It stays set, so that progress never goes back. */
  turnEnded?: boolean;
}

export interface PlanTracking {
  /** Written by the session, or accepted in plan mode. */
  own?: SessionPlan;
  lastReadPath?: string;
  /** Waits for the result of its call, which may refuse it. */
  proposed?: SessionPlan & { call: string };
}

export function isPlanPath(path: string): boolean {
  const parts = path.split(/[\\/]/);
  const name = parts.at(-1) ?? "";
  const isInPlans = parts.length > 2 && parts.at(-2)?.toLowerCase() === "plans";
  return /.\.md$/i.test(name) && (isInPlans || /(?:^|[_.-])(?:plans?|tasks|todo|roadmap)[_.-]/i.test(name));
}

const NUMBERED_TASK = /^#{2,4} Task \d|^- \[[ xX]\] T\d{3}/m;

/** A guess that needs no parsing. */
export const looksLikePlan = (path: string, markdown: string): boolean =>
  isPlanPath(path) || NUMBERED_TASK.test(markdown);

/** The plan that a call proposes, or writes to a file. */
export function planIn(action: Action): { path?: string; markdown: string } | undefined {
  if (action.type === "propose-plan") return action.markdown ? { markdown: action.markdown } : undefined;
  if (action.type !== "edit" || action.content === undefined) return undefined;
  const path = action.paths.find(isPlanPath);
  return path ? { path, markdown: action.content } : undefined;
}

/** A call that holds a plan comes with its `tasks`. */
export function trackPlans(
  plans: PlanTracking,
  event: SessionEvent & { tasks?: Task[] },
  answered: Call | undefined,
  todos: TodoItem[],
): void {
  const { own, proposed } = plans;
  if (event.kind === "call") {
    const { action, id, tasks } = event;
    if (tasks) plans.proposed = { call: id, path: planIn(action)?.path, tasks, editedSince: [], carriedOut: false };
    if (action.type === "read" && isPlanPath(action.path)) plans.lastReadPath = action.path;
  } else if (event.kind === "result" && proposed?.call === event.id) {
    plans.proposed = undefined;
    if (!event.failed) plans.own = proposed;
  } else if (event.kind === "result" && own && answered?.type === "edit" && !event.failed) {
    const paths = answered.paths?.filter((path) => !isPlanPath(path) && !own.editedSince.includes(path)) ?? [];
    for (const path of paths) pushBounded(own.editedSince, path, 500);
  } else if (event.kind === "turn-end" || event.kind === "prompt") {
    if (own?.editedSince.length) own.turnEnded = true;
  } else if (event.kind === "todos" || event.kind === "todo") {
    if (own?.editedSince.length && todos.every(({ status }) => status === "done")) own.carriedOut = true;
  }
}

/**
 * A plan's own ticks are the best evidence of progress. Where nobody ticks, a task counts as finished once the session
 * has edited its files; one that names none, once a later task is finished or, if no task does, once any work is done.
 */
export function withProgress(tasks: Task[], plan: SessionPlan): Task[] {
  if (tasks.some((task) => task.done) || !plan.editedSince.length) return tasks;
  const wasEdited = (file: string): boolean =>
    plan.editedSince.some((path) => `/${path}`.includes(`/${file}`) || file.endsWith(`/${path}`));
  const isWorkedOn = (task: Task): boolean => task.files.some(wasEdited);
  const lastWorkedOn = tasks.findLastIndex(isWorkedOn);
  const allDone =
    plan.carriedOut || (plan.turnEnded === true && tasks.every((task) => !task.files.length || isWorkedOn(task)));
  return tasks.map((task, index) => ({
    ...task,
    done: allDone || isWorkedOn(task) || (!task.files.length && index < lastWorkedOn),
  }));
}
