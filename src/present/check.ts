// The answer to "should I start a new session?", as text and as JSON.

import type { Move } from "../core/cost/options";
import type { Limit } from "../core/limits/limits";
import type { Session } from "../core/session/session";
import { idOf, lastActiveAt, titleOf } from "../core/session/session";
import { clip } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Verdict } from "../core/verdict/verdict";
import {
  assumedWindowNote,
  CONTEXT_STATUSES,
  contextAmount,
  contextPercent,
  PARTIAL_NOTE,
  promptsLeft,
  WINDOW_SOURCES,
} from "./context";
import { cacheState, moneyInFull } from "./cost";
import { ago, dotted, sessionTitle } from "./format";
import { limitInBrief, limitLabel, limitOwner } from "./limits";
import { signalLabel } from "./signals";
import { fullestLimit } from "./status-line";
import { textSections, wrapped } from "./terminal";
import { headlineOf, notesOn, verdictView } from "./verdict";
import { FITS, wavesSection } from "./waves";
import { whySections } from "./why";

export interface SessionSummary {
  key: string;
  id: string;
  agent: string;
  title: string;
  path: string;
  context: string;
  verdict: Verdict;
  move: Move;
  headline: string;
  working: boolean;
  lastActiveAt: number;
}

export function summariseSession(session: Session, check: Check): SessionSummary {
  const { context, verdict, move, working } = check;
  return {
    key: session.key,
    id: idOf(session),
    agent: session.agent.label,
    title: sessionTitle(titleOf(session)),
    path: session.path,
    context: context ? contextPercent(context) : "",
    verdict,
    move,
    headline: headlineOf(check),
    working,
    lastActiveAt: lastActiveAt(session),
  };
}

const LONGEST_TITLE = 48;

/** The answer in about five lines. `howToHandOff` is the front end's own way. */
export function checkText(check: Check, session: SessionSummary | null, howToHandOff = ""): string {
  const { context, forecast, cost, partial, now } = check;
  const { headline, lead, advice, action } = verdictView(check);
  const figures = [
    context && `${contextPercent(context)} context, ${contextAmount(context)}`,
    forecast && promptsLeft(forecast.promptsLeft),
    fullestLimit(check),
  ];
  const paragraphs = (texts: unknown[]): string[] => texts.filter(Boolean).map((text) => wrapped(String(text)));
  return [
    ...paragraphs([
      `${headline.toUpperCase()}: ${lead.join(" ")}`,
      `${advice} ${action?.kind === "hand-off" ? howToHandOff : ""}`,
    ]),
    // It stays on one line, to be pasted.
    ...(action?.kind === "copy" && action.command.includes(" ") ? [`  ${action.command}`] : []),
    ...paragraphs([
      dotted(figures),
      cost && `Next request ${moneyInFull(cost.options.continue.first, cost)} · cache ${cacheState(check)}`,
      partial && PARTIAL_NOTE,
      context && assumedWindowNote(context),
      session && dotted([session.agent, clip(session.title, LONGEST_TITLE), ago(session.lastActiveAt, now)]),
    ]),
  ].join("\n");
}

/** The full report, which follows the answer. */
export function whyText(check: Check): string {
  const waves = check.newSession && check.capacity?.origin === "plan" ? [wavesSection(check.capacity.waves)] : [];
  return textSections([...whySections(check), ...waves], "wrapped");
}

export function checkJson(check: Check, session: SessionSummary | null): object {
  const { context, budget, forecast, capacity, cache, cost, fresh } = check;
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
    cache,
    cost: cost && { ...cost, freshSession: fresh },
    forecast,
    capacity: capacity && { ...capacity, fits: capacity.fits && FITS[capacity.fits] },
    notes: notesOn(check),
    session,
  };
}

function limitJson(limit: Limit): object {
  const { owner: _owner, span: _span, ...figures } = limit;
  return { label: limitLabel(limit), brief: limitInBrief(limit), source: limitOwner(limit), ...figures };
}
