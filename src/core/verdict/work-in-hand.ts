import { remaining } from "../plan/task";
import type { Session } from "../session/session";

/** What a session has begun and not finished. It is what a compaction keeps better than a handoff. */
export interface WorkInHand {
  tasks: string[];
  files: string[];
}

/** Null at a boundary: no task is open, no check is failing, and every edit has been checked or committed. */
export function workInHand({ vitals, plan }: Session): WorkInHand | null {
  const todos = vitals.todos.filter(({ status }) => status !== "done");
  const isBegun = plan && !plan.setAside && remaining(plan.tasks).length < plan.tasks.length;
  const planned = isBegun ? remaining(plan.tasks) : [];
  const tasks = (todos.length ? todos : planned).map(({ title }) => title);
  const { filesInHand: files, isCheckFailing } = vitals.progress;
  return tasks.length || files.length || isCheckFailing ? { tasks, files } : null;
}
