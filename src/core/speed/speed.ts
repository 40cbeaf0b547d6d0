import { MINUTE, SECOND } from "../calendar";
import { groupBy, sum } from "../collections";
import type { StreamTiming } from "../events";
import { type Counters, type Timed, timeResponse, timeStream, tokensPerSecond } from "./gate";

/** One agent's responses, reduced to times and counters. */
export interface TimedRun {
  /** Null for the main model. */
  subagent: string | null;
  responses: Counters[];
  /** The better measure, which replaces that of the same response. */
  streams: { time: number; stream: StreamTiming; done: boolean; toolCall?: boolean; aborted?: boolean }[];
  working: boolean;
  /** Since when a request has been under way. */
  generatingSince?: number;
}

export interface Measurement extends Timed {
  time: number;
  tokensPerSecond: number;
  toolCall: boolean;
  subagent: boolean;
  subagentId: string | null;
}

/** Total tokens over total time, of measurements of one kind. */
export interface Mean {
  who: "main" | "subagents" | "combined";
  tokensPerSecond: number;
  responses: number;
  /** Null where both kinds of response are in it. */
  toolCall: boolean | null;
  includesFirstTokenWait: boolean;
}

export interface LiveRate {
  subagent: string | null;
  tokensPerSecond: number | null;
  generatingSince?: number;
}

export interface Throughput {
  measurements: Measurement[];
  rejected: Measurement[];
  means: Mean[];
  live: LiveRate[];
  /** The sum of the live rates, if any is known. */
  combinedLive: number | null;
}

const LIVE = { responses: 3, forMs: 3 * MINUTE, streamForMs: 5 * SECOND };

export function measure({ subagent, responses, streams }: TimedRun): Measurement[] {
  const describe = (timed: Timed, time: number, toolCall = false): Measurement => ({
    ...timed,
    time,
    tokensPerSecond: tokensPerSecond(timed),
    toolCall,
    subagent: subagent !== null,
    subagentId: subagent,
  });
  const finished = streams.filter(({ done }) => done);
  const isStreamed = ({ requestedAt, endedAt }: Counters): boolean =>
    finished.some(({ time }) => time >= requestedAt && time <= endedAt + SECOND);
  return [
    ...responses
      .filter((response) => !isStreamed(response))
      .map((response) => describe(timeResponse(response), response.endedAt, response.toolCall)),
    ...finished.map(({ stream, time, toolCall, aborted }) => describe(timeStream(stream, aborted), time, toolCall)),
  ].sort((a, b) => a.time - b.time);
}

const pooledRate = (measurements: Measurement[]): number =>
  tokensPerSecond({
    outputTokens: sum(measurements, (each) => each.outputTokens),
    durationMs: sum(measurements, (each) => each.durationMs),
  });

/** Rates with and without the wait for the first token are never averaged together. */
export function meansOf(who: Mean["who"], accepted: Measurement[]): Mean[] {
  const groups = groupBy(accepted, (each) => `${who === "main" && each.toolCall} ${each.includesFirstTokenWait}`);
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => {
      const { toolCall, includesFirstTokenWait } = group[0] as Measurement;
      return {
        who,
        tokensPerSecond: pooledRate(group),
        responses: group.length,
        toolCall: who === "main" ? toolCall : null,
        includesFirstTokenWait,
      };
    });
}

function liveRate(run: TimedRun, measured: Measurement[], now: number): LiveRate[] {
  const { subagent, generatingSince } = run;
  const underWay = run.streams.at(-1);
  if (underWay && !underWay.done && now - underWay.time < LIVE.streamForMs) {
    const timed = timeStream(underWay.stream);
    return [
      {
        subagent,
        tokensPerSecond: timed.rejected ? null : tokensPerSecond(timed),
        generatingSince: underWay.time - underWay.stream.streamMs,
      },
    ];
  }
  if (!run.working) return [];
  const recent = measured.filter(({ rejected, time }) => !rejected && now - time < LIVE.forMs).slice(-LIVE.responses);
  const alike = recent.filter((each) => each.includesFirstTokenWait === recent.at(-1)?.includesFirstTokenWait);
  return [{ subagent, tokensPerSecond: alike.length ? pooledRate(alike) : null, generatingSince }];
}

export function throughputOf(runs: TimedRun[], now: number): Throughput {
  const measured = runs.map(measure);
  const all = measured.flat().sort((a, b) => a.time - b.time);
  const measurements = all.filter(({ rejected }) => !rejected);
  const ofSubagents = measurements.filter(({ subagent }) => subagent);
  const live = runs.flatMap((run, index) => liveRate(run, measured[index] ?? [], now));
  // A main model that waits for its subagents writes nothing meanwhile.
  const writing = live.filter(
    ({ subagent, generatingSince }) => subagent !== null || generatingSince !== undefined || live.length === 1,
  );
  return {
    measurements,
    rejected: all.filter(({ rejected }) => rejected),
    means: [
      ...meansOf(
        "main",
        measurements.filter(({ subagent }) => !subagent),
      ),
      ...meansOf("subagents", ofSubagents),
      ...meansOf("combined", ofSubagents.length ? measurements : []),
    ],
    live: writing,
    combinedLive: sum(writing, (rate) => rate.tokensPerSecond ?? 0) || null,
  };
}
