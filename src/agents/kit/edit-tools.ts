// Whether an agent definition leaves its subagent a way to change files. Each host has its own fields for that.
import { entries, type Json, list, text } from "./json";

const EDIT_TOOL =
  /^(\*|all|edit|multiedit|write|create|replace|write_file|str_replace(_editor)?|(apply_)?patch|editfiles|edit\/.+)$/i;

/** Front matter gives every value as text, and JSON as what it is. */
const is = (value: unknown, word: string): boolean =>
  (typeof value === "boolean" ? String(value) : text(value).toLowerCase()) === word;

/** From a list, or from names with commas between. A name may have a pattern after it, as `Edit(docs/**)` does. */
const namesIn = (value: Json | undefined): string[] =>
  [text(value), ...list(value).map(text)].flatMap((names) => names.match(/[\w*][\w*/.-]*(\([^()]*\))?/g) ?? []);

export function lacksEditTool(field: (name: string) => Json | undefined): boolean {
  const [tools, permission] = [field("tools"), field("permission")];
  if (is(field("readonly"), "true") || is(field("permissionMode"), "plan")) return true;
  if (is(permission?.edit ?? permission?.["*"] ?? permission, "deny")) return true;

  const switchedOff = entries(tools).flatMap(([name, value]) => (is(value, "false") ? name : []));
  const denied = [...switchedOff, ...namesIn(field("disallowedTools"))].map((name) => name.toLowerCase());
  const isListed = Array.isArray(tools) || text(tools).trim() !== "";
  if (isListed)
    return !namesIn(tools).some(
      (name) => EDIT_TOOL.test(name.replace(/\(.*/, "")) && !denied.includes(name.toLowerCase()),
    );
  return denied.includes("edit") || (denied.includes("*") && !is(tools?.edit, "true"));
}
