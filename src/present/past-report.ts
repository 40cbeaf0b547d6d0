// A past session's report, as the History tab shows it beside the live session.
import type { SessionReport } from "../core/report/report";
import { percent, range } from "./format";
import { reportView } from "./report";
import { reportText } from "./report-text";
import type { Section } from "./sections";

export interface PastReportView {
  sections: Section[];
  /** The whole report, as `leeway report` prints it. Null if there is none. */
  text: string | null;
}

const LARGEST_STEPS = 5;

export const noReport = (text: string): PastReportView => ({
  sections: [{ title: "Report", lines: [{ label: "", text }] }],
  text: null,
});

export const TRANSCRIPT_GONE =
  "Its transcript is not on this machine. Agents delete old ones, and only the counts remain.";

export function pastReportView(report: SessionReport): PastReportView {
  const view = reportView(report);
  const { summary, steps, fill, lowerBound } = view;
  const largest = steps.toSorted((a, b) => b.tokens.mid - a.tokens.mid).slice(0, LARGEST_STEPS);
  const sections = [
    { title: "Report", lines: summary },
    {
      title: "Largest steps",
      lines: largest.map(({ number, name, tokens }) => ({
        label: range(tokens, lowerBound),
        text: `${number}. ${name}`,
      })),
    },
    {
      title: "What filled the window",
      lines: fill.parts.map((part) => ({
        label: part.label,
        text: `${range(part.tokens, lowerBound)} (${percent(part.percent)})`,
      })),
    },
  ];
  return { sections: sections.filter(({ lines }) => lines.length), text: reportText(view) };
}
