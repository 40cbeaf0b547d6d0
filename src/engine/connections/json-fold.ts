// An agent's state file runs to megabytes, and must be edited between two of the agent's own writes.
// So the large values that an edit does not touch are swapped for placeholders while it lasts.
import { randomUUID } from "node:crypto";

const STRING_COMMENT_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|[{}[\]]/g;
const LARGE_VALUE = 4096;

export interface Folded {
  text: string;
  unfold(edited: string): string;
}

/** `text` must be a valid JSON object, with or without comments. */
export function foldAllBut(keys: string[], text: string): Folded {
  const mark = randomUUID();
  const values: string[] = [];
  let [folded, copiedTo] = ["", 0];
  for (const { key, start, end } of topLevelContainers(text)) {
    if (end - start < LARGE_VALUE || keys.includes(key)) continue;
    folded += `${text.slice(copiedTo, start)}["${mark} ${values.length}"]`;
    values.push(text.slice(start, end));
    copiedTo = end;
  }
  const placeholders = new RegExp(String.raw`\["${mark} (\d+)"\]`, "g");
  return {
    text: folded + text.slice(copiedTo),
    unfold: (edited) => edited.replace(placeholders, (_, index) => values[index] as string),
  };
}

function* topLevelContainers(text: string): Generator<{ key: string; start: number; end: number }> {
  let [depth, start, lastString] = [0, 0, ""];
  for (const { 0: token, index } of text.matchAll(STRING_COMMENT_OR_BRACKET)) {
    if (token === "{" || token === "[") {
      depth++;
      if (depth === 2) start = index;
    } else if (token === "}" || token === "]") {
      depth--;
      if (depth === 1) yield { key: JSON.parse(lastString), start, end: index + 1 };
    } else if (depth === 1 && token.startsWith('"')) lastString = token;
  }
}
