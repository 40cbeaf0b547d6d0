import { unfinished } from "../plan/task";
import type { Session } from "../session/session";

/** What a session has begun and not finished. It is what a compaction keeps better than a handoff. */
export interface WorkInHand {
  tasks: string[];
  files: string[];
}

/** Null at a boundary: no task is open, and every edit has been checked or committed. */
export function workInHand({ vitals, plan }: Session): WorkInHand | null {
  const todos = vitals.todos.filter(({ status }) => status !== "done");
  const planned = plan?.tasks.some(({ done }) => done) ? unfinished(plan.tasks) : [];
  const tasks = (todos.length ? todos : planned).map(({ title }) => title);
  const files = vitals.progress.filesInHand;
  return tasks.length || files.length ? { tasks, files } : null;
}
