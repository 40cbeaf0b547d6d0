// A message records only its output. The rest comes when the process ends, in totals that span earlier runs too.
import { RANK } from "../../core/events";
import { noUsage, type Usage } from "../../core/tokens";
import type { Say } from "../kit/agent";
import { count, entries, type Json, splitInput } from "../kit/json";

interface Account {
  model: string;
  /** As of the last shutdown. */
  total: Usage;
  /** In the present run. */
  messages: number;
  output: number;
}

export interface Books {
  run: string;
  accounts: Account[];
}

const PARTS = ["input", "cacheRead", "cacheWrite", "output"] as const;

export const usageFrom = (counts: Json | undefined): Usage =>
  splitInput(counts?.inputTokens, counts?.cacheReadTokens, counts?.cacheWriteTokens, counts?.outputTokens);

function accountOf({ accounts }: Books, model: string): Account {
  if (!accounts.some((account) => account.model === model))
    accounts.push({ model, total: noUsage(), messages: 0, output: 0 });
  return accounts.find((account) => account.model === model) as Account;
}

export function beginRun(books: Books, run: string): void {
  books.run = run;
  for (const account of books.accounts) Object.assign(account, { messages: 0, output: 0 });
}

/** The run's own entry says that input is missing, until the shutdown replaces it. A crash leaves it so. */
export function bookMessage(books: Books, model: string, output: number, say: Say): void {
  const account = accountOf(books, model);
  const usage: Usage = { ...noUsage(), lowerBound: true };
  if (!account.messages++)
    say({ kind: "response", key: `${books.run}:${model}`, model, usage, rank: RANK.provisional, aside: true });
  account.output += output;
}

export function bookShutdown(books: Books, modelMetrics: Json | undefined, say: Say): void {
  for (const [model, metrics] of entries(modelMetrics)) {
    const account = accountOf(books, model);
    const total = usageFrom(metrics.usage);
    // Some releases start their counters again with each run.
    const isOfThisRunOnly =
      PARTS.some((part) => total[part] < account.total[part]) ||
      (account.messages > 0 && count(metrics.requests?.count) === account.messages);
    const usage = { ...total };
    for (const part of isOfThisRunOnly ? [] : PARTS) usage[part] -= account.total[part];
    usage.output = Math.max(0, usage.output - account.output);
    account.total = total;
    if (account.messages || usage.input || usage.output)
      say({ kind: "response", key: `${books.run}:${model}`, model, usage, aside: true });
  }
}
