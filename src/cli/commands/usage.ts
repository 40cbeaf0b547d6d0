import { parseDay } from "../../core/calendar";
import { inputError } from "../../core/errors";
import { GROUPINGS } from "../../core/usage/usage-report";
import { usageText } from "../../present/usage";
import type { Invocation } from "./invocation";

export async function usageCommand(invocation: Invocation): Promise<void> {
  const by = invocation.choice("by", GROUPINGS) ?? "day";
  const agent = invocation.choice("agent", invocation.api.agentNames());
  if (invocation.flag("csv") && invocation.flag("json")) throw inputError("Give either --csv or --json, not both");
  useTimeZone(invocation.text("timezone"));
  const since = firstDay(invocation.text("since"));

  const answer = await invocation.api.usage({ by, agent, since });
  if (invocation.flag("csv")) process.stdout.write((await import("../../present/csv")).usageCsv(answer));
  else invocation.answer(answer, () => usageText(answer));
}

function useTimeZone(timeZone: string | undefined): void {
  if (timeZone === undefined) return;
  try {
    process.env.TZ = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    process.env.TZ = "+";
  }
  // Newer runtimes accept an offset as a zone's name, but not as the process's zone.
  if (/^[+-]/.test(process.env.TZ))
    throw inputError(`--timezone must name a time zone, such as Europe/Paris, not "${timeZone}"`);
}

function firstDay(typed: string | undefined): number | undefined {
  const day = typed === undefined ? undefined : parseDay(typed.replace(/^(\d{4})\/?(\d\d)\/?(\d\d)$/, "$1-$2-$3"));
  if (typed !== undefined && day === undefined)
    throw inputError(`--since must be a day written as YYYY-MM-DD, not "${typed}"`);
  return day;
}
