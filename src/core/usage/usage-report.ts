import { DAY, dayKey, QUARTER_HOUR, startOfQuarter, startOfWeek } from "../calendar";
import { addToGroup } from "../collections";
import type { RecentUse } from "../limits/limits";
import { PACE_QUARTERS, type SessionUse } from "../limits/pace";
import { budgetTokens, noUsage, type Usage } from "../tokens";
import { type Period, spanOf } from "./period";
import type { Account, Bucket } from "./tally";

export const GROUPINGS = ["day", "week", "month", "project", "agent", "model", "session"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export interface Spend {
  usage: Usage;
  /** What counts against the user's own limits. */
  budgetTokens: number;
  responses: number;
  /** API list price in dollars, of the responses that have one. Null if none has. */
  cost: number | null;
  /** Some spend is left out of the cost, or may have had a higher rate. */
  costLowerBound: boolean;
  /** Some of the cost is at standard rates, where the true ones may have been higher or lower. */
  costEstimated: boolean;
  unpricedResponses: number;
  /** The start of the last quarter hour with any use. */
  lastUsedAt: number;
}

export interface UsageReport extends Omit<Spend, "usage"> {
  by: Grouping;
  totals: Usage;
  rows: (Spend & { key: string })[];
}

export interface Filter extends Period {
  agent?: string;
}

const PERIOD_KEYS: Partial<Record<Grouping, (time: number) => string>> = {
  day: dayKey,
  week: (time) => dayKey(startOfWeek(time)),
  month: (time) => dayKey(time).slice(0, 7),
};

function spendOf(buckets: Bucket[]): Spend {
  const usage = noUsage();
  let [responses, unpricedResponses, nanodollars, lastUsedAt] = [0, 0, 0, 0];
  for (const bucket of buckets) {
    usage.input += bucket.input;
    usage.cacheRead += bucket.cacheRead;
    usage.cacheWrite += bucket.cacheWrite;
    usage.output += bucket.output;
    if (bucket.lowerBounds) usage.lowerBound = true;
    responses += bucket.responses;
    unpricedResponses += bucket.unpriced;
    nanodollars += bucket.nanodollars;
    lastUsedAt = Math.max(lastUsedAt, bucket.start);
  }
  return {
    usage,
    budgetTokens: budgetTokens(usage),
    responses,
    cost: unpricedResponses < responses || nanodollars ? nanodollars / 1e9 : null,
    costLowerBound: buckets.some(({ lowCosts }) => lowCosts),
    costEstimated: buckets.some(({ estimatedCosts }) => estimatedCosts),
    unpricedResponses,
    lastUsedAt,
  };
}

/** Periods come in time order, everything else by size. */
export function usageReport(accounts: Account[], by: Grouping, { agent, ...period }: Filter = {}): UsageReport {
  const { from, to } = spanOf(period);
  const periodKey = PERIOD_KEYS[by];
  const periods = new Map<number, string>();
  const groups = new Map<string, Bucket[]>();
  for (const account of accounts) {
    if (agent && account.agent !== agent) continue;
    for (const bucket of account.buckets) {
      const { start } = bucket;
      if (start < from || start >= to) continue;
      if (periodKey && !periods.has(start)) periods.set(start, periodKey(start));
      const key = periods.get(start) ?? (account[by as "project" | "agent" | "model" | "session"] || "unknown");
      addToGroup(groups, key, bucket);
    }
  }
  const rows = [...groups].map(([key, buckets]) => ({ key, ...spendOf(buckets) }));
  rows.sort((a, b) => (periodKey ? 0 : b.budgetTokens - a.budgetTokens) || (a.key < b.key ? -1 : 1));
  const { usage: totals, ...rest } = spendOf([...groups.values()].flat());
  return { by, totals, ...rest, rows };
}

export function recentUse(accounts: Account[], now: number, days = 8): RecentUse {
  const quarters = new Map<number, number>();
  let lastLowerBound = 0;
  for (const { buckets } of accounts) {
    for (const bucket of buckets) {
      const { start } = bucket;
      if (start < now - days * DAY || start > now + QUARTER_HOUR) continue;
      quarters.set(start, (quarters.get(start) ?? 0) + budgetTokens(bucket));
      if (bucket.lowerBounds) lastLowerBound = Math.max(lastLowerBound, start);
    }
  }
  return {
    asOf: now,
    quarters: [...quarters].sort(([a], [b]) => a - b),
    lastLowerBound,
    sessions: latestUses(accounts, now),
  };
}

function latestUses(accounts: Account[], now: number): SessionUse[] {
  const since = startOfQuarter(now) - (PACE_QUARTERS - 1) * QUARTER_HOUR;
  return accounts.flatMap(({ agent, session, project, model, buckets }) => {
    const {
      budgetTokens: tokens,
      cost,
      unpricedResponses,
    } = spendOf(buckets.filter(({ start }) => start >= since && start <= now));
    return tokens ? { agent, session, project, model, tokens, cost: unpricedResponses ? null : cost } : [];
  });
}
