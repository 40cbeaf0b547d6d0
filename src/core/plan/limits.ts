// How large a plan may be. Within these limits, reading it and ordering it take time in step with its size.
import { inputError } from "../errors";
import { exact } from "../text";
import { MOST_TASKS } from "./task";

const MOST_MEBIBYTES = 5;

const LIMITS = {
  lines: { most: 100_000, noun: "lines" },
  parts: { most: 15_000, noun: "headings and list items" },
  listLevels: { most: 20, noun: "levels of lists" },
  tasks: { most: MOST_TASKS, noun: "tasks" },
  files: { most: 20_000, noun: "files" },
  dependencies: { most: 100_000, noun: "dependencies" },
  comparedPlaces: { most: 500_000, noun: "files and folders to compare" },
};

export const DEEPEST_LIST = LIMITS.listLevels.most;

export type Count = (amount: number) => void;

/** Adds up what it is given, and refuses the plan as soon as the sum passes the limit. */
export function counterOf(things: keyof typeof LIMITS): Count {
  const { most, noun } = LIMITS[things];
  let total = 0;
  return (amount) => {
    total += amount;
    if (total > most) throw inputError(`the plan is past the limit of ${exact(most)} ${noun}`);
  };
}

const HEADING_OR_ITEM = /^[ \t]*(?:#{1,6}|[-+*]|\d{1,9}[.)])(?:\s|$)/;

/** Parsing takes far more memory than the text, so this looks at the lines alone. */
export function refuseOversized(markdown: string): void {
  if (markdown.length > MOST_MEBIBYTES * 2 ** 20)
    throw inputError(`the plan is past the limit of ${MOST_MEBIBYTES} MiB`);
  const lines = markdown.split(/\r\n?|\n/, LIMITS.lines.most + 1);
  counterOf("parts")(lines.filter((line) => HEADING_OR_ITEM.test(line)).length);
  counterOf("lines")(lines.length);
}
