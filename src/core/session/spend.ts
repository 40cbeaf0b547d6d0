// What the responses in one source add up to.

import { HOUR, MINUTE } from "../calendar";
import { pushBounded, sum } from "../collections";
import type { EventOf, ModelResponse } from "../events";
import { RANK } from "../events";
import type { Usage } from "../tokens";
import { addUsage, budgetTokens, compareOutput, noUsage } from "../tokens";

export interface ModelSpend {
  /** The subagent's id, or empty for the main conversation. */
  thread: string;
  model: string;
  responses: number;
  usage: Usage;
  /** Budget tokens in the last hour that had any, by the start of each five minutes. */
  lately: [start: number, tokens: number][];
}

export interface SpendLog {
  settled: Record<string, ModelSpend>;
  /** The latest responses, whose counts a later line may still revise. */
  open: { key: string; thread: string; model: string; usage: Usage; time: number; isAwaited?: boolean }[];
  replaced: ReplacedKeys;
  /** The agent's own running totals, by model. */
  stated?: Record<string, Usage>;
}

/** The lines of one response are never further apart than this many responses. */
export const REPEAT_DISTANCE = 32;

/** The latest keys that a response has replaced. They do not count, even if they come afterwards. */
export type ReplacedKeys = string[];

/** Takes what the response replaces out of the list, and returns it. */
export function takeReplaced<Item extends { key: string }>(
  items: Item[],
  replaced: ReplacedKeys,
  { key, replaces }: ModelResponse,
): Item[] {
  if (!replaces) return [];
  return replaces.flatMap((old) => {
    if (old === key || replaced.includes(old)) return [];
    pushBounded(replaced, old, REPEAT_DISTANCE);
    const place = items.findLastIndex((item) => item.key === old);
    return place < 0 ? [] : items.splice(place, 1);
  });
}

export const emptySpendLog = (): SpendLog => ({ settled: {}, open: [], replaced: [] });

export function recordSpend(log: SpendLog, event: EventOf<"response">): void {
  const { key, model, usage, rank, remainder, thread = "" } = event;
  // A fork's copies fill its context, but were paid for by the session that they came from.
  if (rank === RANK.forksCopy || log.replaced.includes(key)) return;
  takeReplaced(log.open, log.replaced, event);
  const earlier = log.open.findLast((response) => response.key === key && response.thread === thread);
  // What settles a provisional remainder comes at the end of a run, however long.
  const isAwaited = remainder && rank === RANK.provisional;
  // A remainder was spent at some time before it was logged.
  const time = remainder ? 0 : event.time;
  if (!earlier) log.open.push({ key, thread, model, usage, time, isAwaited });
  else if (compareOutput(usage, earlier.usage) >= 0) Object.assign(earlier, { model, usage, isAwaited });
  const oldest = log.open.splice(0, log.open.length - REPEAT_DISTANCE);
  for (const response of oldest) if (!response.isAwaited) settle(log.settled, response);
  log.open.unshift(...oldest.filter((response) => response.isAwaited));
}

export function recordTotal(log: SpendLog, { model, usage }: EventOf<"running-total">): void {
  log.stated = { ...log.stated, [model]: usage };
}

function settle(settled: SpendLog["settled"], { thread, model, usage, time }: SpendLog["open"][number]): void {
  const known = settled[`${thread} ${model}`];
  const responses = (known?.responses ?? 0) + 1;
  const lately = withSpend(known?.lately ?? [], time, budgetTokens(usage));
  settled[`${thread} ${model}`] = {
    thread,
    model,
    responses,
    usage: addUsage(known?.usage ?? noUsage(), usage),
    lately,
  };
}

const SLOT = 5 * MINUTE;

function withSpend(lately: ModelSpend["lately"], time: number, tokens: number): ModelSpend["lately"] {
  const slot = time - (time % SLOT);
  const before = lately.find(([start]) => start === slot)?.[1] ?? 0;
  return [...lately.filter(([start]) => start !== slot && start >= slot - HOUR), [slot, before + tokens]];
}

/** Five minutes count while any part of them lies in the hour. */
export const spentInLastHour = ({ lately }: ModelSpend, now: number): number =>
  sum(lately, ([start, tokens]) => (start + SLOT > now - HOUR ? tokens : 0));

export function spendIn({ settled, open }: SpendLog): ModelSpend[] {
  const all = { ...settled };
  for (const response of open) settle(all, response);
  return Object.values(all);
}
