// Whether the next request will find the conversation in the provider's cache.

import { HOUR } from "../calendar";
import { maxBy } from "../collections";
import { type CacheUse, SHORTEST_LIFETIME } from "../session/cache-use";
import { allVitals, type Session } from "../session/session";

export interface Cache {
  state: "warm" | "cold" | "unknown";
  /** Until when it is sure to last. Null where nothing tells. */
  expiresAt: number | null;
  /** Why it is cold. */
  cause?: "pause" | "model" | "compaction";
}

export const NO_CACHE: Cache = { state: "unknown", expiresAt: null };

/** Where no lifetime is promised, a cache may outlive a pause of up to this long, and then nearly never does. */
const LONGEST_UNPROMISED_LIFETIME = HOUR;

/** Of the source with the latest response, if the log shows a cache at all. */
export const cacheUseOf = (session: Session): CacheUse | undefined =>
  maxBy(
    allVitals(session).flatMap(({ cache }) => (cache.isUsed && cache.last?.time ? cache : [])),
    ({ last }) => last?.time ?? 0,
  );

/** `isRenewed` says that a request is under way, which puts the conversation into the cache. */
export function cacheOf(session: Session, now: number, isRenewed: boolean): Cache {
  const use = cacheUseOf(session);
  if (!use?.last) return NO_CACHE;
  const { activity, gauge } = session.vitals;
  const { sure, longest } = lifetimeOf(use);
  if (isRenewed) return { state: "warm", expiresAt: now + sure };
  const { time, model = activity.model } = use.last;
  if (model !== activity.model) return { state: "cold", expiresAt: gauge.modelChangedAt, cause: "model" };
  if (gauge.compactedAt && !gauge.latest) return { state: "cold", expiresAt: gauge.compactedAt, cause: "compaction" };

  const stated = maxBy(
    session.sideVitals.map(({ cache }) => cache.stated),
    (each) => each.time,
  );
  const expiry = stated && stated.time >= time ? stated.expiresAt : undefined;
  const expiresAt = expiry ?? time + sure;
  if (now <= expiresAt) return use.isInDoubt ? { state: "unknown", expiresAt } : { state: "warm", expiresAt };
  return now <= (expiry ?? time + longest)
    ? { state: "unknown", expiresAt }
    : { state: "cold", expiresAt, cause: "pause" };
}

/** The provider's rule, corrected by the pauses that this session has had. */
function lifetimeOf({ lifetimeMs, longestHit = 0, shortestMiss = Number.POSITIVE_INFINITY }: CacheUse): {
  sure: number;
  longest: number;
} {
  if (lifetimeMs) return { sure: lifetimeMs, longest: lifetimeMs };
  return {
    sure: Math.max(SHORTEST_LIFETIME, Math.min(longestHit, shortestMiss)),
    longest: Math.max(longestHit, Math.min(shortestMiss, LONGEST_UNPROMISED_LIFETIME)),
  };
}
