// What only hooks, the status line and pi's extension can see is kept as a log of events for each session.
import { basename } from "node:path";
import { type HomeFolder, logFormat, type Source } from "../../agents/kit/agent";
import { causeOf, inputError } from "../../core/errors";
import type { EventBody, SessionEvent } from "../../core/events";
import type { Store } from "../platform/store";

export const OBSERVED = "observed";

export const observedFormat = logFormat<null>({
  start: () => null,
  markers: ['"response"', '"identity"', '"subscription-limit"'],
  read: (record, _, { emit }) => emit(record as unknown as SessionEvent),
});

const observedFolder = (store: Store, agent: string): string => store.path("observed", agent);

export const observedSource = (store: Store, agent: string, session: string): Source => ({
  format: OBSERVED,
  session,
  path: store.path("observed", agent, `${session.replace(/[^\w-]/g, "_").slice(0, 120)}.jsonl`),
});

export const observedHistory = (store: Store, agent: string, home: HomeFolder): Source[] =>
  home
    .files(observedFolder(store, agent))
    .map((path) => ({ format: OBSERVED, path, session: basename(path, ".jsonl") }));

export function recordObservations(
  store: Store,
  agent: string,
  session: string,
  events: EventBody[],
  time: number,
): void {
  try {
    append(store, observedSource(store, agent, session), events, time);
  } catch {
    // A full disk must not disturb the agent. The diagnostics name it.
  }
}

/** What the user has said of a session. They are told if it cannot be kept. */
export function recordChoice(store: Store, agent: string, session: string, event: EventBody, time: number): void {
  const source = observedSource(store, agent, session);
  try {
    append(store, source, [event], time);
  } catch (error) {
    throw inputError(`Cannot write ${source.path}: ${causeOf(error)}`);
  }
}

function append(store: Store, { path }: Source, events: EventBody[], time: number): void {
  const lines = events.map((event) => JSON.stringify({ ...event, time }));
  if (lines.length) store.appendLines(path, lines);
}
