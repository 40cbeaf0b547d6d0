// What the engine hands to the editor: plain data, already worded, so that no view holds a rule.

import { CONTEXT_MARKS, type Context, percentOf } from "../core/context/context";
import type { Problem } from "../core/errors";
import { BUDGET_MARKS } from "../core/limits/budget";
import type { SessionReport } from "../core/report/report";
import { isWorking, lastActiveAt, type Session, titleOf } from "../core/session/session";
import type { Throughput } from "../core/speed/speed";
import type { HistoryView } from "../core/usage/overview";
import type { Check } from "../core/verdict/check";
import type { Verdict } from "../core/verdict/verdict";
import { contextAmount, contextPercent, limitDetail, promptsLeft, useDetail } from "./figures";
import { percent, rate } from "./format";
import { meanLine } from "./speed";
import { ESTIMATE_NOTE } from "./steps";
import { briefFigures, type Section } from "./why";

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

export interface Meter {
  label: string;
  percent: number;
  value: string;
  detail: string;
  level: "ok" | "caution" | "critical" | "unknown";
  marks: { percent: number; label: string }[];
}

export interface Timeline {
  /** `x` counts responses. */
  points: { x: number; percent: number; tokens: number; time: number }[];
  compactions: number[];
  cone: { x: number; low: number; high: number }[];
}

export interface SessionView extends SessionReport {
  key: string;
  timeline: Timeline;
  estimateNote: string;
  speedLines: Section["lines"];
}

/** What the status bar needs. It is sent on every change, and the rest only to views that are open. */
export interface Status {
  text: string;
  verdict: Verdict;
  headline: string;
  advice: string;
  reasons: string[];
  meters: Meter[];
  session: SessionSummary | null;
  /** Null until the session has been read in full. */
  alerts: number | null;
  problems: number;
  demo: boolean;
}

export interface Snapshot {
  now: number;
  status: Status;
  check: Check;
  /** The arithmetic behind the verdict. */
  why: Section[];
  /** Set while a plan that the user chose stands in for the session’s own. */
  chosenPlan: string | null;
  planInBrief: string | null;
  /** Shown where no limit is known. */
  used: string | null;
  sessions: SessionSummary[];
  pinned: boolean;
  session: SessionView | null;
  history: HistoryView | null;
  historyLimits: { day: number; week: number };
  scanning: { done: number; total: number } | null;
  problems: Problem[];
  /** Where Leeway looked for sessions. */
  looked: { machine: string; workspace: string[]; places: { agent: string; path: string; exists: boolean }[] };
}

const MOST_POINTS = 400;
const MOST_STEPS = 5000;

export function summariseSession(session: Session, { context, verdict, headline }: Check, now: number): SessionSummary {
  return {
    key: session.key,
    agent: session.agent.label,
    title: titleOf(session),
    path: session.path,
    context: context ? contextPercent(context) : "",
    verdict,
    headline,
    working: isWorking(session.transcript.main, now),
    lastActiveAt: lastActiveAt(session),
  };
}

export function statusText(check: Check, throughput: Pick<Throughput, "live" | "combinedLive"> | undefined): string {
  const speed = throughput?.combinedLive
    ? `≈${rate(throughput.combinedLive)}`
    : throughput?.live.some((each) => each.generatingSince) && "generating";
  return [...briefFigures(check), speed].filter(Boolean).join(" · ");
}

export function metersOf({ context, forecast, budget }: Check, now: number): Meter[] {
  const limits = budget.limits.map(
    (limit): Meter => ({
      label: limit.label,
      percent: limit.percent,
      value: percent(limit.percent),
      detail: limitDetail(limit, now),
      level: limit.status,
      marks: [
        { percent: BUDGET_MARKS.caution, label: "caution" },
        { percent: BUDGET_MARKS.critical, label: "critical" },
      ],
    }),
  );
  if (!context) return limits;
  const { caution, newSession, stop } = CONTEXT_MARKS;
  const compacts =
    context.compactsAt && context.compactsAt < context.window
      ? [{ percent: percentOf(context.compactsAt, context), label: "auto-compaction" }]
      : [];
  const meter: Meter = {
    label: "Context",
    percent: context.percent,
    value: contextPercent(context),
    detail: [
      contextAmount(context),
      context.basis === "signals" ? "by signals" : context.basis,
      forecast && promptsLeft(forecast.promptsLeft),
    ]
      .filter(Boolean)
      .join(" · "),
    level: context.status === "at risk" ? "critical" : context.status,
    marks: [
      { percent: caution, label: "caution" },
      { percent: newSession, label: "new session" },
      { percent: stop, label: "stop" },
      ...compacts,
    ],
  };
  return [meter, ...limits];
}

export const usedWithoutLimit = ({ budget }: Check): string | null =>
  (budget.used?.week || budget.used?.fiveHours) && budget.status === "unknown" ? useDetail(budget.used) : null;

export function viewSession(session: Session, report: SessionReport, check: Check): SessionView {
  const { throughput } = report;
  return {
    ...report,
    key: session.key,
    steps: report.steps.slice(-MOST_STEPS),
    alerts: report.alerts.slice(-MOST_STEPS),
    throughput: {
      ...throughput,
      measurements: throughput.measurements.slice(-MOST_POINTS),
      rejected: throughput.rejected.slice(-MOST_POINTS),
    },
    timeline: timelineOf(session, check),
    estimateNote: ESTIMATE_NOTE,
    speedLines: throughput.means.map(meanLine),
  };
}

function timelineOf(session: Session, { context, forecast }: Check): Timeline {
  const gauges = [session.transcript, ...session.companions].map(({ conversation }) => conversation.gauge);
  const { history, compactions, growth } =
    gauges.find((gauge) => gauge.history.length) ?? session.transcript.conversation.gauge;
  const scale = context as Context;
  const stride = Math.ceil(history.length / MOST_POINTS);
  const breaks = new Set(compactions.flatMap(({ atSample }) => [atSample - 1, atSample]));
  const points = history.flatMap(({ tokens, time }, index) =>
    index % stride === 0 || breaks.has(index) || index === history.length - 1
      ? [{ x: index + 1, percent: percentOf(tokens, scale), tokens, time }]
      : [],
  );
  // The cone is drawn at this session's own number of responses to a prompt, within a third of the chart.
  const perPrompt = Math.max(0.4, Math.min(history.length / Math.max(1, growth.length), history.length / 12));
  const ahead = forecast && points.length ? [{ low: scale.tokens, high: scale.tokens }, ...forecast.cone] : [];
  return {
    points,
    compactions: compactions.map(({ atSample }) => atSample + 0.5),
    cone: ahead.map(({ low, high }, prompts) => ({
      x: history.length + prompts * perPrompt,
      low: percentOf(low, scale),
      high: percentOf(high, scale),
    })),
  };
}
