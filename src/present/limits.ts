// The words for a spending limit.

import { dayKey } from "../core/calendar";
import { BUDGET_MARKS } from "../core/limits/budget";
import type { Limit, UseSoFar } from "../core/limits/limits";
import type { Pace, Spender } from "../core/limits/pace";
import { ago, clock, dotted, moment, percentBeside, short } from "./format";
import type { Line } from "./sections";

const SPANS = {
  today: { label: "Today", title: "Daily limit", brief: "today", budget: "today’s budget", name: "today’s limit" },
  week: {
    label: "Week",
    title: "Weekly limit",
    brief: "week",
    budget: "this week’s budget",
    name: "this week’s limit",
  },
  unnamed: { label: "Limit", title: "Limit", brief: "of limit", budget: "the budget", name: "the limit" },
};

function spanWords({ span }: Limit): (typeof SPANS)["today"] {
  if (!("count" in span)) return SPANS[span.kind];
  const label = `${span.count} ${span.kind}`;
  const title = `${span.count}-${span.kind.slice(0, -1)} limit`;
  return {
    label,
    title,
    brief: `of ${span.count} ${span.kind.charAt(0)}`,
    budget: `the budget for ${label}`,
    name: `the ${title}`,
  };
}

export const limitLabel = (limit: Limit): string => spanWords(limit).label;

/** Where it stands alone. */
export const limitTitle = (limit: Limit): string => spanWords(limit).title;

export const limitPercent = (limit: Limit): string =>
  `${limit.lowerBound ? "≥" : ""}${percentBeside(limit.percent, [...Object.values(BUDGET_MARKS), 100])}`;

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
  const source = [limitOwner(limit), figureAge(limit, now)].filter(Boolean).join(", ");
  return `${limitPercent(limit)} of ${budget} is used (${source})${reset ? `; it ${reset}` : ""}.`;
}

/** A pace looks only a little way ahead, so the times need no day. */
const fullAt = ({ earliest, latest }: Pace): string => `full at ≈${clock(earliest)}–${clock(latest)}`;

function spenderName({ key, agentLabel, title, project }: Spender, ownSessionKey?: string): string {
  if (key === ownSessionKey) return "this session";
  if (title) return `“${title}” (${agentLabel})`;
  return `${ownSessionKey ? "another" : "one"} ${agentLabel} session${project ? ` in ${project}` : ""}`;
}

/** Empty for a limit with no pace. */
export function paceSentence(limit: Limit, now: number, ownSessionKey?: string): string {
  const { pace, resetsAt = 0 } = limit;
  if (!pace) return "";
  // A rolling limit can fill after its reset, which frees only its oldest use.
  const reset = resetsAt >= pace.latest ? `, before it ${resetOf(limit, now)}` : "";
  const spender = pace.spender ? `; ${spenderName(pace.spender, ownSessionKey)} spends most` : "";
  return `At this pace ${spanWords(limit).name} is ${fullAt(pace)}${reset}${spender}.`;
}

export const figureAge = ({ asOf }: Pick<Limit, "asOf">, now: number): string =>
  asOf ? `as of ${ago(asOf, now)}` : "";

const staleness = (since: number): string => `from ${dayKey(since)}, so not counted`;

/** What makes the percentage alone misleading. */
export const limitCaveat = (limit: Limit, now: number): string | undefined =>
  limit.staleSince !== undefined
    ? staleness(limit.staleSince)
    : (limit.pace && fullAt(limit.pace)) || figureAge(limit, now) || undefined;

export const limitDetails = (limit: Limit, now: number): string[] =>
  [
    limit.unit === "tokens" && `${short(limit.used)} of ${short(limit.limit)}`,
    limitOwner(limit),
    limit.staleSince === undefined ? resetOf(limit, now) : staleness(limit.staleSince),
    limit.pace && fullAt(limit.pace),
    limit.staleSince === undefined && figureAge(limit, now),
  ].flatMap((detail) => detail || []);

export const limitLine = (limit: Limit, now: number): Line => ({
  label: limitLabel(limit),
  text: dotted([limitPercent(limit), ...limitDetails(limit, now)]),
});

export const usedIn = (used: UseSoFar, period: UseSoFar["lowerBounds"][number]): string =>
  `${used.lowerBounds.includes(period) ? "≥" : ""}${short(used[period])}`;

export const useDetail = (used: UseSoFar): string =>
  `${usedIn(used, "fiveHours")} in 5 hours · ${usedIn(used, "today")} today · ${usedIn(used, "week")} this week`;
