import { unique } from "../core/collections";
import type { CompactCommand } from "../core/session/session";
import { clip, fileName, listed, oneLine } from "../core/text";
import type { WorkInHand } from "../core/verdict/work-in-hand";

const MOST_TASKS = 3;
const LONGEST_NAME = 50;

/** The agent's own command, on one line and ready to paste. */
export function compactCommand(compaction: CompactCommand, inHand: WorkInHand | null): string {
  if (!compaction.takesFocus) return compaction.command;
  const { tasks = [], files = [] } = inHand ?? {};
  const named = tasks.slice(0, MOST_TASKS).map((title) => clip(title, LONGEST_NAME));
  const more = tasks.length > MOST_TASKS ? `; and ${tasks.length - MOST_TASKS} more` : "";
  const kept = [
    "the goal",
    "my instructions",
    tasks.length && `the open tasks (${named.join("; ")}${more})`,
    files.length && `the edits to ${unique(files.map((path) => clip(fileName(path), LONGEST_NAME))).join(", ")}`,
    "any failing check",
  ];
  return oneLine(`${compaction.command} Keep ${listed(kept.filter((part) => typeof part === "string"))}.`);
}
