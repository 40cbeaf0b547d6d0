// The Routes tab. Dispatches that overlap in time make a burst, which shares one timeline.

import { groupBy } from "../core/collections";
import type { Mode } from "../core/dispatch/vocabulary";
import { plural } from "../core/text";
import { clockAmong, dotted, duration, range, rate, usage } from "./format";
import type { RouteView } from "./route-log";

export interface BurstView {
  caption: string;
  hasFindings: boolean;
  /** Flat, since a log can nest subagents deeper than JSON can be written. */
  dispatches: DispatchView[];
}

export interface DispatchView extends Pick<RouteView, "id" | "parent" | "task"> {
  /** Null where the model could not be checked, which one note says for all. */
  state: Exclude<RouteView["status"] | RouteView["verification"], "finished" | "unverified"> | null;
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

const MODE_WORDS: Record<Mode, { asks: string; agrees: string }> = {
  EXPLICIT: { asks: "the call named", agrees: "as the call named" },
  PRESET: { asks: "its definition names", agrees: "as its definition names" },
  INHERIT_ONLY: { asks: "it should inherit", agrees: "inherited" },
};

const isUnverified = ({ status, verification }: RouteView): boolean =>
  status === "finished" && verification === "unverified";

export const unverifiedNotes = (routes: RouteView[]): string[] =>
  [...groupBy(routes.filter(isUnverified), ({ cause }) => cause ?? "")].flatMap(([cause, { length }]) =>
    cause ? `For ${plural(length, "subagent")} the model could not be checked, because ${cause}.` : [],
  );

/** The latest first. */
export function burstViews(routes: RouteView[], now: number): BurstView[] {
  const bursts = burstsOf(routes).reverse();
  const timeText = clockAmong([now, ...bursts.map(({ start }) => start)]);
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
  const { id, parent, task, status, verification } = route;
  // A wrong model is worth knowing before the subagent has finished.
  const state = status === "finished" || verification === "mismatch" ? verification : status;
  return {
    id,
    parent,
    task,
    state: state === "unverified" ? null : state,
    bar: burst.routes.length > 1 ? barOf(route, burst) : null,
    notes: [declaredText(route), measuredText(route)].filter(Boolean),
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

function modelText({ actualModel, requestedModel, mode, verification }: RouteView): string {
  const { asks, agrees } = MODE_WORDS[mode];
  const asked = requestedModel && `${asks} ${requestedModel}`;
  if (!actualModel) return asked ?? "model unknown";
  return verification === "verified" ? `${actualModel}, ${agrees}` : dotted([`${actualModel} answered`, asked]);
}

const declaredText = (route: RouteView): string =>
  dotted([
    modelText(route),
    route.tier,
    route.sensitivity,
    route.effort && `${route.effort} effort`,
    route.background && "background",
  ]);

const measuredText = (route: RouteView): string =>
  dotted([
    route.usage && usage(route.usage, "briefly"),
    route.resultTokens && `result ${range(route.resultTokens)}`,
    route.speed[0] && rate(route.speed[0].tokensPerSecond),
  ]);
