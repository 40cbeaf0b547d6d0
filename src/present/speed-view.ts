// The speed chart and the lines under it.

import { groupBy } from "../core/collections";
import type { SessionReport } from "../core/report/report";
import type { Route } from "../core/routing/log";
import type { LiveRate, Measurement } from "../core/speed/speed";
import { exact, plural } from "../core/text";
import { dotted, duration, rate } from "./format";
import type { Line } from "./sections";
import { meanLine, REJECTIONS } from "./speed";

export interface SpeedPoint {
  kind: "reply" | "tool-call" | "subagent" | "rejected";
  time: number;
  tokensPerSecond: number;
  description: string;
}

export interface SpeedView {
  /** In time order. There are none until two responses have been timed. */
  points: SpeedPoint[];
  /** The chart as text. */
  description: string;
  lines: Line[];
}

const MOST_POINTS = 400;

export function speedView({ throughput, routes }: SessionReport, now: number): SpeedView {
  const { live, combinedLive, means } = throughput;
  const accepted = throughput.measurements.slice(-MOST_POINTS);
  const rejected = throughput.rejected.slice(-MOST_POINTS);
  const lines = live.map((each) => liveLine(each, routes, now));
  if (live.length > 1 && combinedLive) lines.push({ label: "Combined, now", text: `≈${rate(combinedLive)}` });
  lines.push(...means.map(meanLine));
  if (rejected.length) lines.push({ label: "Not counted", text: countRejections(rejected) });
  return {
    points: accepted.length > 1 ? [...accepted, ...rejected].sort((a, b) => a.time - b.time).map(pointOf) : [],
    description: `Speed of ${plural(accepted.length, "response")}, with the means listed below.`,
    lines,
  };
}

function pointOf(measurement: Measurement): SpeedPoint {
  const { time, tokensPerSecond, outputTokens, rejected, subagent, toolCall, includesFirstTokenWait } = measurement;
  // A rejected measurement lies on the axis: its figure is exactly what cannot be believed.
  if (rejected)
    return { kind: "rejected", time, tokensPerSecond: 0, description: `Not counted: ${REJECTIONS[rejected]}` };
  return {
    kind: subagent ? "subagent" : toolCall ? "tool-call" : "reply",
    time,
    tokensPerSecond,
    description: `${rate(tokensPerSecond)}, ${exact(outputTokens)} tokens${includesFirstTokenWait ? ", with the wait" : ""}`,
  };
}

function liveLine({ subagent, tokensPerSecond, generatingSince }: LiveRate, routes: Route[], now: number): Line {
  const who = subagent ? (routes.find(({ subagentId }) => subagentId === subagent)?.task ?? "Subagent") : "Main model";
  const figures = dotted([
    tokensPerSecond && `≈${rate(tokensPerSecond)}`,
    generatingSince && `generating for ${duration(Math.max(0, now - generatingSince))}`,
  ]);
  return { label: `${who}, now`, text: figures || "running a tool" };
}

function countRejections(measurements: Measurement[]): string {
  const reasons = measurements.flatMap(({ rejected }) => (rejected ? REJECTIONS[rejected] : []));
  return dotted([...groupBy(reasons, String)].map(([reason, alike]) => `${reason}: ${alike.length}`));
}
