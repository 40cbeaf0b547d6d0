// What the engine hands to the editor: plain data, already worded, so that no view holds a rule.

import type { Capacity } from "../core/context/capacity";
import { CONTEXT_MARKS, type Context, percentOf } from "../core/context/context";
import type { Problem } from "../core/errors";
import { BUDGET_MARKS } from "../core/limits/budget";
import type { SessionReport } from "../core/report/report";
import type { DetailedSession } from "../core/session/session";
import { allDetails, type Session } from "../core/session/session";
import type { Check } from "../core/verdict/check";
import type { SessionSummary } from "./check";
import { summariseSession } from "./check";
import { contextAmount, contextPercent, promptsLeft } from "./context";
import { percent } from "./format";
import { limitDetail, limitLabel, useDetail } from "./limits";
import type { ReportView } from "./report";
import { ESTIMATE_NOTE, reportView } from "./report";
import type { Section } from "./sections";
import { meanLine } from "./speed";
import { statusBarText } from "./status-line";
import type { VerdictView } from "./verdict";
import { verdictView } from "./verdict";
import { capacityInBrief } from "./waves";
import { whySections } from "./why";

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

export interface SessionView extends ReportView {
  key: string;
  timeline: Timeline;
  estimateNote: string;
  speedLines: Section["lines"];
}

/** What the status bar needs. It is sent on every change, and the rest only to views that are open. */
export interface Status extends VerdictView {
  text: string;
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
  capacity: Capacity | null;
  window: number | null;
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
  /** Changes whenever the history does, which a view then asks for. Null until it is first read. */
  historyAt: number | null;
  historyLimits: { day: number; week: number };
  scanning: { done: number; total: number } | null;
  problems: Problem[];
  /** Where Leeway looked for sessions. */
  looked: { machine: string; workspace: string[]; places: { agent: string; path: string; exists: boolean }[] };
}

const MOST_POINTS = 400;
const MOST_STEPS = 5000;

/** What a window knows at one moment. */
export interface WindowFacts
  extends Pick<Snapshot, "chosenPlan" | "pinned" | "historyAt" | "historyLimits" | "scanning" | "problems" | "looked"> {
  /** Of the session on show, or of the project if there is none. */
  check: Check;
  shownKey?: string;
  /** The one last prompted first. */
  sessions: { session: Session; check: Check }[];
  /** Once the session on show has been read in full. */
  detail?: { session: DetailedSession; report: SessionReport };
  demo: boolean;
}

export function snapshotOf({ check, shownKey, sessions, detail, demo, ...rest }: WindowFacts): Snapshot {
  const { now, capacity, context } = check;
  const summaries = sessions.map((each) => summariseSession(each.session, each.check));
  return {
    ...rest,
    now,
    status: {
      ...verdictView(check),
      text: statusBarText(check, detail?.report.throughput),
      meters: metersOf(check),
      session: summaries.find(({ key }) => key === shownKey) ?? null,
      alerts: detail?.report.alerts.length ?? null,
      problems: rest.problems.length,
      demo,
    },
    capacity,
    window: context?.window ?? null,
    why: whySections(check),
    planInBrief: capacity && capacityInBrief(capacity, context),
    used: usedWithoutLimit(check),
    sessions: summaries,
    session: detail ? viewSession(detail.session, reportView(detail.report), check) : null,
  };
}

function metersOf({ context, forecast, budget, now }: Check): Meter[] {
  const limits = budget.limits.map(
    (limit): Meter => ({
      label: limitLabel(limit),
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
    level: context.status === "at-risk" ? "critical" : context.status,
    marks: [
      { percent: caution, label: "caution" },
      { percent: newSession, label: "new session" },
      { percent: stop, label: "stop" },
      ...compacts,
    ],
  };
  return [meter, ...limits];
}

const usedWithoutLimit = ({ budget }: Check): string | null =>
  (budget.used?.week || budget.used?.fiveHours) && budget.status === "unknown" ? useDetail(budget.used) : null;

function viewSession(session: DetailedSession, report: ReportView, check: Check): SessionView {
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

function timelineOf(session: DetailedSession, { context, forecast }: Check): Timeline {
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
    compactions: compactions.map((atSample) => atSample + 0.5),
    cone: ahead.map(({ low, high }, prompts) => ({
      x: history.length + prompts * perPrompt,
      low: percentOf(low, scale),
      high: percentOf(high, scale),
    })),
  };
}
