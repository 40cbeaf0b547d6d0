// What a call used is in its own record, in the store, or only in the totals that are logged when the process ends.
// Those totals span earlier runs too, so only what they add to the calls is counted.
import { RANK } from "../../core/events";
import { addUsage, noUsage, totalTokens, type Usage } from "../../core/tokens";
import type { Say } from "../kit/agent";
import { count, entries, type Json, splitInput } from "../kit/json";

interface Calls {
  count: number;
  usage: Usage;
}

interface ModelUsage {
  model: string;
  /** As of the last shutdown. */
  total: Calls;
  /** Of the runs since then that ended without one. */
  abandoned: Usage;
  run: Calls & { hasWhole?: boolean; lacksInput?: boolean };
}

export interface UsageState {
  run: string;
  models: ModelUsage[];
}

const PARTS = ["input", "cacheRead", "cacheWrite", "output"] as const;

const noCalls = (): Calls => ({ count: 0, usage: noUsage() });

export const usageFrom = (counts: Json | undefined): Usage =>
  splitInput(counts?.inputTokens, counts?.cacheReadTokens, counts?.cacheWriteTokens, counts?.outputTokens);

function without(usage: Usage, taken: Usage): Usage {
  const left = noUsage();
  for (const part of PARTS) left[part] = Math.max(0, usage[part] - taken[part]);
  return left;
}

function usageOfModel({ models }: UsageState, model: string): ModelUsage {
  const known = models.find((counted) => counted.model === model);
  if (known) return known;
  const added = { model, total: noCalls(), abandoned: noUsage(), run: noCalls() };
  models.push(added);
  return added;
}

export function beginRun(state: UsageState, run: string): void {
  state.run = run;
  for (const counted of state.models) {
    counted.abandoned = addUsage(counted.abandoned, counted.run.usage);
    counted.run = noCalls();
  }
}

function sayRemainder(state: UsageState, model: string, usage: Usage, isFinal: boolean, say: Say): void {
  // Where no call of the run had a count, this is all there is to stand for them.
  const remainder = !totalTokens(usage) || totalTokens(usageOfModel(state, model).run.usage) > 0;
  const rank = isFinal ? RANK.final : RANK.provisional;
  say({ kind: "response", key: `${state.run}:${model}`, model, usage, rank, aside: true, remainder });
}

/**
 * A call without its input marks the run's remainder as a lower bound, until the shutdown gives it. A whole call sets
 * the remainder to nothing, which outweighs that of a fork, whose copies of the calls have no rows in the store.
 */
export function countCall(state: UsageState, model: string, usage: Usage, isWhole: boolean, say: Say): void {
  const { run } = usageOfModel(state, model);
  if (isWhole && !run.count) sayRemainder(state, model, noUsage(), true, say);
  if (!isWhole) sayRemainder(state, model, { ...noUsage(), lowerBound: true }, Boolean(run.hasWhole), say);
  run[isWhole ? "hasWhole" : "lacksInput"] = true;
  run.count++;
  run.usage = addUsage(run.usage, usage);
}

export function countShutdown(state: UsageState, modelMetrics: Json | undefined, say: Say): void {
  for (const [model, metrics] of entries(modelMetrics)) {
    const counted = usageOfModel(state, model);
    const { run, total: before, abandoned } = counted;
    const total = { count: count(metrics.requests?.count), usage: usageFrom(metrics.usage) };
    // Some releases start their counters again with each run, and some take up the calls of a run that crashed.
    const isOfThisRunOnly =
      PARTS.some((part) => total.usage[part] < before.usage[part]) || (run.count > 0 && total.count === run.count);
    const hasAbandoned = total.count - before.count > run.count;
    const earlier = isOfThisRunOnly ? noUsage() : addUsage(before.usage, hasAbandoned ? abandoned : noUsage());
    const remainder = without(total.usage, addUsage(earlier, run.usage));
    if (run.lacksInput || totalTokens(remainder)) sayRemainder(state, model, remainder, true, say);
    Object.assign(counted, { total, abandoned: noUsage(), run: noCalls() });
  }
}
