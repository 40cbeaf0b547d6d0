import { maxBy } from "../collections";
import { type Range, rangeAround, roundOutward } from "../estimate/range";
import { sightingsIn, windowOfPresentModel } from "../session/gauge";
import { allVitals, fixedPromptOf, lacksToolResults, type Session } from "../session/session";
import type { SignalCounts } from "../session/signal-counts";
import { contentTokens } from "../session/vitals";
import type { WindowRules } from "../session/window-rules";
import { type Signal, signalsOf, tokensFromSignals } from "./signals";
import { type ContextWindow, resolveWindow } from "./window";

export interface Context {
  tokens: number;
  window: number;
  /** As the agent itself would show it. */
  percent: number;
  basis: "reported" | "estimated" | "signals";
  /** Null for a reported figure. */
  range: Range | null;
  lowerBound: boolean;
  status: "ok" | "caution" | "at-risk";
  windowSource: ContextWindow["source"];
  /** What an assumed window may be instead. */
  largerWindow?: number;
  offset: number;
  /** Where the agent compacts by itself, if that is known. */
  compactsAt: number | null;
  /** Tokens until it compacts, or else until the window is full. */
  room: number;
  signals: Signal[];
  compactions: number;
}

export const CONTEXT_MARKS = { caution: 40, newSession: 65, stop: 85 };

type InUse = Pick<Context, "tokens" | "basis" | "range" | "lowerBound">;

export function percentOf(tokens: number, { window, offset }: Pick<Context, "window" | "offset">): number {
  return Math.min(100, (100 * Math.max(0, tokens - offset)) / (window - offset));
}

export const warnsOnAssumedWindow = ({ windowSource, status }: Context): boolean =>
  windowSource === "assumed" && status !== "ok";

export function contextOf(session: Session, windowSetting: number): Context {
  const { gauge, signals: counts } = session.vitals;
  const gauges = allVitals(session).map((vitals) => vitals.gauge);
  const reported = maxBy(
    gauges.map(({ window }) => window),
    ({ time }) => time,
  );
  const stated = windowOfPresentModel(gauge, reported);
  const window = resolveWindow(session.windowRules, {
    setting: windowSetting || (stated?.byUser ? stated.tokens : 0),
    reported: stated,
    // The peak may be from before the window was last set.
    sightings: [...sightingsIn(gauges), ...(gauge.latest && !gauge.latest.estimated ? [gauge.latest] : [])],
  });
  const signals = signalsOf(counts);
  return describe(inUse(session, signals, window.tokens), window, session.windowRules, signals, gauge.compactions);
}

/** For a user with no transcript, who ticked what applies. */
export function contextFromSignals(counts: SignalCounts, windowSetting: number): Context {
  const window = resolveWindow({}, { setting: windowSetting, sightings: [] });
  const signals = signalsOf(counts);
  return describe(bySignals(tokensFromSignals(signals, window.tokens), false), window, {}, signals, 0);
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
  const tokens = (reading?.tokens ?? fixedPromptOf(session) + (gauge.keptTokens ?? 0)) + addedSince;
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

function describe(
  used: InUse,
  window: ContextWindow,
  rules: WindowRules,
  signals: Signal[],
  compactions: number,
): Context {
  const scale = { window: window.tokens, offset: (rules.offset ?? 0) < window.tokens ? (rules.offset ?? 0) : 0 };
  const percent = percentOf(used.tokens, scale);
  const threshold = rules.compactsAt?.(window.tokens) ?? 0;
  const compactsAt = threshold > 0 ? Math.round(Math.min(threshold, window.tokens)) : null;
  return {
    ...used,
    ...scale,
    percent,
    status: percent < CONTEXT_MARKS.caution ? "ok" : percent <= CONTEXT_MARKS.newSession ? "caution" : "at-risk",
    windowSource: window.source,
    largerWindow: window.larger,
    compactsAt,
    room: Math.max(0, (compactsAt ?? window.tokens) - used.tokens),
    signals,
    compactions,
  };
}
