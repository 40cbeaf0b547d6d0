import { MINUTE } from "../calendar";
import { maxBy } from "../collections";
import type { Settings } from "../settings/schema";
import { fileName } from "../text";
import {
  ageOf,
  type Limit,
  ownLimits,
  type RecentUse,
  subscriptionLimits,
  trackerLimits,
  type UseSoFar,
  useSoFar,
} from "./limits";
import { biggestUse, type SessionUse, type Spender } from "./pace";
import { bindsModel, type LimitReading } from "./readings";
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
  subscription?: { agent: { name: string; label: string; subscribedModels?: RegExp }; readings: LimitReading[] };
  nameSession?: SessionNamer;
}

/** It may read a file, so it is asked only when there is a spender to name. */
export type SessionNamer = (use: SessionUse) => Omit<Spender, "project">;

export const BUDGET_MARKS = { caution: 70, critical: 90 };
/** After this, another session may have taken the lead. */
const SPENDER_HOLDS_FOR = 10 * MINUTE;

function statusOf(limit: Limit | undefined): Budget["status"] {
  if (!limit || limit.staleSince !== undefined) return "unknown";
  return limit.percent >= BUDGET_MARKS.critical ? "critical" : limit.percent >= BUDGET_MARKS.caution ? "caution" : "ok";
}

function spenderOf(
  { owner }: Limit,
  { recent, subscription, nameSession }: BudgetSources,
  now: number,
): Spender | undefined {
  // Nothing says what a tracker counts.
  if (owner.kind === "tracker" || !recent || !nameSession || ageOf(recent, now) > SPENDER_HOLDS_FOR) return undefined;
  const agent = subscription?.agent;
  const use =
    owner.kind === "subscription"
      ? biggestUse(
          recent.sessions.filter(
            (use) => use.agent === agent?.name && bindsModel(owner, use.model, agent.subscribedModels),
          ),
          "cost",
        )
      : biggestUse(recent.sessions, "tokens");
  return use && { ...nameSession(use), project: fileName(use.project) || undefined };
}

export function budgetOf(sources: BudgetSources, settings: Settings, now: number): Budget {
  const { tracker, recent, subscription } = sources;
  const limits = [
    ...(tracker ? trackerLimits(tracker, now) : []),
    ...(subscription ? subscriptionLimits(subscription.readings, subscription.agent.label, now) : []),
    ...(recent ? ownLimits(recent, settings, now) : []),
  ];
  for (const limit of limits) if (limit.pace) limit.pace.spender = spenderOf(limit, sources, now);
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
