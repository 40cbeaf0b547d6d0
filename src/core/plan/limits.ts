// How large a plan may be. Within these limits, reading it and ordering it take time in step with its size.
import { inputError } from "../errors";
import { exact } from "../text";
import { MOST_TASKS } from "./task";

const MOST_MEBIBYTES = 5;

const LIMITS = {
  lines: 100_000,
  "headings and list items": 15_000,
  "levels of lists": 20,
  tasks: MOST_TASKS,
  files: 20_000,
  dependencies: 100_000,
  "files and folders to compare": 500_000,
};

export const DEEPEST_LIST = LIMITS["levels of lists"];

export type Count = (amount: number) => void;

/** Adds up what it is given, and refuses the plan as soon as the sum passes the limit. */
export function counterOf(things: keyof typeof LIMITS): Count {
  let total = 0;
  return (amount) => {
    total += amount;
    if (total > LIMITS[things]) throw inputError(`the plan is past the limit of ${exact(LIMITS[things])} ${things}`);
  };
}

const HEADING_OR_ITEM = /^[ \t]*(?:#{1,6}|[-+*]|\d{1,9}[.)])(?:\s|$)/;

/** Parsing takes far more memory than the text, so this looks at the lines alone. */
export function refuseOversized(markdown: string): void {
  if (markdown.length > MOST_MEBIBYTES * 2 ** 20)
    throw inputError(`the plan is past the limit of ${MOST_MEBIBYTES} MiB`);
  const lines = markdown.split(/\r\n?|\n/, LIMITS.lines + 1);
  counterOf("headings and list items")(lines.filter((line) => HEADING_OR_ITEM.test(line)).length);
  counterOf("lines")(lines.length);
}
