import { SECOND } from "../../core/calendar";
import { type Answers, latestAnswers } from "../../core/limits/readings";
import type { Entry } from "../../core/usage/entry";

/** An entry has the time of a response's end, and one that was under way when a limit was reached disproves nothing. */
const TIME_TO_RESPOND = 30 * SECOND;

export function answersIn(entries: Entry[]): Answers {
  const latest = new Map<string, number>();
  for (const { heading, time, output } of entries)
    if (output && heading.conversation !== "total")
      latest.set(heading.model, Math.max(time - TIME_TO_RESPOND, latest.get(heading.model) ?? 0));
  return Object.fromEntries(latest);
}

/** Both are by sign-in. */
export function noteAnswers(known: Record<string, Answers>, news: Record<string, Answers>): void {
  for (const [account, answers] of Object.entries(news))
    known[account] = latestAnswers([known[account] ?? {}, answers]);
}
