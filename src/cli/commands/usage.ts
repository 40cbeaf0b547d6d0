import { inputError } from "../../core/errors";
import { type Arrangement, GROUPINGS, type Grouping, MEASURES } from "../../core/usage/usage-report";
import { usageJson } from "../../present/usage";
import { usageText } from "../../present/usage-text";
import type { Invocation } from "./invocation";
import { print } from "./print";
import { selectionOf } from "./selection";

export async function usageCommand(invocation: Invocation): Promise<void> {
  const groupings = groupingsIn(invocation.text("by") ?? "day");
  const measure = invocation.choice("sort", MEASURES);
  const agent = invocation.choice("agent", invocation.api.agentNames());
  if (invocation.flag("csv") && invocation.flag("json")) throw inputError("Give either --csv or --json, not both");
  const filter = { agent, ...selectionOf(invocation) };

  const answer = await invocation.api.usage({ ...groupings, measure, ...filter });
  if (invocation.flag("csv")) process.stdout.write((await import("../../present/csv")).usageCsv(answer));
  else if (invocation.flag("json")) for (const piece of usageJson(answer)) process.stdout.write(piece);
  else print(`${usageText(answer, Object.values(filter).some(Boolean))}\n`);
}

function groupingsIn(typed: string): Arrangement {
  const names = typed.split(",").map((name) => name.trim()) as [Grouping, Grouping?];
  const [by, thenBy] = names;
  if (names.length <= 2 && by !== thenBy && names.every((name) => GROUPINGS.some((each) => each === name)))
    return { by, thenBy };
  throw inputError(`--by must be one of ${GROUPINGS.join(", ")}, or two such as week,project, not "${typed}"`);
}
