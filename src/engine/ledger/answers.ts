import { SECOND } from "../../core/calendar";
import type { Answers } from "../../core/limits/readings";
import type { Entry } from "../../core/usage/entry";

/** An entry has the time of a response's end, and one that was under way when a limit was reached disproves nothing. */
const TIME_TO_RESPOND = 30 * SECOND;

export function noteAnswers(byAgent: Record<string, Answers>, entries: Entry[]): void {
  for (const { heading, time, output } of entries) {
    if (!output || heading.conversation === "total") continue;
    const answers = byAgent[heading.agent] ?? {};
    answers[heading.model] = Math.max(time - TIME_TO_RESPOND, answers[heading.model] ?? 0);
    byAgent[heading.agent] = answers;
  }
}
