import { type Json, text } from "./json";

const FRONT_MATTER = /^---[ \t\r]*\n([\s\S]*?)\n---/;
/** Far more than a name or a model takes. It bounds the parser's time and depth. */
const LONGEST_FIELD = 1000;

/** The build gives the parser a bundle of its own, which is read only once this is called. */
const loadYaml = (): typeof import("yaml") => require("yaml");

/**
 * A field of a Markdown file's front matter. It is parsed apart from the others, because agents accept
 * descriptions that are not valid YAML, and one of those would swallow the fields after it.
 */
export function frontMatterValue(markdown: string, name: string): Json | undefined {
  const frontMatter = FRONT_MATTER.exec(markdown)?.[1] ?? "";
  const start = frontMatter.search(new RegExp(`^${name}:`, "m"));
  if (start < 0) return undefined;
  const [field = ""] = frontMatter.slice(start, start + LONGEST_FIELD).split(/\n(?=[^\s#-])/, 1);
  const document = loadYaml().parseDocument(field.trimEnd(), { schema: "failsafe" });
  try {
    return document.toJS()?.[name];
  } catch {
    // It refers to an anchor in another field.
    return undefined;
  }
}

export const frontMatterField = (markdown: string, name: string): string | undefined =>
  text(frontMatterValue(markdown, name)).trim() || undefined;
