import type { Answers } from "../limits/readings";
import type { Account } from "./tally";

/** By agent. An account knows only the quarter hour of a response, so its start is taken. */
export function latestAnswers(accounts: Account[]): Record<string, Answers> {
  const byAgent: Record<string, Answers> = {};
  for (const { agent, model, buckets } of accounts) {
    const answers = byAgent[agent] ?? {};
    byAgent[agent] = answers;
    for (const { start, output } of buckets) if (output) answers[model] = Math.max(start, answers[model] ?? 0);
  }
  return byAgent;
}
