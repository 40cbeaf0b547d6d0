// The one line of the editor's status bar, and of an agent's.

import type { Throughput } from "../core/speed/speed";
import type { Check } from "../core/verdict/check";
import { isAtLeast } from "../core/verdict/verdict";
import { contextPercent, promptsLeft } from "./context";
import { dotted, rate } from "./format";
import { limitInBrief, limitPercent } from "./limits";
import { HEADLINES } from "./verdict";

/** Only what is known is shown. */
function briefFigures({ context, budget: { daily, weekly }, partial }: Check): unknown[] {
  const limit = weekly && weekly.percent > (daily?.percent ?? -1) ? weekly : daily;
  return [
    context && `${contextPercent(context)} context`,
    limit && `${limitPercent(limit)} ${limitInBrief(limit)}`,
    partial && "still reading",
  ];
}

export function statusBarText(check: Check, throughput: Pick<Throughput, "live" | "combinedLive"> | undefined): string {
  const speed = throughput?.combinedLive
    ? `≈${rate(throughput.combinedLive)}`
    : throughput?.live.some((each) => each.generatingSince) && "generating";
  return dotted([...briefFigures(check), speed]);
}

export function agentStatusLine(check: Check, hasBegun: boolean): string {
  const { verdict, forecast, context } = check;
  const figures = briefFigures({ ...check, context: hasBegun ? context : null });
  const left = context?.status !== "ok" && forecast && promptsLeft(forecast.promptsLeft);
  const outlook = isAtLeast(verdict, "caution") ? [left, HEADLINES[verdict]] : [];
  return dotted([...figures, ...outlook]) || "Leeway";
}
