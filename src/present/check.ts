// The answer to "should I start a new session?", as text and as JSON.

import type { Forecast } from "../core/context/forecast";
import type { Limit } from "../core/limits/limits";
import type { Session } from "../core/session/session";
import { lastActiveAt, titleOf } from "../core/session/session";
import { oneLine } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Verdict } from "../core/verdict/verdict";
import { CONTEXT_STATUSES, contextPercent, WINDOW_SOURCES } from "./context";
import { ago, sessionTitle } from "./format";
import { limitInBrief, limitLabel, limitOwner } from "./limits";
import { signalLabel } from "./signals";
import { textSections } from "./terminal";
import { HEADLINES, notesOn, verdictView } from "./verdict";
import { FITS, wavesSection } from "./waves";
import { optionWords, whySections } from "./why";

export interface SessionSummary {
  key: string;
  agent: string;
  title: string;
  path: string;
  context: string;
  verdict: Verdict;
  headline: string;
  working: boolean;
  lastActiveAt: number;
}

export function summariseSession(session: Session, { context, verdict, working }: Check): SessionSummary {
  return {
    key: session.key,
    agent: session.agent.label,
    title: sessionTitle(titleOf(session)),
    path: session.path,
    context: context ? contextPercent(context) : "",
    verdict,
    headline: HEADLINES[verdict],
    working,
    lastActiveAt: lastActiveAt(session),
  };
}

/** The answer comes first. */
export function checkText(check: Check, session: SessionSummary | null): string {
  const { headline, advice, reasons } = verdictView(check);
  const waves = check.newSession && check.capacity?.origin === "plan" ? [wavesSection(check.capacity.waves)] : [];
  return [
    [`${headline.toUpperCase()}: ${advice}`, ...reasons.map((reason) => `  ${oneLine(reason)}`)].join("\n"),
    session && oneLine(`${session.agent} · ${session.title} · active ${ago(session.lastActiveAt, check.now)}`),
    textSections([...whySections(check), ...waves]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function checkJson(check: Check, session: SessionSummary | null): object {
  const { context, budget, forecast, capacity } = check;
  return {
    ...verdictView(check),
    context: context && {
      ...context,
      status: CONTEXT_STATUSES[context.status],
      windowSource: WINDOW_SOURCES[context.windowSource],
      signals: context.signals.map((signal) => ({ label: signalLabel(signal), low: signal.low, high: signal.high })),
    },
    budget: {
      ...budget,
      daily: budget.daily && limitJson(budget.daily),
      weekly: budget.weekly && limitJson(budget.weekly),
      limits: budget.limits.map(limitJson),
    },
    forecast: forecast && forecastJson(forecast),
    capacity: capacity && { ...capacity, fits: capacity.fits && FITS[capacity.fits] },
    notes: notesOn(check),
    session,
  };
}

function limitJson(limit: Limit): object {
  const { owner: _owner, span: _span, ...figures } = limit;
  return { label: limitLabel(limit), brief: limitInBrief(limit), source: limitOwner(limit), ...figures };
}

function forecastJson({ isCold, options, ...figures }: Forecast): object {
  const worded = options.map((option) => {
    const { move: _, ...sizes } = option;
    return { ...optionWords(option, isCold), ...sizes };
  });
  return { ...figures, options: worded };
}
