// What a conversation's responses have shown of the provider's prompt cache.

import { HOUR, MINUTE } from "../calendar";
import type { EventOf } from "../events";
import { promptTokens } from "../tokens";

export interface CacheUse {
  /** The latest response of the main conversation. */
  last?: { key: string; time: number; context: number; model?: string };
  /** Some response has read from the cache or written to it. */
  isUsed?: boolean;
  /** Known only where writes are asked for, and charged. */
  lifetimeMs?: number;
  /** The longest pause that the cache outlived, and the shortest that it did not. */
  longestHit?: number;
  shortestMiss?: number;
  /** Since the latest response, something has changed that may void the cache. */
  isInDoubt?: boolean;
  /** The agent's own word, which also knows of requests that it does not log. */
  stated?: { time: number; expiresAt: number };
}

/** No provider promises less, so a miss within this time has some other cause. */
export const SHORTEST_LIFETIME = 5 * MINUTE;

export function recordCacheUse(use: CacheUse, event: EventOf<"response">, model: string | undefined): void {
  const { key, usage, timing, longCacheWrite } = event;
  const context = event.context || promptTokens(usage);
  if (event.aside || !context) return;
  const { last } = use;
  const pause = last && last.key !== key && last.model === model ? (timing?.requestedAt || event.time) - last.time : 0;
  // A context that has shrunk was compacted or rewound, which says nothing of pauses.
  if (last && pause > SHORTEST_LIFETIME && context >= last.context) {
    if (usage.cacheRead > last.context / 2) use.longestHit = Math.max(pause, use.longestHit ?? 0);
    else use.shortestMiss = Math.min(pause, use.shortestMiss ?? pause);
  }
  use.last = { key, time: Math.max(event.time, timing?.endedAt ?? 0), context, model };
  use.isInDoubt = undefined;
  if (usage.cacheRead || usage.cacheWrite) use.isUsed = true;
  if (usage.cacheWrite) use.lifetimeMs = event.cacheLifetimeMs ?? (longCacheWrite ? HOUR : writeLifetime(event.model));
}

/** Anthropic's rule, through whichever agent. */
const writeLifetime = (model: string): number | undefined => (/claude/i.test(model) ? SHORTEST_LIFETIME : undefined);
