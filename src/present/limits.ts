// The words for a spending limit.

import { dayKey } from "../core/calendar";
import type { Limit, UseSoFar } from "../core/limits/limits";
import { dotted, moment, percent, short } from "./format";
import type { Line } from "./sections";

const SPANS = {
  today: { label: "Today", brief: "today", budget: "today’s budget" },
  week: { label: "Week", brief: "week", budget: "this week’s budget" },
  unnamed: { label: "Limit", brief: "of limit", budget: "the budget" },
};

function spanWords({ span }: Limit): (typeof SPANS)["today"] {
  if (!("count" in span)) return SPANS[span.kind];
  const label = `${span.count} ${span.kind}`;
  return { label, brief: `of ${span.count} ${span.kind.charAt(0)}`, budget: `the budget for ${label}` };
}

export const limitLabel = (limit: Limit): string => spanWords(limit).label;

export const limitPercent = (limit: Limit): string => `${limit.lowerBound ? "≥" : ""}${percent(limit.percent)}`;

/** How the status bar names its period. */
export const limitInBrief = (limit: Limit): string => spanWords(limit).brief;

export function limitOwner({ owner }: Limit): string {
  if (owner.kind === "subscription")
    return `${owner.agentLabel} subscription${owner.model ? `, for ${owner.model} only` : ""}`;
  return owner.kind === "tracker" ? "tracker file" : "your limit";
}

export function resetOf({ resetsAt, resetText }: Limit, now: number): string | undefined {
  const when = resetText ?? (resetsAt === undefined ? undefined : moment(resetsAt, now));
  return when && `resets ${when}`;
}

export function limitSentence(limit: Limit, now: number): string {
  const { budget } = spanWords(limit);
  const reset = resetOf(limit, now);
  return `${limitPercent(limit)} of ${budget} is used (${limitOwner(limit)})${reset ? `; it ${reset}` : ""}.`;
}

export function limitDetail(limit: Limit, now: number): string {
  return dotted([
    limit.unit === "tokens" && `${short(limit.used)} of ${short(limit.limit)}`,
    limitOwner(limit),
    limit.staleSince === undefined ? resetOf(limit, now) : `from ${dayKey(limit.staleSince)}, so not counted`,
    limit.reachedAt !== undefined && `at this pace, full ${moment(limit.reachedAt, now)}`,
  ]);
}

export const limitLine = (limit: Limit, now: number): Line => ({
  label: limitLabel(limit),
  text: `${limitPercent(limit)} · ${limitDetail(limit, now)}`,
});

export const useDetail = ({ fiveHours, today, week }: UseSoFar): string =>
  `${short(fiveHours)} in 5 hours · ${short(today)} today · ${short(week)} this week`;
