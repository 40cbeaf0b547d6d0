import type { SessionReport } from "../../core/report/report";
import type { Route } from "../../core/routing/log";
import { clip, exact, oneLine } from "../../core/text";
import { duration, percent, range, usage } from "../../present/format";
import { meanLine } from "../../present/speed";
import { ESTIMATE_NOTE } from "../../present/steps";
import { textSections, textTable } from "../../present/terminal";
import type { Invocation } from "./invocation";

export async function reportCommand(invocation: Invocation): Promise<void> {
  const { project } = invocation;
  const interval = invocation.wholeNumber("alert-interval", 1);
  const follower = await invocation.requiredSession("full");
  const session = follower.session();
  const report = project.report(follower, session, project.check({ session }), interval);
  if (invocation.flag("routes"))
    process.stdout.write(report.routes.map((route) => `${JSON.stringify(route)}\n`).join(""));
  else invocation.answer(report, () => reportText(report));
}

function reportText(report: SessionReport): string {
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
    oneLine([report.title, report.agent, report.model].filter(Boolean).join(" · ")),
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

function routeLines(route: Route): { label: string; text: string }[] {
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
      text: facts.filter(Boolean).join(" · "),
    },
    ...route.findings.map(({ text }) => ({ label: "", text: `! ${text}` })),
  ];
}
