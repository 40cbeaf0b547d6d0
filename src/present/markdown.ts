// Reports as Markdown, for the clipboard, tooltips and previews. Text from transcripts stays text.

import { escapeMarkdown, range } from "./format";
import type { ReportView } from "./report";
import { ESTIMATE_NOTE } from "./report";
import type { Section } from "./sections";

export const markdownLines = (lines: Section["lines"]): string =>
  lines.map(({ label, text }) => `- ${label && `**${escapeMarkdown(label)}:** `}${escapeMarkdown(text)}`).join("\n");

export function tokenSummary({ title, summary, steps, lowerBound }: ReportView): string {
  const rows = steps.map(({ number, name, tokens, cumulative, driver }) =>
    [
      number,
      escapeMarkdown(name),
      range(tokens, lowerBound),
      range(cumulative, lowerBound),
      escapeMarkdown(driver),
    ].join(" | "),
  );
  const table = ["# | Step | Tokens | Processed so far | Main driver", "--: | --- | --: | --: | ---", ...rows]
    .map((row) => `| ${row} |`)
    .join("\n");
  return `## Token summary: ${escapeMarkdown(title)}\n\n${markdownLines(summary)}\n\n${table}\n\n_${ESTIMATE_NOTE}_\n`;
}
