import { maxBy } from "../collections";
import type { Settings } from "../settings/schema";
import {
  type Limit,
  ownLimits,
  type RecentUse,
  subscriptionLimits,
  trackerLimits,
  type UseSoFar,
  useSoFar,
} from "./limits";
import type { LimitReading } from "./readings";
import type { Tracker } from "./tracker";

export interface Budget {
  status: "ok" | "caution" | "critical" | "unknown";
  /** The fullest period of a day or less. */
  daily: Limit | null;
  weekly: Limit | null;
  limits: (Limit & { status: Budget["status"] })[];
  /** From the ledger, whether or not a limit is known. */
  used: UseSoFar | null;
}

export interface BudgetSources {
  tracker?: Tracker;
  recent?: RecentUse;
  /** Only those that bind the session. */
  subscription?: { agentLabel: string; readings: LimitReading[] };
}

export const BUDGET_MARKS = { caution: 70, critical: 90 };

function statusOf(limit: Limit | undefined): Budget["status"] {
  if (!limit || limit.staleSince !== undefined) return "unknown";
  return limit.percent >= BUDGET_MARKS.critical ? "critical" : limit.percent >= BUDGET_MARKS.caution ? "caution" : "ok";
}

export function budgetOf({ tracker, recent, subscription }: BudgetSources, settings: Settings, now: number): Budget {
  const limits = [
    ...(tracker ? trackerLimits(tracker, now) : []),
    ...(subscription ? subscriptionLimits(subscription.readings, subscription.agentLabel, now) : []),
    ...(recent ? ownLimits(recent, settings, now) : []),
  ];
  const fullest = (period?: Limit["period"]): Limit | undefined =>
    maxBy(
      limits.filter((limit) => limit.staleSince === undefined && (!period || limit.period === period)),
      ({ percent }) => percent,
    );
  return {
    status: statusOf(fullest()),
    daily: fullest("short") ?? null,
    weekly: fullest("week") ?? null,
    limits: limits.map((limit) => ({ ...limit, status: statusOf(limit) })),
    used: recent ? useSoFar(recent, now) : null,
  };
}
