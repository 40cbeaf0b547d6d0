// Checks a request against its schema. A key that is not understood may be the one that matters, so it is refused.
import type * as z from "zod/mini";
import { inputError } from "../errors";
import { describeUnknownKeys, lastPart, likelyKey } from "./keys";

type Schema = z.core.$ZodType;

/** What other tools call the text of a task and the class of its data. */
const SYNONYMS: [RegExp, string][] = [
  [/^(prompt|text|message|description|instructions?|content)$/i, "brief"],
  [/^(classification|class|privacy|confidentiality)$/i, "sensitivity"],
];

/** The schema's objects must be strict. The message names a field but never its value, which could be a secret. */
export function parseRequest<T>(schema: z.ZodMiniType<T>, value: unknown, subject: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = result.error;
  const unknown = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key].join(".")) : [],
  );
  if (unknown.length)
    throw inputError(`In ${subject}, ${describeUnknownKeys(unknown, (path) => likelyPath(path, pathsOf(schema)))}`);
  const [issue] = issues;
  throw inputError(`In ${subject}, ${issue?.path.join(".") || "the whole"} must be ${wanted(issue)}`);
}

function wanted(issue: z.core.$ZodIssue | undefined): string {
  if (issue?.code === "invalid_value") return `one of ${issue.values.join(", ")}`;
  if (issue?.code === "invalid_type") return `of type ${issue.expected}`;
  if (issue?.code === "too_small" && issue.origin === "number") return `at least ${issue.minimum}`;
  return issue?.code === "too_big" ? `within its limit of ${issue.maximum}` : "within its limits";
}

/** Every key's path, such as `task.verifiable` or `parts[].brief`. */
function pathsOf(schema: Schema, path = ""): string[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === "optional") return pathsOf(def.innerType, path);
  if (def.type === "array") return pathsOf(def.element, `${path}[]`);
  if (def.type !== "object") return [];
  return Object.entries(def.shape).flatMap(([key, field]) => {
    const inner = path ? `${path}.${key}` : key;
    return [inner, ...pathsOf(field, inner)];
  });
}

/** A misspelt key is looked for under the same top-level key first, and a misplaced one anywhere. */
function likelyPath(path: string, known: string[]): string | undefined {
  const typed = lastPart(path);
  const key = SYNONYMS.find(([synonym]) => synonym.test(typed))?.[1] ?? typed;
  const [top] = path.split(".", 1);
  const near = known.filter((other) => other.startsWith(`${top}.`) || other.startsWith(`${top}[]`));
  return likelyKey(key, [...near, ...known]);
}
