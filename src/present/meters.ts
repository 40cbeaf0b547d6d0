// The bars for the context and for each limit.

import type { Context } from "../core/context/context";
import { percentOf } from "../core/context/context";
import type { Forecast } from "../core/context/forecast";
import type { Budget } from "../core/limits/budget";
import { BUDGET_MARKS } from "../core/limits/budget";
import { datedIfOld } from "../core/limits/limits";
import type { Check } from "../core/verdict/check";
import { contextAmount, contextPercent, promptsLeft } from "./context";
import { dotted, percent } from "./format";
import { figureAge, limitDetail, limitLabel, limitPercent, useDetail } from "./limits";

export interface Meter {
  label: string;
  percent: number;
  value: string;
  detail: string;
  level: "ok" | "caution" | "critical" | "unknown";
  marks: Mark[];
}

interface Mark {
  kind: "threshold" | "compaction";
  percent: number;
  title: string;
}

const mark = (at: number, label: string, kind: Mark["kind"] = "threshold"): Mark => ({
  kind,
  percent: at,
  title: `${percent(at)}: ${label}`,
});

export function metersOf({ context, forecast, budget, now }: Check): Meter[] {
  const limits = budget.limits.map((limit) => limitMeter(limit, now));
  return context ? [contextMeter(context, forecast), ...limits] : limits;
}

function contextMeter(context: Context, forecast: Forecast | null): Meter {
  const { caution, newSession, stop } = context.marks;
  const marks = [mark(caution, "caution"), mark(newSession, "new session"), mark(stop, "stop")];
  if (context.compactsAt && context.compactsAt < context.window)
    marks.push(mark(percentOf(context.compactsAt, context), "auto-compaction", "compaction"));
  return {
    label: "Context",
    percent: context.percent,
    value: contextPercent(context),
    detail: dotted([
      contextAmount(context),
      context.basis === "signals" ? "by signals" : context.basis,
      forecast && promptsLeft(forecast.promptsLeft),
    ]),
    level: context.status === "at-risk" ? "critical" : context.status,
    marks,
  };
}

const limitMeter = (limit: Budget["limits"][number], now: number): Meter => ({
  label: limitLabel(limit),
  percent: limit.percent,
  value: limitPercent(limit),
  detail: limitDetail(limit, now),
  level: limit.status,
  marks: [mark(BUDGET_MARKS.caution, "caution"), mark(BUDGET_MARKS.critical, "critical")],
});

export const usedWithoutLimit = ({ budget, now }: Check): string | null =>
  (budget.used?.week || budget.used?.fiveHours) && budget.status === "unknown"
    ? dotted([useDetail(budget.used), figureAge(datedIfOld(budget.used.asOf, now), now)])
    : null;
