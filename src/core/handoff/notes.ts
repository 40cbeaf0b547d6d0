// What a handoff needs from a transcript's text. It is gathered on request and never cached.

import { isFiller } from "../activity/prompts";
import { purposeOf } from "../activity/purpose";
import { pushBounded } from "../collections";
import type { Action, SessionEvent } from "../events";
import { planIn } from "../plan/tracking";

export interface Notes {
  goal?: string;
  laterRequests: string[];
  /** By the number of edits. */
  changed: Map<string, number>;
  commits: string[];
  /** Cleared when a check of the same kind passes. */
  failing?: { command: string; output: string };
  lastPassing?: string;
  lastReply?: string;
  /** Whether the agent made further calls after that reply. */
  stoppedMidWork: boolean;
  planMarkdown?: string;
  awaited: Map<string, Action>;
}

const KEPT_TEXT = 20_000;
const SHORTEST_TELLING_REPLY = 120;

export const emptyNotes = (): Notes => ({
  laterRequests: [],
  changed: new Map(),
  commits: [],
  stoppedMidWork: false,
  awaited: new Map(),
});

export function takeNotes(notes: Notes, event: SessionEvent): void {
  if (event.thread) return;
  if (event.kind === "prompt") {
    const typed = event.typed.slice(0, KEPT_TEXT);
    if (isFiller(typed)) return;
    if (notes.goal) pushBounded(notes.laterRequests, typed, 4);
    notes.goal ??= typed;
  } else if (event.kind === "reply" && (event.text.length > SHORTEST_TELLING_REPLY || !notes.lastReply)) {
    notes.lastReply = event.text.slice(0, KEPT_TEXT);
    notes.stoppedMidWork = false;
  } else if (event.kind === "call") {
    notes.stoppedMidWork ||= event.action.type !== "bookkeeping";
    notes.awaited.set(event.id, event.action);
  } else if (event.kind === "result") {
    const action = notes.awaited.get(event.id);
    notes.awaited.delete(event.id);
    if (action) noteOutcome(notes, action, event.failed ? event.text : undefined);
  } else if (event.kind === "turn-end") {
    // Logs without results leave every call unanswered, and their edits did happen.
    for (const action of notes.awaited.values()) if (action.type === "edit") noteOutcome(notes, action, undefined);
    notes.awaited.clear();
  }
}

function noteOutcome(notes: Notes, action: Action, failure: string | undefined): void {
  if (action.type === "command") return noteCommand(notes, action.command, failure);
  if (failure !== undefined) return;
  notes.planMarkdown = planIn(action)?.markdown || notes.planMarkdown;
  if (action.type !== "edit") return;
  for (const path of action.paths) notes.changed.set(path, (notes.changed.get(path) ?? 0) + 1);
}

function noteCommand(notes: Notes, command: string, failure: string | undefined): void {
  const purpose = purposeOf(command);
  if (purpose === "commit") {
    const subject = /-a?m\s+["'](?:\$\(cat <<'?EOF'?\n)?([^\n"']+)/.exec(command)?.[1];
    if (subject && failure === undefined) pushBounded(notes.commits, subject.trim(), 5);
  } else if (purpose && failure !== undefined) {
    notes.failing = { command, output: failure.slice(-KEPT_TEXT) };
  } else if (purpose) {
    notes.lastPassing = command;
    if (notes.failing && purposeOf(notes.failing.command) === purpose) notes.failing = undefined;
  }
}
