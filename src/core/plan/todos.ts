import { unique } from "../collections";
import type { EventOf, TodoItem } from "../events";
import { safeLabel } from "../privacy/patterns";
import { MOST_TASKS, pathsIn, type Task } from "./task";

const LONGEST_TITLE = 100;

export function applyTodoEvent(todos: TodoItem[], event: EventOf<"todos" | "todo">): TodoItem[] {
  if (event.kind === "todos") {
    const known = new Set(todos.map(({ title }) => title));
    const titled = (title: string): string => (known.has(title) ? title : safeLabel(title, LONGEST_TITLE));
    return event.items.slice(0, MOST_TASKS).map((item) => ({ ...item, title: titled(item.title) }));
  }
  const { id, title, status, after = [] } = event;
  if (status === "deleted") return todos.filter((todo) => todo.id !== id);
  const earlier = todos.find((todo) => todo.id === id);
  const updated: TodoItem = {
    id,
    title: title ? safeLabel(title, LONGEST_TITLE) : (earlier?.title ?? `Task ${safeLabel(id)}`),
    status: status ?? earlier?.status ?? "pending",
    after: unique([...(earlier?.after ?? []), ...after]).slice(-MOST_TASKS),
  };
  return earlier ? todos.map((todo) => (todo === earlier ? updated : todo)) : [...todos.slice(1 - MOST_TASKS), updated];
}

export function tasksFromTodos(todos: TodoItem[]): Task[] {
  const numbers = new Map(todos.map(({ id }, index) => [id, index + 1]));
  return todos.map(({ title, status, after = [] }, index) => ({
    number: index + 1,
    title,
    done: status === "done",
    files: pathsIn(title),
    after: after.flatMap((id) => numbers.get(id) ?? []),
  }));
}
