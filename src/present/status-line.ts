// The one line of the editor's status bar, and of an agent's.

import type { Throughput } from "../core/speed/speed";
import type { Check } from "../core/verdict/check";
import { contextPercent, promptsLeft } from "./context";
import { cacheDeadline, timeLeft } from "./cost";
import { clock, dotted, rate } from "./format";
import { limitInBrief, limitPercent } from "./limits";
import { reasonInBrief } from "./reasons";
import { headlineOf, leadingReasons } from "./verdict";

export function moveInBrief(check: Check): string | undefined {
  const isForLater = check.working && check.move !== "continue";
  const why = !isForLater && reasonInBrief(leadingReasons(check)[0], check);
  return check.verdict === "unknown" ? undefined : `${headlineOf(check)}${why ? `: ${why}` : ""}`;
}

export function fullestLimit({ budget: { daily, weekly } }: Check): string | undefined {
  const limit = weekly && weekly.percent > (daily?.percent ?? -1) ? weekly : daily;
  return limit ? `${limitPercent(limit)} ${limitInBrief(limit)}` : undefined;
}

/** Only what is known is shown. */
const briefFigures = (check: Check): unknown[] => [
  check.context && `${contextPercent(check.context)} context`,
  fullestLimit(check),
  check.partial && "still reading",
];

export function statusBarText(check: Check, throughput: Pick<Throughput, "live" | "combinedLive"> | undefined): string {
  const deadline = cacheDeadline(check);
  const speed = throughput?.combinedLive
    ? `≈${rate(throughput.combinedLive)}`
    : throughput?.live.some((each) => each.generatingSince) && "generating";
  return dotted([
    moveInBrief(check),
    ...briefFigures(check),
    deadline && `cache ${timeLeft(deadline, check.now)}`,
    speed,
  ]);
}

/** An agent does not redraw it while it waits, so it gives the time of day and no countdown. */
export function agentStatusLine(check: Check, hasBegun: boolean): string {
  const { verdict, forecast, context } = check;
  const deadline = cacheDeadline(check);
  return (
    dotted([
      (hasBegun || verdict !== "go") && moveInBrief(check),
      ...briefFigures({ ...check, context: hasBegun ? context : null }),
      context?.status !== "ok" && forecast && promptsLeft(forecast.promptsLeft),
      deadline && `cache until ${clock(deadline)}`,
    ]) || "Leeway"
  );
}
