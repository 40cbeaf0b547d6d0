// Reports as plain text, for terminals, agents and the output panel. Text from transcripts cannot drive a terminal.

import { oneLine } from "../core/text";
import type { Section } from "./sections";

export const COLUMNS = 80;

/** One paragraph, broken at spaces. Each line but the first is indented, and the first is taken to start there too. */
export function wrapped(text: string, indent = 0): string {
  const width = Math.max(COLUMNS - indent, COLUMNS / 2);
  const lines = oneLine(text).match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "gu")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}

export function textSections(sections: Section[], layout?: "wrapped"): string {
  const blocks = sections
    .filter(({ lines }) => lines.length)
    .map(({ title, lines }) => {
      const width = lines.reduce((widest, { label }) => Math.max(widest, label.length), 0);
      const rows = lines.map(({ label, text }) => {
        const start = `  ${width ? `${oneLine(label).padEnd(width)}  ` : ""}`;
        return start + (layout ? wrapped(text, start.length) : oneLine(text));
      });
      return [oneLine(title), ...rows].join("\n");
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
