// What each habit cost in one session. Only the simulation can touch a cost that another rule has, and `shared` says how much.

import { sum } from "../collections";
import type { Digest } from "./digest";
import type { Request } from "./requests";
import type { SimulatedRequest } from "./simulation";

export type HabitRule =
  "cold-return" | "model-switch" | "long-session" | "fixed-prompt" | "same-file" | "noisy-command";

export interface Charge {
  /** Most other misses are the agent's or its vendor's doing, so they are no habit. */
  rule: HabitRule | "other-miss";
  /** The key of the file or the command. */
  subject?: string;
  /** The returns, switches, moves, requests, reads or runs that it stands for, and the size of each. */
  times: number;
  size: number;
  /** As often as they were sent. */
  tokens: number;
  cost: number;
  /** The most that the advice could have saved, where that can be told. */
  avoidable?: number;
  /** The part of the cost that is also in the simulated saving. */
  shared?: number;
  isUnpriced?: boolean;
  miss?: Request["miss"];
}

/** Whether a request belongs to the period, and to this transcript rather than to another with a copy of it. */
export type Counts = (request: Request) => boolean;

export function chargesIn({ requests, outputs }: Digest, counts: Counts): Charge[] {
  const counted = requests.filter(counts);
  return [
    ...counted.flatMap(missCharge),
    ...counted.flatMap(simulatedCharge),
    ...outputs.flatMap((output) => outputCharge(output, requests, counts)),
  ];
}

const MISS_RULES = { pause: "cold-return", model: "model-switch", unknown: "other-miss" } as const;

/** Reading the context would have cost something anyway, so only the rest is the miss's. */
function missCharge(request: SimulatedRequest): Charge | [] {
  const { miss, rewritten, readRate, writeRate, cut, freshStart, isUnpriced } = request;
  if (!miss) return [];
  const extra = Math.max(0, writeRate - readRate);
  const cost = rewritten * extra;
  const byFreshStart = Math.max(0, cost - (freshStart ?? cost));
  return {
    rule: MISS_RULES[miss.cause],
    times: 1,
    size: rewritten,
    tokens: rewritten,
    cost,
    avoidable: miss.cause === "pause" && !miss.isMidTurn ? byFreshStart : undefined,
    shared: Math.min(cut, rewritten) * extra,
    isUnpriced,
    miss,
  };
}

function simulatedCharge({ cut, saved, isMove, context, isUnpriced }: SimulatedRequest): Charge | [] {
  if (!cut) return [];
  return { rule: "long-session", times: isMove ? 1 : 0, size: context, tokens: cut, cost: saved, isUnpriced };
}

/** An output is written to the cache once, and then read by every request until the next compaction. */
function outputCharge(output: Digest["outputs"][number], requests: SimulatedRequest[], counts: Counts): Charge | [] {
  const { rule, subject, tokens: size } = output;
  const first = requests[output.request];
  if (!first?.kept || !counts(first)) return [];
  let end = output.request + 1;
  while (requests[end]?.kept) end++;
  const carriers = requests.slice(output.request + 1, end).filter(counts);
  const read = (some: Request[]): number => size * sum(some, ({ readRate }) => readRate);
  return {
    rule,
    subject,
    times: 1,
    size,
    tokens: size * (1 + carriers.length),
    cost: size * first.writeRate + read(carriers),
    shared: read(carriers.filter(({ cut }) => cut > first.cut)),
    isUnpriced: first.isUnpriced,
  };
}
