// Which plan a session is working from, and how far it has come.

import type { Call } from "../activity/items";
import { pushBounded } from "../collections";
import type { SessionEvent } from "../events";
import type { Task } from "./task";
import type { Todo } from "./todos";

export interface SessionPlan {
  /** Absent for a plan that lives only in the transcript. */
  path?: string;
  /** Held only until the engine has turned it into `tasks`. */
  markdown?: string;
  tasks?: Task[];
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

export const emptyPlanTracking = (): PlanTracking => ({});

export function isPlanPath(path: string): boolean {
  const parts = path.split(/[\\/]/);
  const name = parts.at(-1) ?? "";
  const isInPlans = parts.length > 2 && parts.at(-2)?.toLowerCase() === "plans";
  return /.\.md$/i.test(name) && (isInPlans || /(?:^|[_.-])(?:plans?|tasks|todo|roadmap)[_.-]/i.test(name));
}

export function trackPlans(plans: PlanTracking, event: SessionEvent, answered: Call | undefined, todos: Todo[]): void {
  const { own, proposed } = plans;
  if (event.kind === "call") {
    const { action, id } = event;
    const fresh = { call: id, editedSince: [], carriedOut: false };
    if (action.type === "propose-plan" && action.markdown) plans.proposed = { ...fresh, markdown: action.markdown };
    if (action.type === "read" && isPlanPath(action.path)) plans.lastReadPath = action.path;
    if (action.type !== "edit") return;
    const path = action.paths.find(isPlanPath);
    if (path && action.content !== undefined) plans.proposed = { ...fresh, path, markdown: action.content };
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
