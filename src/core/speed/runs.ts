import { isWorking } from "../session/activity";
import type { DetailedSession } from "../session/session";
import { allDetails, subagentsOf } from "../session/session";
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

export function timedRuns(session: DetailedSession, now: number): TimedRun[] {
  const streams = allDetails(session)
    .flatMap(({ main }) => main.streams)
    .sort((a, b) => a.time - b.time);
  return [
    { ...timedRun(session.detail.main, now), streams },
    ...subagentsOf(session).map((thread) => timedRun(thread, now)),
  ];
}
