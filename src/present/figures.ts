// The few large figures beside the move.

import type { Context } from "../core/context/context";
import { percentOf } from "../core/context/context";
import type { Budget } from "../core/limits/budget";
import { datedIfOld } from "../core/limits/limits";
import type { Spend } from "../core/usage/usage-report";
import type { Check } from "../core/verdict/check";
import { contextAmount, contextPercent, promptsLeft } from "./context";
import { money } from "./cost";
import { clock, counted, listPrice, percent } from "./format";
import { figureAge, limitCaveat, limitDetails, limitOwner, limitPercent, limitTitle, usedIn } from "./limits";

export interface Figure {
  label: string;
  value: string;
  /** The most telling first. */
  details: string[];
  /** The one of them that must show wherever the value does. */
  caveat?: string;
  /** What it counts. */
  meaning: string;
  meter?: Meter;
  /** A budget would make a meter of it. */
  lacksLimit?: boolean;
}

export interface Meter {
  percent: number;
  level: "ok" | "caution" | "critical" | "unknown";
  /** Where the agent compacts by itself. */
  mark?: { percent: number; title: string };
}

export interface Figures {
  /** The context, the next prompt, the session and the fullest limit, as far as they are known. */
  leading: Figure[];
  otherLimits: Figure[];
}

const known = (details: (string | false | null | undefined)[]): string[] => details.flatMap((detail) => detail || []);

/** `spend` is the session's. */
export function figuresOf(check: Check, spend: Spend | undefined): Figures {
  const { context, budget } = check;
  const byFullness = budget.limits.toSorted((a, b) => b.percent - a.percent);
  const [current, stale] = [false, true].map((isStale) =>
    byFullness.filter(({ status }) => (status === "unknown") === isStale).map((limit) => limitFigure(limit, check)),
  ) as [Figure[], Figure[]];
  const [fullest = usedToday(check), ...others] = current;
  const otherLimits = [...others, ...stale];
  const leading = [context && contextFigure(context, check), nextPrompt(check), spend && sessionCost(spend), fullest];
  return { leading: leading.flatMap((figure) => figure ?? []), otherLimits };
}

/** Red means that the work must stop, so no meter is red beside a milder verdict. */
const graveLevel = ({ verdict }: Check): Meter["level"] =>
  verdict === "stop" || verdict === "defer" ? "critical" : "caution";

function contextFigure(context: Context, check: Check): Figure {
  const { status, basis, compactsAt, window } = context;
  const compaction = compactsAt && compactsAt < window ? percentOf(compactsAt, context) : undefined;
  return {
    label: "Context",
    value: contextPercent(context),
    details: known([
      contextAmount(context),
      basis === "signals" && "by signals",
      status !== "ok" && check.forecast && promptsLeft(check.forecast.promptsLeft),
    ]),
    meaning: "The tokens that the model is sent with each request, of the most that it can take",
    meter: {
      percent: context.percent,
      level: status === "at-risk" ? graveLevel(check) : status,
      mark: compaction ? { percent: compaction, title: `The agent compacts at ${percent(compaction)}` } : undefined,
    },
  };
}

/** How many tools a prompt will call cannot be told, so it is priced like a fare: to start, and for each. */
function nextPrompt(check: Check): Figure | undefined {
  const { cost, cache } = check;
  if (!cost) return undefined;
  const { first, perRequest } = cost.options.continue;
  return {
    label: "Next prompt",
    value: money(first, cost),
    details: known([
      cost.unit === "fresh-requests" && "of a fresh session’s",
      `+ ${money(perRequest, cost)} a tool call`,
      cacheInBrief(check),
      cache.state === "warm" && `${money(cost.nextRequest.cold, cost)} once cold`,
    ]),
    meaning:
      "What sending the context costs at API prices, without the reply. The agent sends it with your prompt, and again after each tool call, or once for calls that run together.",
  };
}

function cacheInBrief({ cache: { state, expiresAt }, working }: Check): string | undefined {
  if (expiresAt === null) return undefined;
  if (state === "warm") return working ? "cache is warm" : `cached until ${clock(expiresAt)}`;
  return state === "cold" ? "cache is cold" : "cache may be cold";
}

function sessionCost(spend: Spend): Figure {
  const isPriced = spend.cost !== null;
  return {
    label: "This session",
    value: isPriced ? listPrice(spend) : counted(spend.budgetTokens, spend.usage),
    details: [isPriced ? "so far, at API prices" : "tokens so far; the model has no price"],
    meaning: "All of its requests, subagents included. A subscription is not billed so.",
  };
}

const limitFigure = (limit: Budget["limits"][number], check: Check): Figure => ({
  label: limitTitle(limit),
  value: limitPercent(limit),
  details: limitDetails(limit, check.now).filter(
    (detail) => limit.owner.kind !== "user" || detail !== limitOwner(limit),
  ),
  caveat: limitCaveat(limit, check.now),
  meaning: "How much of this limit is used, by all sessions",
  meter: { percent: limit.percent, level: limit.status === "critical" ? graveLevel(check) : limit.status },
});

function usedToday({ budget: { used }, now }: Check): Figure | undefined {
  if (!used?.week && !used?.fiveHours) return undefined;
  return {
    label: "Tokens today",
    value: usedIn(used, "today"),
    details: known([`${usedIn(used, "week")} this week`, figureAge(datedIfOld(used.asOf, now), now)]),
    meaning: "Input, cache writes and output, of all sessions",
    lacksLimit: true,
  };
}
