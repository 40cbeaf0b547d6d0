// What the tabs show of a session that has been read in full.

import { sum } from "../core/collections";
import type { SessionReport } from "../core/report/report";
import type { DetailedSession } from "../core/session/session";
import type { Check } from "../core/verdict/check";
import type { BurstView } from "./bursts";
import { burstViews } from "./bursts";
import { usage } from "./format";
import type { ReportView } from "./report";
import { ESTIMATE_NOTE, reportView } from "./report";
import type { SpeedView } from "./speed-view";
import { speedView } from "./speed-view";
import type { Timeline } from "./timeline";
import { timelineOf } from "./timeline";

export interface SessionView
  extends Pick<ReportView, "title" | "path" | "steps" | "alerts" | "summary" | "fill" | "lowerBound"> {
  key: string;
  estimateNote: string;
  timeline: Timeline;
  /** The latest first. */
  bursts: BurstView[];
  findings: number;
  speed: SpeedView;
}

const MOST_STEPS = 5000;

export function sessionView(session: DetailedSession, report: SessionReport, check: Check): SessionView {
  const { title, path, steps, alerts, summary, fill, lowerBound, routes } = reportView(report);
  const reported = report.usage ? usage(report.usage) : "Unknown: this agent logs none.";
  return {
    key: session.key,
    title,
    path,
    steps: steps.slice(-MOST_STEPS),
    alerts: alerts.slice(-MOST_STEPS),
    summary: [...summary, { label: "Reported usage", text: reported }],
    fill,
    lowerBound,
    estimateNote: ESTIMATE_NOTE,
    timeline: timelineOf(session, check),
    bursts: burstViews(routes),
    findings: sum(routes, ({ findings }) => findings.length),
    speed: speedView(report, check.now),
  };
}
