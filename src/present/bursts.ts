// The Routes tab. Dispatches that overlap in time make a burst, which shares one timeline.

import type { Mode } from "../core/dispatch/vocabulary";
import { clockAmong, dotted, duration, range, rate, usage } from "./format";
import type { RouteView } from "./route-log";

export interface BurstView {
  caption: string;
  hasFindings: boolean;
  /** Flat, since a log can nest subagents deeper than JSON can be written. */
  dispatches: DispatchView[];
}

export interface DispatchView extends Pick<RouteView, "id" | "parent" | "task"> {
  state: Exclude<RouteView["status"], "finished"> | RouteView["verification"];
  /** In percent of the burst. Null for a dispatch that ran alone. */
  bar: { from: number; to: number; description: string } | null;
  notes: string[];
  findings: string[];
}

interface Burst {
  start: number;
  end: number;
  routes: RouteView[];
}

const MODE_WORDS: Record<Mode, string> = {
  EXPLICIT: "named in the call",
  PRESET: "set by its definition",
  INHERIT_ONLY: "inherited",
};

/** The latest first. */
export function burstViews(routes: RouteView[]): BurstView[] {
  const bursts = burstsOf(routes).reverse();
  const timeText = clockAmong(bursts.map(({ start }) => start));
  return bursts.map((burst) => burstView(burst, timeText));
}

const endOf = ({ startedAt, durationMs }: RouteView): number => startedAt + (durationMs ?? 0);

function burstsOf(routes: RouteView[]): Burst[] {
  const bursts: Burst[] = [];
  for (const route of routes) {
    const current = bursts.at(-1);
    if (current && (route.parent || route.startedAt < current.end)) {
      current.end = Math.max(current.end, endOf(route));
      current.routes.push(route);
    } else bursts.push({ start: route.startedAt, end: endOf(route), routes: [route] });
  }
  return bursts;
}

function burstView(burst: Burst, timeText: (time: number) => string): BurstView {
  const { start, end, routes } = burst;
  const parallel = routes.filter(({ parent }) => !parent).length;
  return {
    caption: dotted([
      start && timeText(start),
      parallel > 1 && `${parallel} in parallel`,
      end > start && duration(end - start),
    ]),
    hasFindings: routes.some(({ findings }) => findings.length),
    dispatches: routes.map((route) => dispatchView(route, burst)),
  };
}

function dispatchView(route: RouteView, burst: Burst): DispatchView {
  const { id, parent, task, status, verification, cause } = route;
  // A wrong model is worth knowing before the subagent has finished.
  const state = status === "finished" || verification === "mismatch" ? verification : status;
  const notes = [declaredText(route), measuredText(route)];
  if (state === "unverified" && cause) notes.push(`Unverified, because ${cause}.`);
  return {
    id,
    parent,
    task,
    state,
    bar: burst.routes.length > 1 ? barOf(route, burst) : null,
    notes,
    findings: route.findings.map(({ text }) => text),
  };
}

function barOf(route: RouteView, { start, end }: Burst): DispatchView["bar"] {
  const at = (time: number): number => (100 * (time - start)) / Math.max(1, end - start);
  return {
    from: at(route.startedAt),
    to: at(endOf(route)),
    description: `Ran for ${duration(route.durationMs ?? 0)}, from ${duration(route.startedAt - start)} in`,
  };
}

const declaredText = (route: RouteView): string =>
  dotted([
    route.actualModel ?? (route.requestedModel ? `asked for ${route.requestedModel}` : "model unknown"),
    MODE_WORDS[route.mode],
    route.tier,
    route.sensitivity,
    route.effort && `${route.effort} effort`,
    route.background && "background",
  ]);

const measuredText = (route: RouteView): string =>
  dotted([
    route.usage ? usage(route.usage, "briefly") : "usage unknown",
    route.resultTokens && `result ${range(route.resultTokens)}`,
    route.speed[0] && rate(route.speed[0].tokensPerSecond),
  ]);
