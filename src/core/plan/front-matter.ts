// Cursor keeps a plan's tasks in its front matter. Their texts are often not valid YAML, so they are read by the line.
import { safeLabel } from "../privacy/patterns";
import { pathsIn, type Task } from "./task";

export const FRONT_MATTER = /^\ufeff?---\r?\n[\s\S]*?\n---(?:\r?\n|$)/;
const FIELD = /^\s+(?<opens>- )?(?<name>id|content|status|dependencies):(?<value>.*)/;

type Todo = { line: number } & Record<string, string | number>;

function todosIn(frontMatter: string): Todo[] {
  const lines = frontMatter.split(/\r?\n/);
  const todos: Todo[] = [];
  let field = "";
  for (let at = lines.indexOf("todos:") + 1; at > 0 && /^\s/.test(lines[at] ?? ""); at++) {
    const { opens, name = field, value = lines[at] } = FIELD.exec(lines[at] ?? "")?.groups ?? {};
    if (opens) todos.push({ line: at + 1 });
    const todo = todos.at(-1);
    if (todo) todo[name] = `${todo[name] ?? ""} ${value?.trim()}`;
    field = name;
  }
  return todos;
}

const textIn = (todo: Todo, name: string): string =>
  String(todo[name] ?? "")
    .trim()
    .replace(/^(["'])(.*)\1$|^[>|]-? /, "$2");

export function tasksInFrontMatter(markdown: string): Task[] {
  const todos = todosIn(FRONT_MATTER.exec(markdown)?.[0] ?? "").filter(
    (todo) => todo.content && textIn(todo, "status") !== "cancelled",
  );
  const numbers = new Map(todos.map((todo, index) => [textIn(todo, "id"), index + 1]));
  return todos.map((todo, index) => ({
    number: index + 1,
    title: safeLabel(textIn(todo, "content"), 120),
    done: /^(?:completed|done)$/.test(textIn(todo, "status")),
    files: pathsIn(textIn(todo, "content")),
    after: (textIn(todo, "dependencies").match(/\w[\w.-]*/g) ?? []).flatMap((id) => numbers.get(id) ?? []),
    line: todo.line,
  }));
}
