// JSON as people write it: with comments, trailing commas and keys that repeat.
import { type Node, type ParseError, parseTree, visit } from "jsonc-parser";
import { inputError } from "../errors";
import { quotedKey } from "./keys";

const DEEPEST_NESTING = 100;
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/** The parser recurses, so it is stopped well before the stack ends. */
export function parseJsonTree(text: string): { root?: Node; errors: ParseError[] } {
  let depth = 0;
  const enter = (): void => {
    if (++depth > DEEPEST_NESTING) throw inputError(`it is nested deeper than the limit of ${DEEPEST_NESTING} levels`);
  };
  const leave = (): void => {
    depth--;
  };
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave }, LENIENT);
  const errors: ParseError[] = [];
  return { root: parseTree(text, errors, LENIENT), errors };
}

export const lineOf = (text: string, { offset }: ParseError): number => text.slice(0, offset).split("\n").length;

export function propertiesOf(node: Node | undefined): [key: string, value: Node][] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) => (key && value ? [[key.value, value]] : []));
}

/** A key that one object holds twice, at any depth. `JSON.parse` would drop the first value. */
export function repeatedKey(node: Node): string | undefined {
  const seen = new Set<string>();
  for (const [key] of propertiesOf(node)) {
    if (seen.has(key)) return key;
    seen.add(key);
  }
  return node.children?.map(repeatedKey).find((key) => key !== undefined);
}

/** Refuses a key that is given twice. Its messages never quote the text, which may hold a secret. */
export function parseStrictJson(text: string, wanted: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {}
  if (!value) throw inputError(`it is not ${wanted}`);
  const { root } = parseJsonTree(text);
  const repeated = root && repeatedKey(root);
  if (repeated !== undefined) throw inputError(`${quotedKey(repeated)} is given twice`);
  return value;
}
