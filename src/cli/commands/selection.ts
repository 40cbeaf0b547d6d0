// The part of the history that a command is asked about.
import type { Selection } from "../../api/contract";
import { inputError } from "../../core/errors";
import { isBackwards, PERIOD_NAMES, type Period, parsePeriod } from "../../core/usage/period";
import type { Invocation } from "./invocation";

/** Reads the `PERIOD` operand and `SELECTION_OPTIONS`, and sets the process's time zone. */
export function selectionOf(invocation: Invocation): Selection {
  useTimeZone(invocation.text("timezone"));
  const [whole] = invocation.operands;
  const [since, until] = [invocation.text("since"), invocation.text("until")];
  if (whole !== undefined && (since ?? until) !== undefined)
    throw inputError("Give either a period or --since and --until, not both");
  const period =
    whole === undefined
      ? { since: periodIn(since, "--since").since, until: periodIn(until, "--until").until }
      : periodIn(whole, "The period");
  if (isBackwards(period)) throw inputError(`--since (${period.since}) is later than --until (${period.until})`);
  return { ...period, project: invocation.text("project") };
}

function periodIn(typed: string | undefined, subject: string): Period {
  const period = parsePeriod(typed ?? "all", Date.now());
  if (period) return period;
  throw inputError(`${subject} must be YYYY-MM-DD, YYYY-MM or one of ${PERIOD_NAMES.join(", ")}, not "${typed}"`);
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
