// The words for a spending limit.

import { dayKey } from "../core/calendar";
import type { Limit, UseSoFar } from "../core/limits/limits";
import { dotted, moment, percent, short } from "./format";
import type { Line } from "./sections";

export function limitLabel({ span }: Limit): string {
  if ("count" in span) return `${span.count} ${span.kind}`;
  return span.kind === "today" ? "Today" : "Week";
}

/** How the status bar names its period. */
export const limitInBrief = ({ span }: Limit): string =>
  "count" in span ? `of ${span.count} ${span.kind === "hours" ? "h" : "d"}` : span.kind;

export function limitOwner({ owner }: Limit): string {
  if (owner.kind === "subscription") return `${owner.agentLabel} subscription`;
  return owner.kind === "tracker" ? "tracker file" : "your limit";
}

export function resetOf({ resetsAt, resetText }: Limit, now: number): string | undefined {
  const when = resetText ?? (resetsAt === undefined ? undefined : moment(resetsAt, now));
  return when && `resets ${when}`;
}

export function limitSentence(limit: Limit, now: number): string {
  const { span } = limit;
  const budget =
    "count" in span
      ? `the budget for ${limitLabel(limit)}`
      : span.kind === "today"
        ? "today’s budget"
        : "this week’s budget";
  const reset = resetOf(limit, now);
  return `${percent(limit.percent)} of ${budget} is used (${limitOwner(limit)})${reset ? `; it ${reset}` : ""}.`;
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
  text: `${percent(limit.percent)} · ${limitDetail(limit, now)}`,
});

export const useDetail = ({ fiveHours, today, week }: UseSoFar): string =>
  `${short(fiveHours)} in 5 hours · ${short(today)} today · ${short(week)} this week`;
