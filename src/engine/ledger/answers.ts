import { SECOND } from "../../core/calendar";
import type { Answers } from "../../core/limits/readings";
import type { Entry } from "../../core/usage/entry";

/** An entry has the time of a response's end, and one that was under way when a limit was reached disproves nothing. */
const TIME_TO_RESPOND = 30 * SECOND;

export function noteAnswers(byAccount: Record<string, Answers>, account: string, entries: Entry[]): void {
  for (const { heading, time, output } of entries) {
    if (!output || heading.conversation === "total") continue;
    const answers = byAccount[account] ?? {};
    answers[heading.model] = Math.max(time - TIME_TO_RESPOND, answers[heading.model] ?? 0);
    byAccount[account] = answers;
  }
}
