// A session's report in words, which is also its JSON.

import { maxBy } from "../core/collections";
import type { Range } from "../core/estimate/range";
import type { Fill, SessionReport } from "../core/report/report";
import type { Step } from "../core/steps/journal";
import { exact, plural } from "../core/text";
import { range, sessionTitle } from "./format";
import { itemLabel } from "./items";
import type { RouteView } from "./route-log";
import { routeView } from "./route-log";
import type { Line } from "./sections";
import type { ThroughputView } from "./speed";
import { throughputView } from "./speed";
import type { StepView } from "./steps";
import { stepView } from "./steps";

export interface ReportView extends Omit<SessionReport, "title" | "steps" | "fill" | "routes" | "throughput"> {
  title: string;
  steps: StepView[];
  summary: Line[];
  routes: RouteView[];
  throughput: ThroughputView;
  fill: {
    parts: { label: string; tokens: Range; percent: number }[];
    largest: { label: string; tokens: Range; line: number }[];
  };
}

export const ESTIMATE_NOTE =
  "These are estimates of what the transcript shows. They exclude system, reasoning, cache and platform overhead.";

export const FILL_PARTS: Record<Fill["parts"][number]["part"], string> = {
  "fixed-prompt": "Fixed prompt",
  prompts: "Your prompts",
  reads: "File reads",
  searches: "Searches",
  commands: "Command output",
  subagents: "Subagent results",
  output: "The agent’s output",
  injected: "Summaries and attachments",
  unlogged: "Not in the transcript",
};

/** A closed step never changes, and a live view words a long session's steps again at every change. */
const wordedSteps = new WeakMap<Step, StepView>();

export function reportView(report: SessionReport): ReportView {
  const steps = report.steps.map((step) => {
    const worded = wordedSteps.get(step) ?? stepView(step);
    wordedSteps.set(step, worded);
    return worded;
  });
  return {
    ...report,
    title: sessionTitle(report.title),
    steps,
    summary: summaryOf(report, steps),
    routes: report.routes.map(routeView),
    throughput: throughputView(report.throughput),
    fill: {
      parts: report.fill.parts.map(({ part, ...size }) => ({ label: FILL_PARTS[part], ...size })),
      largest: report.fill.largest.map(({ origin, ...item }) => ({ label: itemLabel(origin), ...item })),
    },
  };
}

function summaryOf({ alerts, alertInterval, lowerBound }: SessionReport, steps: StepView[]): Line[] {
  const largest = maxBy(steps, ({ tokens }) => tokens.mid);
  const last = steps.at(-1);
  if (!largest || !last) return [];
  const saving = maxBy(steps, (step) => step.saving?.tokens.mid ?? 0)?.saving;
  return [
    {
      label: "Processed so far",
      text: `${range(last.cumulative, lowerBound)} tokens in ${plural(steps.length, "step")}`,
    },
    { label: "Largest step", text: `${largest.number}. ${largest.name} (${range(largest.tokens, lowerBound)})` },
    { label: "Alerts", text: `${alerts.length}, for steps that passed a multiple of ${exact(alertInterval)} tokens` },
    { label: "Best saving", text: saving ? `${saving.text} Saves ${range(saving.tokens)}.` : "Nothing worth saving." },
  ];
}
