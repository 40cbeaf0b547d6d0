// What the tabs show of a session that has been read in full.

import { maxBy, sum } from "../core/collections";
import type { SessionReport } from "../core/report/report";
import type { DetailedSession } from "../core/session/session";
import type { Check } from "../core/verdict/check";
import type { BurstView } from "./bursts";
import { burstViews, unverifiedNotes } from "./bursts";
import { type FillView, fillView } from "./fill";
import { usage } from "./format";
import type { ReportView } from "./report";
import { ESTIMATE_NOTE, reportView } from "./report";
import type { SpeedView } from "./speed-view";
import { speedView } from "./speed-view";
import type { StepView } from "./steps";
import type { Timeline } from "./timeline";
import { timelineOf } from "./timeline";

export interface SessionView
  extends Pick<ReportView, "title" | "path" | "steps" | "alerts" | "summary" | "lowerBound"> {
  key: string;
  largestStep: StepView | null;
  /** The tokens that a whole bar stands for. */
  stepScale: number;
  /** A step with fewer tokens, and no tip, is folded away with its like. */
  smallStep: number;
  alertInterval: number;
  fill: FillView;
  estimateNote: string;
  timeline: Timeline;
  /** The latest first. */
  bursts: BurstView[];
  /** Said once, for all the subagents whose model could not be checked. */
  unverified: string[];
  findings: number;
  speed: SpeedView;
}

const MOST_STEPS = 5000;
const SMALL_STEP = { tokens: 2000, ofLargest: 0.1 };

export function sessionView(session: DetailedSession, report: SessionReport, check: Check): SessionView {
  const { title, path, steps, alerts, summary, alertInterval, lowerBound, routes } = reportView(report);
  const shown = steps.slice(-MOST_STEPS);
  const largestStep = maxBy(shown, ({ tokens }) => tokens.mid) ?? null;
  const reported = report.usage ? usage(report.usage) : "Unknown: this agent logs none.";
  return {
    key: session.key,
    title,
    path,
    steps: shown,
    alerts: alerts.slice(-MOST_STEPS),
    summary: [...summary, { label: "Billed, as the agent reports it", text: reported }],
    largestStep,
    stepScale: maxBy(shown, ({ tokens }) => tokens.high)?.tokens.high ?? 1,
    smallStep: Math.min(SMALL_STEP.tokens, SMALL_STEP.ofLargest * (largestStep?.tokens.mid ?? 0)),
    alertInterval,
    fill: fillView(report.fill, check.context),
    lowerBound,
    estimateNote: ESTIMATE_NOTE,
    timeline: timelineOf(session, check),
    bursts: burstViews(routes, check.now),
    unverified: unverifiedNotes(routes),
    findings: sum(routes, ({ findings }) => findings.length),
    speed: speedView(report, check.now),
  };
}
