// A message records only its output. The rest comes when the process ends, in totals that span earlier runs too.
import { RANK } from "../../core/events";
import { noUsage, type Usage } from "../../core/tokens";
import type { Say } from "../kit/agent";
import { count, entries, type Json, splitInput } from "../kit/json";

interface ModelUsage {
  model: string;
  /** As of the last shutdown. */
  total: Usage;
  /** In the present run. */
  messages: number;
  output: number;
}

export interface UsageState {
  run: string;
  models: ModelUsage[];
}

const PARTS = ["input", "cacheRead", "cacheWrite", "output"] as const;

export const usageFrom = (counts: Json | undefined): Usage =>
  splitInput(counts?.inputTokens, counts?.cacheReadTokens, counts?.cacheWriteTokens, counts?.outputTokens);

function usageOfModel({ models }: UsageState, model: string): ModelUsage {
  const known = models.find((counted) => counted.model === model);
  if (known) return known;
  const added = { model, total: noUsage(), messages: 0, output: 0 };
  models.push(added);
  return added;
}

export function beginRun(state: UsageState, run: string): void {
  state.run = run;
  for (const counted of state.models) Object.assign(counted, { messages: 0, output: 0 });
}

/** The run's own entry says that input is missing, until the shutdown replaces it. A crash leaves it so. */
export function countMessage(state: UsageState, model: string, output: number, say: Say): void {
  const counted = usageOfModel(state, model);
  const usage: Usage = { ...noUsage(), lowerBound: true };
  if (!counted.messages)
    say({ kind: "response", key: `${state.run}:${model}`, model, usage, rank: RANK.provisional, aside: true });
  counted.messages++;
  counted.output += output;
}

export function countShutdown(state: UsageState, modelMetrics: Json | undefined, say: Say): void {
  for (const [model, metrics] of entries(modelMetrics)) {
    const counted = usageOfModel(state, model);
    const total = usageFrom(metrics.usage);
    // Some releases start their counters again with each run.
    const isOfThisRunOnly =
      PARTS.some((part) => total[part] < counted.total[part]) ||
      (counted.messages > 0 && count(metrics.requests?.count) === counted.messages);
    const usage = { ...total };
    for (const part of isOfThisRunOnly ? [] : PARTS) usage[part] -= counted.total[part];
    usage.output = Math.max(0, usage.output - counted.output);
    counted.total = total;
    if (counted.messages || usage.input || usage.output)
      say({ kind: "response", key: `${state.run}:${model}`, model, usage, aside: true });
  }
}
