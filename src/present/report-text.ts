// A session's report as plain text.

import { clip, exact, oneLine } from "../core/text";
import { dotted, duration, percent, range, usage } from "./format";
import type { ReportView } from "./report";
import { ESTIMATE_NOTE } from "./report";
import type { RouteView } from "./route-log";
import type { Line } from "./sections";
import { meanLine } from "./speed";
import { textSections, textTable } from "./terminal";

export function reportText(report: ReportView): string {
  const { steps, lowerBound, fill } = report;
  const alerts = new Map(report.alerts.map(({ step, threshold }) => [step, `! ${exact(threshold)}`]));
  const rows = steps.map(({ number, name, open, tokens, cumulative, driver }) => [
    String(number),
    clip(name, 60) + (open ? " (open)" : ""),
    range(tokens, lowerBound),
    range(cumulative, lowerBound),
    alerts.get(number) ?? "",
    clip(driver, 50),
  ]);
  const savings = steps.flatMap(({ number, saving }) =>
    saving ? { label: `Step ${number}`, text: `${saving.text} Saves ${range(saving.tokens)}.` } : [],
  );
  return [
    oneLine(dotted([report.title, report.agent, report.model])),
    steps.length
      ? textTable([" #", "Step", " Tokens", " Processed so far", "Alert", "Main driver"], rows)
      : "There are no steps yet.",
    textSections([
      { title: "Savings", lines: savings },
      {
        title: "Summary",
        lines: [
          ...report.summary,
          { label: "Reported usage", text: report.usage ? usage(report.usage) : "unknown: the agent logs none" },
        ],
      },
      {
        title: "What fills the window",
        lines: fill.parts.map((part) => ({
          label: part.label,
          text: `${range(part.tokens, lowerBound)} (${percent(part.percent)})`,
        })),
      },
      { title: "Subagents", lines: report.routes.flatMap(routeLines) },
      { title: "Speed", lines: report.throughput.means.map(meanLine) },
    ]),
    ESTIMATE_NOTE,
  ].join("\n\n");
}

const DEEPEST_INDENT = 8;

function routeLines(route: RouteView): Line[] {
  const facts = [
    route.actualModel ?? `asked for ${route.requestedModel ?? "no model"}`,
    route.mode,
    route.verification,
    route.usage && usage(route.usage),
    route.durationMs && duration(route.durationMs),
  ];
  return [
    {
      label: `${"↳ ".repeat(Math.min(route.depth - 1, DEEPEST_INDENT))}${clip(route.task, 36)}`,
      text: dotted(facts),
    },
    ...route.findings.map(({ text }) => ({ label: "", text: `! ${text}` })),
  ];
}

const LATEST_STEPS = 5;

/** Short enough for an agent to read. */
export function stepSummaryText({ title, summary, steps, lowerBound }: ReportView): string {
  const lines = steps
    .slice(-LATEST_STEPS)
    .map(({ number, name, tokens }) => ({ label: `${number}`, text: `${name} (${range(tokens, lowerBound)})` }));
  const sections = [
    { title, lines: summary },
    { title: "Latest steps", lines },
  ];
  return textSections(sections) || "There are no steps yet.";
}
