import { split } from "shlex";
import type { Action } from "../events";

const LONGEST_UNDERSTOOD_COMMAND = 2000;
/** A backslash before a character that needs no escape shows that the word's backslashes separate folders. */
const hasWindowsPath = (word: string): boolean => word.includes("\\") && /\\[\p{L}\d_.]/u.test(word);
const SEPARATOR_STAND_IN = "\0";
const SIMPLE_COMMAND = /(?:"[^"]*"|'[^']*'|>&|[^;&\n])+/g;
const SEARCH_TOOLS = /^(rg|grep|egrep|ag|find|fd|ls|tree)$/;

/** The command without what only sets the scene: a shell wrapper, `cd`, variables, a time limit. */
function essence(command: string): string {
  return command
    .slice(0, LONGEST_UNDERSTOOD_COMMAND)
    .trim()
    .replace(/^(?:#.*\n\s*)+/, "")
    .replace(/^(?:\S*\/)?(?:ba|z)?sh -l?c ['"]?/, "")
    .replace(/^(?:(?:cd|source|export) [^;&\n]+(?:&&|;|\n)\s*|[A-Z_]+=\S* +|timeout \d+\w? +)+/, "");
}

function wordsOf(command: string): string[] {
  const shielded = command.replace(/\S+/g, (word) =>
    hasWindowsPath(word) ? word.replaceAll("\\", SEPARATOR_STAND_IN) : word,
  );
  // The last quote may close a shell wrapper whose opening is gone.
  const words = trySplit(shielded) ?? trySplit(shielded.replace(/['"]$/, "")) ?? shielded.split(/\s+/).filter(Boolean);
  return words.map((word) => word.replaceAll(SEPARATOR_STAND_IN, "\\"));
}

/** Nothing if a quote is left open, as in a command that was cut short or split at a quoted pipe. */
function trySplit(command: string): string[] | undefined {
  try {
    return split(command);
  } catch {
    return undefined;
  }
}

/** Reads and searches through the shell count as reads and searches. `folder` is where the agent had it run. */
export function shellAction(command: string, folder = ""): Action {
  const bare = essence(command);
  if (/^sleep [\d.]+$/.test(bare)) return { type: "bookkeeping" };
  const parts = bare.match(SIMPLE_COMMAND)?.map((part) => part.trim()) ?? [];
  const actions = parts.filter((part) => part && !/^(echo|printf|pwd)\b[^>]*$/.test(part)).map(lookingAction);
  const [first] = actions;
  if (!first || actions.includes(undefined)) {
    const written = folder ? `cd "${folder}" && ${command}` : command;
    return { type: "command", command: bare, ...(written !== bare && { written }) };
  }
  return first.type === "read" && actions.length > 1 ? { ...first, whole: false } : first;
}

/** What a command reads or searches, if that is all it does. */
function lookingAction(command: string): Action | undefined {
  const [first = "", ...piped] = command.replace(/\s2>\S+/g, "").split(/\s\|\s/);
  const [tool = "", ...rest] = wordsOf(first);
  const operands = rest.filter((word) => !/^-|^\d+$/.test(word));
  const path = operands.at(-1);
  if (/\s>|<<|\s-(exec|delete)\b/.test(first.replace(/"[^"]*"|'[^']*'/g, ""))) return undefined;
  if (SEARCH_TOOLS.test(tool)) return { type: "search", query: command };
  if (path && /^(cat|nl|bat|Get-Content)$/.test(tool))
    return { type: "read", path, whole: !piped.length && operands.length === 1 };
  const readsPart = /^(head|tail)$/.test(tool) || (tool === "sed" && rest.includes("-n"));
  return path && readsPart ? { type: "read", path, whole: false } : undefined;
}
