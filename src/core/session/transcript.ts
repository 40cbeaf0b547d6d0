// The state of one source: a fold over its events. It is plain JSON, so it can be saved and resumed.
import { pushBounded } from "../collections";
import type { EventOf, SessionEvent } from "../events";
import { safeLabel } from "../privacy/patterns";
import { applyToConversation, type Conversation, emptyConversation } from "./conversation";
import { applyToThread, emptyThread, type Thread } from "./thread";

export interface Transcript {
  sessionId?: string;
  cwd?: string;
  version?: string;
  title?: { text: string; byUser: boolean };
  main: Thread;
  subagents: Thread[];
  conversation: Conversation;
  subscriptionLimits: EventOf<"subscription-limit">[];
}

const MOST_PLAN_LIMITS = 8;

export const emptyTranscript = (): Transcript => ({
  main: emptyThread(""),
  subagents: [],
  conversation: emptyConversation(),
  subscriptionLimits: [],
});

/** `line` is where in the source the event came from. */
export function applyEvent(transcript: Transcript, event: SessionEvent, line = 0): void {
  if (event.kind === "subscription-limit") {
    transcript.subscriptionLimits = transcript.subscriptionLimits.filter(({ minutes }) => minutes !== event.minutes);
    pushBounded(transcript.subscriptionLimits, event, MOST_PLAN_LIMITS);
  } else if (event.thread) {
    applyToThread(subagentThread(transcript, event.thread), event);
  } else if (event.kind === "identity") {
    transcript.sessionId ??= event.session;
    transcript.cwd ??= event.cwd;
    transcript.version = event.version ?? transcript.version;
  } else if (event.kind === "title") {
    const { title, byUser = false } = event;
    if (title && (byUser || !transcript.title?.byUser)) transcript.title = { text: safeLabel(title, 80), byUser };
  } else {
    applyToConversation(transcript.conversation, event, { line, cwd: transcript.cwd, model: transcript.main.model });
    applyToThread(transcript.main, event);
  }
}

function subagentThread(transcript: Transcript, id: string): Thread {
  const known = transcript.subagents.findLast((thread) => thread.id === id);
  if (known) return known;
  const thread = emptyThread(id);
  transcript.subagents.push(thread);
  return thread;
}
