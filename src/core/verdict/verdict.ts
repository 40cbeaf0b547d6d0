// The decision: how grave things are, and what to do next.

import type { Capacity } from "../context/capacity";
import type { Context } from "../context/context";
import type { Forecast } from "../context/forecast";
import type { FreshStart } from "../context/habits";
import type { Cache } from "../cost/cache";
import type { Cost, Move } from "../cost/options";
import { BUDGET_MARKS, type Budget } from "../limits/budget";
import type { Limit } from "../limits/limits";
import type { CompactCommand } from "../session/session";
import type { WorkInHand } from "./work-in-hand";

/** From the gravest down. */
export const VERDICTS = ["stop", "defer", "new-session", "warn", "caution", "go", "unknown"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const isAtLeast = (verdict: Verdict, level: Verdict): boolean =>
  VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(level);

/** All that a decision may rest on. */
export interface Facts {
  now: number;
  sessionKey?: string;
  context: Context | null;
  /** The user's own, in tokens. 0 is none. */
  contextCeiling: number;
  budget: Budget;
  forecast: Forecast | null;
  capacity: Capacity | null;
  fresh: FreshStart | null;
  cache: Cache;
  cost: Cost | null;
  inHand: WorkInHand | null;
  compaction?: CompactCommand;
  /** The agent is in the middle of a turn. */
  working: boolean;
  /** They come from the start and the end of a transcript whose middle is still to be read. */
  partial: boolean;
}

type Ground =
  | { code: "over-mark"; mark: number }
  | { code: "limit" | "pace"; limit: Limit }
  | { code: "many-tasks" | "context" | "lower-bound" | "over-ceiling" | "near-compaction" | "next-prompt-cut" }
  | { code: "needs-fresh-session" | "fits-nowhere" | "payback" | "cold-cache" | "no-evidence" };

export type Reason = Ground & { verdict: Verdict };

export interface Decision {
  verdict: Verdict;
  newSession: boolean;
  move: Move;
  /** The gravest first, and of those the most telling. */
  reasons: [Reason, ...Reason[]];
}

const MANY_TASKS = 5;
const LAST_ROOM_SHARE = 0.05;
/**
 * How many requests a move may take to pay back. The gain ends where the agent would have compacted anyway, so it grows
 * with the room that a fresh session has. Fitted on published sessions: see docs/performance.md.
 */
const SOON = { roomPerRequest: 7000, mostRequests: 30, afterPause: 10 };
/** A move from a smaller context saves too little to be worth the trouble. */
const SMALLEST_COSTLY = { timesFresh: 1.25, tokens: 60_000, tokensIfWarm: 95_000 };

export const callsForNewSession = ({ verdict }: Reason): boolean => verdict === "stop" || verdict === "new-session";

export function decide(facts: Facts): Decision {
  const found = [...workReasons(facts), ...costReasons(facts), ...roomReasons(facts), ...budgetReasons(facts.budget)];
  found.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  const [gravest = allClear(facts), ...lesser] = found;
  const pressing = found.filter(callsForNewSession);
  // The mark alone can wait for the end of the thread, where going on is known to be cheaper.
  const canWait = ({ code, verdict }: Reason): boolean =>
    code === "over-mark" && verdict === "new-session" && facts.cost !== null;
  return {
    verdict: gravest.verdict,
    newSession: pressing.length > 0,
    move: pressing.every(canWait) ? "continue" : wayOut(facts),
    reasons: [gravest, ...lesser],
  };
}

/** A compaction keeps the thread, but reads the whole context once more, which only a warm cache makes cheap. */
function wayOut(facts: Facts): Move {
  const { inHand, compaction, cache, working } = facts;
  const hasLapsed = cache.state !== "warm" && cache.expiresAt !== null;
  return compaction && freesEnough(facts) && (working || (inHand && !hasLapsed)) ? "compact" : "restart";
}

/** The last compaction may have kept so much that another would free less than half of what a restart does. */
function freesEnough({ cost }: Facts): boolean {
  if (!cost) return true;
  const freed = (move: Move): number => cost.options.continue.context.mid - cost.options[move].context.mid;
  return freed("compact") >= freed("restart") / 2;
}

export function isCostly({ context, fresh, cost }: Facts): boolean {
  if (!cost || !context || !fresh) return false;
  return context.tokens >= Math.max(SMALLEST_COSTLY.tokens, SMALLEST_COSTLY.timesFresh * fresh.tokens.mid);
}

/** Judged by a restart alone, so that the choice between the two ways out never makes the advice milder. */
function costReasons(facts: Facts): Reason[] {
  const { context, cost, fresh, cache, working } = facts;
  if (!context || !cost || !fresh || !isCostly(facts)) return [];
  const soon = Math.min(SOON.mostRequests, fresh.room / SOON.roomPerRequest);
  const isWithin = (requests: number, payback: number | null): boolean => payback !== null && payback <= requests;
  const { restart } = cost.options;
  const paysWarm = isWithin(soon, cost.warmPayback) && context.tokens >= SMALLEST_COSTLY.tokensIfWarm;
  // A cache that is only in doubt counts where a miss would cost more than the restart.
  const mayMiss = cache.state === "cold" || (cache.state === "unknown" && cost.nextRequest.cold > restart.first.mid);
  const paysCold = paysWarm || isWithin(Math.min(soon, SOON.afterPause), restart.payback);
  const reasons: Reason[] = [];
  if (mayMiss && paysCold && !working && cache.cause !== "compaction")
    reasons.push({ verdict: "new-session", code: "cold-cache" });
  if (paysWarm) reasons.push({ verdict: "new-session", code: "payback" });
  return reasons;
}

const hasManyTasks = ({ context, capacity }: Facts): boolean =>
  Boolean(context && context.status !== "ok" && capacity?.origin === "plan" && capacity.tasks >= MANY_TASKS);

function workReasons(facts: Facts): Reason[] {
  const { capacity, fresh } = facts;
  const reasons: Reason[] = [];
  if (hasManyTasks(facts)) reasons.push({ verdict: "new-session", code: "many-tasks" });
  if (!capacity?.fits || capacity.fits === "here") return reasons;
  // The rule of thumb is for a plan's tasks, and says nothing of todo items.
  if (capacity.origin === "todos" && !capacity.stepsSeen) return reasons;
  const code = capacity.fits === "nowhere" ? "fits-nowhere" : "needs-fresh-session";
  return [...reasons, { verdict: capacity.stepsSeen && fresh?.isRoomier ? "new-session" : "caution", code }];
}

/** Each band of a figure gives its reason once: a context over 85% is not also said to be over 65% and 40%. */
function roomReasons(facts: Facts): Reason[] {
  const { context, contextCeiling, forecast, fresh } = facts;
  if (!context) return [];
  const { percent, marks, status, compactsAt, room } = context;
  const reasons: Reason[] = [];
  if (percent > marks.stop) reasons.push({ verdict: "stop", code: "over-mark", mark: marks.stop });
  if (contextCeiling && context.tokens > contextCeiling)
    reasons.push({ verdict: fresh?.isRoomier === false ? "caution" : "new-session", code: "over-ceiling" });
  if (compactsAt !== null && room < LAST_ROOM_SHARE * context.window)
    reasons.push({ verdict: "stop", code: "near-compaction" });
  else if (compactsAt !== null && fresh?.isRoomier && forecast && forecast.perPrompt.mid > room)
    reasons.push({ verdict: "new-session", code: "next-prompt-cut" });
  if (status === "at-risk" && percent <= marks.stop && !hasManyTasks(facts))
    reasons.push({ verdict: "new-session", code: "over-mark", mark: marks.newSession });
  if (status === "caution" && !hasManyTasks(facts)) reasons.push({ verdict: "caution", code: "context" });
  if (status === "ok" && context.lowerBound) reasons.push({ verdict: "caution", code: "lower-bound" });
  return reasons;
}

function budgetReasons({ daily, weekly, limits }: Budget): Reason[] {
  const reasonsOf = (limit: Limit | null, whenCritical: Verdict): Reason[] => {
    if (!limit || limit.percent < BUDGET_MARKS.caution) return [];
    return [{ verdict: limit.percent >= BUDGET_MARKS.critical ? whenCritical : "caution", code: "limit", limit }];
  };
  const filling = limits
    .filter(({ pace }) => pace)
    .map((limit): Reason => ({ verdict: "caution", code: "pace", limit }));
  return [...filling, ...reasonsOf(daily, "defer"), ...reasonsOf(weekly, "warn")];
}

/** The limit whose reset the work must wait for. A week that is spent outlasts any shorter period. */
export function awaitedLimit({ budget: { daily, weekly } }: Facts): Limit | undefined {
  if (weekly && weekly.percent >= 100) return weekly;
  return daily && daily.percent >= BUDGET_MARKS.critical ? daily : undefined;
}

function allClear({ context, budget }: Facts): Reason {
  const limit = budget.daily ?? budget.weekly;
  if (context) return { verdict: "go", code: "context" };
  return limit ? { verdict: "go", code: "limit", limit } : { verdict: "unknown", code: "no-evidence" };
}
