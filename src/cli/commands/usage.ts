import { inputError } from "../../core/errors";
import { GROUPINGS } from "../../core/usage/usage-report";
import { usageText } from "../../present/usage";
import type { Invocation } from "./invocation";
import { selectionOf } from "./selection";

export async function usageCommand(invocation: Invocation): Promise<void> {
  const by = invocation.choice("by", GROUPINGS) ?? "day";
  const agent = invocation.choice("agent", invocation.api.agentNames());
  if (invocation.flag("csv") && invocation.flag("json")) throw inputError("Give either --csv or --json, not both");

  const answer = await invocation.api.usage({ by, agent, ...selectionOf(invocation) });
  if (invocation.flag("csv")) process.stdout.write((await import("../../present/csv")).usageCsv(answer));
  else invocation.answer(answer, () => usageText(answer));
}
