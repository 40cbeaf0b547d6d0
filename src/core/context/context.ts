import { maxBy } from "../collections";
import { type Range, rangeAround, roundOutward } from "../estimate/range";
import { sightingsIn, windowOfPresentModel } from "../session/gauge";
import { allVitals, fixedPromptOf, lacksToolResults, type Session } from "../session/session";
import type { SignalCounts } from "../session/signal-counts";
import { contentTokens } from "../session/vitals";
import type { Settings } from "../settings/schema";
import { type Signal, signalsOf, tokensFromSignals } from "./signals";
import { type CompactionPoint, type ContextWindow, nextCompaction, resolveWindow } from "./window";

export interface Context extends CompactionPoint {
  tokens: number;
  window: number;
  /** As the agent itself would show it. */
  percent: number;
  basis: "reported" | "estimated" | "signals";
  /** Null for a reported figure. */
  range: Range | null;
  lowerBound: boolean;
  status: "ok" | "caution" | "at-risk";
  marks: Marks;
  windowSource: ContextWindow["source"];
  /** What an assumed window may be instead. */
  largerWindow?: number;
  offset: number;
  /** Tokens until it compacts, or else until the window is full. */
  room: number;
  signals: Signal[];
  compactions: number;
}

/** In percent of the window. */
export interface Marks {
  caution: number;
  newSession: number;
  stop: number;
}

/** Where the user's marks are out of order, the graver one holds. */
function marksIn(settings: Settings): Marks {
  const stop = settings["marks.stop"];
  const newSession = Math.min(settings["marks.newSession"], stop);
  return { caution: Math.min(settings["marks.caution"], newSession), newSession, stop };
}

/** Most published sessions have less. A first request that is larger may hold a resumed conversation. */
export const LARGEST_USUAL_FIXED_PROMPT = 45_000;

type InUse = Pick<Context, "tokens" | "basis" | "range" | "lowerBound">;

export function percentOf(tokens: number, { window, offset }: Pick<Context, "window" | "offset">): number {
  return Math.min(100, (100 * Math.max(0, tokens - offset)) / (window - offset));
}

/** The most that the context can hold before the agent compacts it, or fails. */
export const ceilingOf = ({ compactsAt, window }: Context): number => compactsAt ?? window;

export const warnsOnAssumedWindow = ({ windowSource, status }: Context): boolean =>
  windowSource === "assumed" && status !== "ok";

export function contextOf(session: Session, settings: Settings): Context {
  const { gauge, signals: counts } = session.vitals;
  const gauges = allVitals(session).map((vitals) => vitals.gauge);
  const reported = maxBy(
    gauges.map(({ window }) => window),
    ({ time }) => time,
  );
  const stated = windowOfPresentModel(gauge, reported);
  const window = resolveWindow(session.windowRules, {
    setting: settings.contextWindow || (stated?.byUser ? stated.tokens : 0),
    reported: stated,
    // The peak may be from before the window was last set.
    sightings: [...sightingsIn(gauges), ...(gauge.latest && !gauge.latest.estimated ? [gauge.latest] : [])],
  });
  const signals = signalsOf(counts);
  const { offset } = session.windowRules;
  const point = nextCompaction(session.windowRules, window, { trigger: gauge.trigger, reported: stated });
  const fill = fillOf(inUse(session, signals, window.tokens), window, { offset, ...point }, marksIn(settings));
  return { ...fill, signals, compactions: gauge.compactions };
}

/** For a user with no transcript, who ticked what applies. */
export function contextFromSignals(counts: SignalCounts, settings: Settings): Context {
  const window = resolveWindow({}, { setting: settings.contextWindow, sightings: [] });
  const signals = signalsOf(counts);
  const used = bySignals(tokensFromSignals(signals, window.tokens), false);
  return { ...fillOf(used, window, { compactsAt: null }, marksIn(settings)), signals, compactions: 0 };
}

function inUse(session: Session, signals: Signal[], window: number): InUse {
  const { gauge } = session.vitals;
  const compactedAt = Math.max(...allVitals(session).map((vitals) => vitals.gauge.compactedAt ?? 0));
  const observed = session.sideVitals
    .map((vitals) => vitals.gauge.latest)
    .filter((reading) => reading && reading.time >= compactedAt);
  const reading = maxBy([gauge.latest, ...observed], ({ time }) => time);
  if (reading && !reading.estimated)
    return { tokens: reading.tokens, basis: "reported", range: null, lowerBound: false };

  const addedSince = reading === gauge.latest ? gauge.addedSince : 0;
  const fixedPrompt = Math.min(fixedPromptOf(session), LARGEST_USUAL_FIXED_PROMPT);
  const tokens = (reading?.tokens ?? fixedPrompt + (gauge.keptTokens ?? 0)) + addedSince;
  const fromSignals = tokensFromSignals(signals, window);
  if (!reading && lacksToolResults(session))
    return bySignals(fromSignals.mid > tokens ? fromSignals : rangeAround(tokens), true);
  if (!reading && !contentTokens(session.vitals) && !gauge.compactions) return bySignals(fromSignals, false);
  return { tokens, basis: "estimated", range: rangeAround(tokens), lowerBound: false };
}

const bySignals = (range: Range, lowerBound: boolean): InUse => ({
  tokens: range.mid,
  basis: "signals",
  range: roundOutward(range),
  lowerBound,
});

function fillOf(
  used: InUse,
  window: ContextWindow,
  { offset = 0, ...point }: CompactionPoint & { offset?: number },
  marks: Marks,
): Omit<Context, "signals" | "compactions"> {
  const scale = { window: window.tokens, offset: offset < window.tokens ? offset : 0 };
  const percent = percentOf(used.tokens, scale);
  return {
    ...used,
    ...scale,
    percent,
    status: percent < marks.caution ? "ok" : percent <= marks.newSession ? "caution" : "at-risk",
    marks,
    windowSource: window.source,
    largerWindow: window.larger,
    ...point,
    room: Math.max(0, (point.compactsAt ?? window.tokens) - used.tokens),
  };
}
