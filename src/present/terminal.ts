// Reports as plain text, for terminals, agents and the output panel. Text from transcripts cannot drive a terminal.

import { oneLine } from "../core/text";
import type { Section } from "./sections";

export function textSections(sections: Section[]): string {
  const blocks = sections
    .filter(({ lines }) => lines.length)
    .map(({ title, lines }) => {
      const width = lines.reduce((widest, { label }) => Math.max(widest, label.length), 0);
      return [
        oneLine(title),
        ...lines.map(({ label, text }) => `  ${width ? `${oneLine(label).padEnd(width)}  ` : ""}${oneLine(text)}`),
      ].join("\n");
    });
  return blocks.join("\n\n");
}

/** Columns whose heading starts with a space are aligned right. */
export function textTable(headings: string[], rows: string[][]): string {
  const all = [headings, ...rows].map((row) => row.map(oneLine));
  const widths = headings.map((_, column) =>
    all.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    headings[column]?.startsWith(" ") ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return all.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
