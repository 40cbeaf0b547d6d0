// Cursor keeps a plan's tasks in its front matter. Their texts are often not valid YAML, so they are read by the line.

export const FRONT_MATTER = /^---\r?\n[\s\S]*?\n---(?:\r?\n|$)/;
const FIELD = /^\s+(?<opens>- )?(?<name>id|content|status|dependencies):(?<value>.*)/;

export interface Todo {
  line: number;
  id: string;
  content: string;
  status: string;
  dependencies: string;
}

const unquoted = (value: string): string => value.trim().replace(/^(["'])(.*)\1$|^[>|]-? /, "$2");

export function todosIn(markdown: string): Todo[] {
  const lines = FRONT_MATTER.exec(markdown)?.[0].split(/\r?\n/) ?? [];
  const written: { line: number; fields: Record<string, string> }[] = [];
  let field = "";
  for (let at = lines.indexOf("todos:") + 1; at > 0 && /^(?:\s|$)/.test(lines[at] ?? "-"); at++) {
    const { opens, name = field, value = lines[at] } = FIELD.exec(lines[at] ?? "")?.groups ?? {};
    if (opens) written.push({ line: at + 1, fields: {} });
    const fields = written.at(-1)?.fields;
    if (fields) fields[name] = `${fields[name] ?? ""} ${value?.trim()}`;
    field = name;
  }
  return written.flatMap(({ line, fields: { id = "", content = "", status = "", dependencies = "" } }) =>
    content ? { line, id: unquoted(id), content: unquoted(content), status: unquoted(status), dependencies } : [],
  );
}
