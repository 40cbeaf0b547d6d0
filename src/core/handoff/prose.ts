/** Past this, a text is pasted data. */
const LONGEST_READ = 20_000;

/** The lines of a text that are not in a block of code. */
export const proseLines = (text: string): string[] =>
  text
    .slice(0, LONGEST_READ)
    .replace(/^\s*(```|~~~)[\s\S]*?(?:^\s*\1|(?![\s\S]))/gm, "")
    .split("\n");

export const LIST_MARK = /^\s*(?:[-*•]|\d{1,2}[.)])\s+/;

export const sentencesOf = (line: string): string[] =>
  line
    .replace(LIST_MARK, "")
    .split(/(?<=[.!?](?:\*\*)?)(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？])/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
