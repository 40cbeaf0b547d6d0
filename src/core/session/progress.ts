// Whether a conversation's work has come to a boundary, and what it read before it began.

import type { Call } from "../activity/items";
import { pushBounded } from "../collections";
import type { TodoItem } from "../events";
import type { Gauge } from "./gauge";

export interface Progress {
  /** The latest files edited since a commit, a passing check or the end of the task list. */
  filesInHand: string[];
  /** The latest check failed, and nothing has been committed since. */
  isCheckFailing?: boolean;
  /** The context at the first edit. It is null where a compaction came first. */
  contextAtFirstEdit?: number | null;
}

const MOST_FILES = 6;
/** Prose, and what lies outside the project: plans, memory and scratch files, which no check or commit would settle. */
const NOTES = /\.(md|txt)$|^(\/|[a-z]:)/i;

export function recordFinishedCall(progress: Progress, { type, purpose, paths = [] }: Call, gauge: Gauge): void {
  if (purpose) Object.assign(progress, { filesInHand: [], isCheckFailing: undefined });
  if (type !== "edit") return;
  for (const path of paths.filter((each) => !NOTES.test(each))) {
    if (progress.contextAtFirstEdit === undefined)
      progress.contextAtFirstEdit = gauge.latest && !gauge.compactions ? gauge.latest.tokens : null;
    if (!progress.filesInHand.includes(path)) pushBounded(progress.filesInHand, path, MOST_FILES);
  }
}

export function recordTodos(progress: Progress, todos: TodoItem[]): void {
  if (todos.length && todos.every(({ status }) => status === "done")) progress.filesInHand = [];
}
