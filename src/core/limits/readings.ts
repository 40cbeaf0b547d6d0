// What agents say of their subscriptions' limits.

import { groupBy, maxBy } from "../collections";
import type { EventOf } from "../events";

export type LimitReading = Pick<EventOf<"subscription-limit">, "time" | "minutes" | "percent" | "resetsAt" | "refused">;

export type AgentLimitReading = LimitReading & { agent: string };

type Reading = LimitReading & { agent?: string };

/** A refusal is remembered beside later readings, since the usage that led to it suggests a limit. */
const kindOf = ({ agent, minutes, refused }: Reading): string => `${agent} ${minutes} ${Boolean(refused)}`;

/** The latest of each kind. Of two at one time, the later in the list is taken. */
export function latestReadings<Each extends Reading>(readings: Each[], kind = kindOf): Each[] {
  return [...groupBy(readings, kind).values()].map((alike) => maxBy(alike.toReversed(), ({ time }) => time) as Each);
}
