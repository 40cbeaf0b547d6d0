// What only reports and charts need to know of one source. It grows with the session.

import type { Call, DescribedCall, Item, Origin, Subject } from "../activity/items";
import { describeCall } from "../activity/items";
import type { SessionEvent } from "../events";
import { RANK } from "../events";
import { safeLabel } from "../privacy/patterns";
import type { Alert } from "../steps/alerts";
import type { Journal } from "../steps/journal";
import {
  closeStep,
  emptyJournal,
  forgetOutputs,
  nameAfterTodos,
  noteAnswer,
  noteItem,
  noteNamingPrompt,
  noteReply,
  noteResponse,
  noteWorkingCall,
} from "../steps/journal";
import type { AnnotatedEvent } from "./annotated";
import type { Sample } from "./gauge";
import type { Thread } from "./thread";
import { applyToThread, emptyThread } from "./thread";
import type { Measured } from "./vitals";

export interface Detail {
  main: Thread;
  subagents: Map<string, Thread>;
  journal: Journal;
  requestedAlerts: Alert[];
  /** Since the last compaction. */
  largestItems: (Item & { line: number })[];
  /** Every context figure that the agent reported. */
  samples: Sample[];
  /** For each compaction, how many samples came before it. */
  compactions: number[];
  prompts: number;
  /** The descriptions of the calls that the vitals are waiting on. */
  calls: WeakMap<Call, DescribedCall>;
}

interface Place {
  line: number;
  cwd?: string;
  activeTodos?: string;
}

const LARGEST_ITEMS = 10;

export const emptyDetail = (): Detail => ({
  main: emptyThread(""),
  subagents: new Map(),
  journal: emptyJournal(),
  requestedAlerts: [],
  largestItems: [],
  samples: [],
  compactions: [],
  prompts: 0,
  calls: new WeakMap(),
});

/** As plain JSON. The calls are in the order of those that the vitals are waiting on. */
export interface PackedDetail extends Omit<Detail, "subagents" | "calls"> {
  subagents: Thread[];
  calls: (DescribedCall | null)[];
}

export const packDetail = (detail: Detail, awaited: Call[]): PackedDetail => ({
  ...detail,
  subagents: [...detail.subagents.values()],
  calls: awaited.map((call) => detail.calls.get(call) ?? null),
});

export const unpackDetail = (packed: PackedDetail, awaited: Call[]): Detail => ({
  ...packed,
  subagents: new Map(packed.subagents.map((thread) => [thread.id, thread])),
  calls: new WeakMap(packed.calls.flatMap((call, at) => (call ? [[awaited[at] as Call, call] as const] : []))),
});

export function applyToDetail(detail: Detail, event: AnnotatedEvent, measured: Measured, place: Place): void {
  if (!event.thread) {
    applyToThread(detail.main, event);
    applyToJournal(detail, event, measured, place);
    detail.requestedAlerts.push(...(measured.alerts ?? []));
  } else if (event.kind !== "subscription-limit") {
    const thread = detail.subagents.get(event.thread) ?? emptyThread(event.thread);
    detail.subagents.set(event.thread, thread);
    applyToThread(thread, event);
  }
}

function applyToJournal(detail: Detail, event: SessionEvent, measured: Measured, place: Place): void {
  const { journal } = detail;
  const { size, call, cut = {} } = measured;
  closeStep(journal, cut);
  if (cut.namedBy === "todo") nameAfterTodos(journal, place.activeTodos ?? "", event.kind === "call");
  if (event.kind === "call" && call) detail.calls.set(call, describeCall(call, event, place.cwd));
  const described = call && detail.calls.get(call);
  const item = size && { ...size, origin: originOf(event, described) };
  if (item) keepIfLarge(detail, item, place.line);
  if (item && event.kind !== "reply") noteItem(journal, item, place.line);

  switch (event.kind) {
    case "prompt":
      detail.prompts++;
      if (cut.namedBy) noteNamingPrompt(journal, event.typed, size?.tokens ?? 0, place.line);
      break;
    case "reply":
      if (item) noteReply(journal, item, cut, place.line);
      break;
    case "call":
      if (described && described.type !== "bookkeeping") noteWorkingCall(journal, described);
      break;
    case "result":
      noteAnswer(journal, described, event, size?.tokens ?? 0);
      break;
    case "response":
      if (!event.aside && event.rank !== RANK.forksCopy) noteResponse(journal, event);
      break;
    case "context":
      journal.memory.contextTokens = event.tokens;
      if (measured.isNewFigure) detail.samples.push({ tokens: event.tokens, time: event.time });
      break;
    case "compaction":
      forgetOutputs(journal);
      detail.compactions.push(detail.samples.length);
      detail.largestItems = [];
      break;
  }
}

function originOf(event: SessionEvent, call: Subject | undefined): Origin {
  if (event.kind === "prompt" || event.kind === "reply") return { kind: event.kind };
  if (event.kind === "injected") return { kind: "injected", label: safeLabel(event.label, 80) };
  if (event.kind === "subagent-end") return { kind: "subagent-result" };
  const subject = call && { type: call.type, subject: call.subject };
  return event.kind === "call" && subject ? { kind: "call", call: subject } : { kind: "result", call: subject };
}

function keepIfLarge(detail: Detail, item: Item, line: number): void {
  if (item.tokens <= (detail.largestItems[LARGEST_ITEMS - 1]?.tokens ?? 0)) return;
  const items = [...detail.largestItems, { ...item, line }];
  detail.largestItems = items.sort((a, b) => b.tokens - a.tokens).slice(0, LARGEST_ITEMS);
}
