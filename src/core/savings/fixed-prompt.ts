// What the fixed prompt cost, and how much of it is more than the agent's own.

import { groupBy, median, sum } from "../collections";
import { LARGEST_USUAL_FIXED_PROMPT } from "../context/context";
import type { Charge, Counts } from "./charges";
import type { Digest } from "./digest";

export interface FixedPromptUse {
  /** Sessions of one agent in one folder have much the same fixed prompt. */
  group: string;
  size: number;
  /** That of the agent with nothing added. */
  bare: number;
  requests: number;
  /** What one token cost over all those requests. */
  rate: number;
  isUnpriced: boolean;
}

/** A first request may hold a resumed conversation, so an unusually large one is believed only if it recurs. */
const FEWEST_TO_RECUR = 3;

export function fixedPromptUse(
  { fixedPrompt, requests, project }: Digest,
  agent: { name: string; typicalFixedPrompt: number },
  counts: Counts,
): FixedPromptUse[] {
  if (!fixedPrompt) return [];
  const size = requests.reduce((least, { context, cut }) => Math.min(least, context - cut), fixedPrompt);
  return [...groupBy(requests.filter(counts), ({ isUnpriced }) => String(isUnpriced)).values()].map((some) => ({
    group: `${agent.name} ${project}`,
    size,
    bare: agent.typicalFixedPrompt,
    requests: some.length,
    rate: sum(some, ({ readRate }) => readRate),
    isUnpriced: some.some(({ isUnpriced }) => isUnpriced),
  }));
}

export function fixedPromptCharges<Use extends FixedPromptUse>(uses: Use[]): (Use & Charge)[] {
  return [...groupBy(uses, ({ group }) => group).values()].flatMap((alike) => {
    const recurring = alike.length >= FEWEST_TO_RECUR ? median(alike.map(({ size }) => size)) : 0;
    return alike
      .filter(({ size, bare }) => size > bare)
      .map((use) => {
        const size = Math.min(use.size, Math.max(LARGEST_USUAL_FIXED_PROMPT, recurring));
        return {
          ...use,
          rule: "fixed-prompt" as const,
          times: use.requests,
          size,
          tokens: size * use.requests,
          cost: size * use.rate,
          avoidable: Math.max(0, size - use.bare) * use.rate,
        };
      });
  });
}
