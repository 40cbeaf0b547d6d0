// Takes a line of shell apart, as far as is needed to tell what it ran and whose exit code it gave.

export interface SimpleCommand {
  /** As written, with their quotes, but without redirections. */
  words: string[];
  /** The operator after it. A new line is a `;`, and the last command has none. */
  next: "&&" | "||" | "|" | "&" | ";" | "";
}

const LONGEST_LINE = 20_000;
const HERE_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1(.*)\n[\s\S]*?(?:^\s*\2$|(?![\s\S]))/gm;
/** PowerShell's, in which a quote is only a character. */
const HERE_STRING = /@(['"])\r?\n[\s\S]*?(?:^\1@|(?![\s\S]))/gm;
const WRAPPER = /^(?:\S*\/)?(?:ba|z)?sh -l?c (['"])([\s\S]*)\1$/;
const TOKEN =
  /#.*|[\d&]?>>?(?:&[\d-]| *[^\s;&|()]+)|&&|\|[|&]?|[;&\n]|(?:"(?:[^"\\]|\\[\s\S])*"|'[^']*'|\$\([^()]*\)|\\.|[^\s;&|()>\\])+/g;
const OPERATORS: Record<string, SimpleCommand["next"]> = {
  "&&": "&&",
  "||": "||",
  "|": "|",
  "|&": "|",
  "&": "&",
  ";": ";",
  "\n": ";",
};

export function simpleCommands(line: string): SimpleCommand[] {
  const opening = line.slice(0, LONGEST_LINE).trim();
  const script = (WRAPPER.exec(opening)?.[2] ?? opening)
    .replace(HERE_DOCUMENT, "$3")
    .replace(HERE_STRING, "''")
    .replaceAll("\\\n", " ");
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  for (const token of script.match(TOKEN) ?? []) {
    if (!Object.hasOwn(OPERATORS, token)) {
      if (!/^(?:#|[\d&]?>|[{}]$)/.test(token)) words.push(token);
    } else if (words.length) {
      commands.push({ words, next: OPERATORS[token] ?? ";" });
      words = [];
    }
  }
  if (words.length) commands.push({ words, next: "" });
  return commands;
}

export const unquoted = (word: string): string => word.replace(/^(['"])([\s\S]*)\1$/, "$2");
