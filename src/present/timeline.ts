// The chart of a session's context.

import type { Context } from "../core/context/context";
import { percentOf } from "../core/context/context";
import type { DetailedSession } from "../core/session/session";
import { allDetails } from "../core/session/session";
import { plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import { percent } from "./format";

export interface Timeline {
  /** `x` counts responses. */
  points: { x: number; percent: number; tokens: number; time: number }[];
  cone: { x: number; low: number; high: number }[];
  /** The percentage at which the agent compacts by itself, if it is known to. */
  compactsAt: number | null;
  /** The chart as text. Null while it has no points. */
  description: string | null;
}

const MOST_POINTS = 400;

export function timelineOf(session: DetailedSession, { context, forecast }: Check): Timeline {
  const {
    samples: history,
    compactions,
    prompts: promptsSoFar,
  } = allDetails(session).find(({ samples }) => samples.length) ?? session.detail;
  const scale = context as Context;
  const stride = Math.ceil(history.length / MOST_POINTS);
  const breaks = new Set(compactions.flatMap((atSample) => [atSample - 1, atSample]));
  const points = history.flatMap(({ tokens, time }, index) =>
    index % stride === 0 || breaks.has(index) || index === history.length - 1
      ? [{ x: index + 1, percent: percentOf(tokens, scale), tokens, time }]
      : [],
  );
  // The cone is drawn at this session's own number of responses to a prompt, within a third of the chart.
  const perPrompt = Math.max(0.4, Math.min(history.length / Math.max(1, promptsSoFar), history.length / 12));
  const ahead = forecast && points.length ? [{ low: scale.tokens, high: scale.tokens }, ...forecast.cone] : [];
  return {
    points,
    cone: ahead.map(({ low, high }, prompts) => ({
      x: history.length + prompts * perPrompt,
      low: percentOf(low, scale),
      high: percentOf(high, scale),
    })),
    compactsAt: scale.compactsAt && scale.compactsAt < scale.window ? percentOf(scale.compactsAt, scale) : null,
    description: describeTimeline(points, compactions.length),
  };
}

function describeTimeline(points: Timeline["points"], compactions: number): string | null {
  const first = points[0];
  const last = points.at(-1);
  if (!first || !last) return null;
  return `Context went from ${percent(first.percent)} to ${percent(last.percent)} over ${plural(last.x, "response")}, with ${plural(compactions, "compaction")}.`;
}
