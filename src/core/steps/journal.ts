// What each step was about: its name, its largest item and what it could have saved. A closed step never changes.

import type { DescribedCall, Item, Origin } from "../activity/items";
import { promptName } from "../activity/prompts";
import type { EventOf, ModelResponse } from "../events";
import { safeLabel } from "../privacy/patterns";
import type { Usage } from "../tokens";
import { addUsage, compareOutput, noUsage, totalTokens } from "../tokens";
import type { Cut, Cutter, StepSize } from "./cutter";
import { sizeOfOpenStep } from "./cutter";
import * as savings from "./savings";
import type { Work } from "./work";
import { emptyWork, noteWork } from "./work";

export interface Step extends StepSize {
  open: boolean;
  /** Absent where only the work can name the step. */
  name?: { text: string; continued?: boolean };
  work: Work;
  driver?: Origin;
  saving: savings.Saving | null;
  /** What the agent reported for the step's responses. */
  usage: Usage | null;
  line: number;
}

interface Draft {
  name?: Step["name"];
  line?: number;
  driver?: Item;
  work: Work;
  waste: savings.Waste[];
  usage: Usage;
}

export interface Journal {
  closed: Step[];
  draft: Draft;
  /** The response under way, whose count may still be revised. */
  response?: { key: string; usage: Usage; answered: boolean; booked: boolean };
  memory: savings.Memory;
}

const emptyDraft = (): Draft => ({ work: emptyWork(), waste: [], usage: noUsage() });

export const emptyJournal = (): Journal => ({ closed: [], draft: emptyDraft(), memory: savings.emptyMemory() });

export function closeStep(journal: Journal, { closed, isMidTurn }: Cut): void {
  if (!closed) return;
  // A cut within a turn comes in the middle of the response that starts the next step.
  if (!isMidTurn || journal.response?.answered) bookResponse(journal);
  if (!isMidTurn) journal.draft.waste.push(...savings.atTurnEnd(journal.memory));
  journal.closed.push(toStep(closed, journal.draft, journal.draft.usage, false));
  journal.draft = emptyDraft();
}

export function noteItem({ draft }: Journal, item: Item, line: number): void {
  draft.line ??= line;
  if (item.tokens > (draft.driver?.tokens ?? 0)) draft.driver = item;
}

export function noteNamingPrompt({ draft, memory }: Journal, typed: string, tokens: number, line: number): void {
  const text = promptName(typed);
  Object.assign(draft, { name: text ? { text } : undefined, line });
  draft.waste.push(...savings.inPrompt(memory, typed, tokens));
}

export function noteReply(journal: Journal, item: Item, { headed }: Cut, line: number): void {
  journal.draft.waste.push(...savings.inReply(journal.memory, item.tokens));
  if (!headed) noteItem(journal, item, line);
  for (const { heading, tokens, closed } of headed ?? []) {
    noteItem(journal, { ...item, tokens }, line);
    journal.draft.name = { text: safeLabel(heading.replace(/[*`]/g, "")) };
    closeStep(journal, { closed });
  }
}

export function nameAfterTodos({ draft, closed }: Journal, text: string, mayContinue: boolean): void {
  draft.name = { text, continued: mayContinue && closed.at(-1)?.name?.text.startsWith(text) };
}

export function noteWorkingCall({ draft, memory }: Journal, call: DescribedCall): void {
  noteWork(draft.work, call);
  savings.afterCall(memory, call);
}

export function noteAnswer(
  { draft, memory, response }: Journal,
  call: DescribedCall | undefined,
  result: EventOf<"result">,
  tokens: number,
): void {
  if (response) response.answered = true;
  if (call) draft.waste.push(...savings.inResult(memory, call, result, tokens));
}

export function noteResponse(journal: Journal, { key, usage }: ModelResponse): void {
  if (journal.response?.key === key) {
    if (compareOutput(usage, journal.response.usage) >= 0) journal.response.usage = usage;
    return;
  }
  bookResponse(journal);
  journal.response = { key, usage, answered: false, booked: false };
}

/** Nothing repeats what a compaction has taken away. */
export function forgetOutputs(journal: Journal): void {
  journal.memory = savings.emptyMemory(journal.memory.request);
}

function bookResponse({ response, draft }: Journal): void {
  if (!response || response.booked) return;
  draft.usage = addUsage(draft.usage, response.usage);
  response.booked = true;
}

const toStep = (size: StepSize, draft: Draft, usage: Usage, open: boolean): Step => ({
  ...size,
  open,
  name: draft.name,
  work: draft.work,
  driver: draft.driver?.origin,
  saving: savings.best(draft.waste),
  usage: totalTokens(usage) > 0 ? usage : null,
  line: draft.line ?? 0,
});

export function stepsOf({ closed, draft, response, memory }: Journal, cutter: Cutter): Step[] {
  const size = sizeOfOpenStep(cutter);
  if (!size) return closed;
  const usage = response && !response.booked ? addUsage(draft.usage, response.usage) : draft.usage;
  const waste = [...draft.waste, ...savings.ifTurnEnded(memory)];
  return [...closed, toStep(size, { ...draft, waste }, usage, true)];
}
