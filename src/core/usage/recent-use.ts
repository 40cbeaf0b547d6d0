// What limits are judged by: the last days' use, by the quarter hour.
import { DAY, QUARTER_HOUR, startOfQuarter } from "../calendar";
import type { RecentUse } from "../limits/limits";
import { PACE_QUARTERS, type SessionUse } from "../limits/pace";
import { budgetTokens } from "../tokens";
import { type Account, addBucket, emptyBucket } from "./tally";
import { spendOf } from "./usage-report";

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
    const latest = buckets.filter(({ start }) => start >= since && start <= now);
    if (!latest.length) return [];
    const { budgetTokens: tokens, cost, unpricedResponses } = spendOf(latest.reduce(addBucket, emptyBucket(0)));
    return tokens ? { agent, session, project, model, tokens, cost: unpricedResponses ? null : cost } : [];
  });
}
