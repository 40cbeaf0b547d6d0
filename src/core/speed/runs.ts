import { isWorking, type Session, subagentsOf, transcriptsOf } from "../session/session";
import type { Thread } from "../session/thread";
import type { TimedRun } from "./speed";

/** Strips a thread down to what the speed code may see. */
export function timedRun(thread: Thread, now: number): TimedRun {
  const working = isWorking(thread, now);
  return {
    subagent: thread.id || null,
    responses: thread.responses.flatMap(({ timing, usage, visibleTokens, aside }) =>
      timing && !aside
        ? [
            {
              ...timing,
              outputTokens: usage.output,
              leastPossibleTokens: usage.lowerBound && Math.max(1, visibleTokens),
            },
          ]
        : [],
    ),
    streams: thread.streams,
    working,
    generatingSince: working && thread.phase === "generating" ? thread.phaseSince : undefined,
  };
}

export function timedRuns(session: Session, now: number): TimedRun[] {
  const streams = transcriptsOf(session)
    .flatMap(({ main }) => main.streams)
    .sort((a, b) => a.time - b.time);
  return [
    { ...timedRun(session.transcript.main, now), streams },
    ...subagentsOf(session).map((thread) => timedRun(thread, now)),
  ];
}
