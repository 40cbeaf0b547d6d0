import type { Spend, UsageReport, UsageRow } from "../core/usage/usage-report";

export interface UsageAnswer extends UsageReport {
  /** A session has its title for as long as its transcript exists. */
  rows: (UsageRow & { title?: string | null })[];
  /** Installed agents that log no usage. */
  unknown: { agent: string; text: string }[];
}

export const unknownUsage = (label: string, why: string): string => `${label}’s usage is unknown: ${why}.`;

const ROWS_IN_A_PIECE = 500;

/** Its JSON, in pieces. Whole, that of a large history takes more memory than the history does. */
export function* usageJson(answer: UsageAnswer): Generator<string> {
  const [before, after] = JSON.stringify({ ...answer, rows: [] }, null, 2).split('"rows": [');
  yield `${before}"rows": [`;
  for (let first = 0; first < answer.rows.length; first += ROWS_IN_A_PIECE) {
    const piece = JSON.stringify({ rows: answer.rows.slice(first, first + ROWS_IN_A_PIECE) }, null, 2);
    yield (first ? "," : "") + piece.slice(piece.indexOf("[") + 1, piece.lastIndexOf("]")).trimEnd();
  }
  yield `${answer.rows.length ? "\n  " : ""}${after}\n`;
}

export const totalOf = (report: UsageReport): Spend => ({ ...report, usage: report.totals });

export function marksExplained({ usage, cost, costLowerBound, costEstimated }: Spend): string[] {
  const notes = [
    usage.lowerBound && "≥ on tokens: some requests were not logged in full, or could not be read.",
    cost !== null && costLowerBound && "≥ on a price: some use is unlogged or unpriced, or may have had a higher rate.",
    costEstimated && "≈ on a price: history from Leeway 0.1.0 has no service tier, so the standard one is assumed.",
  ];
  return notes.flatMap((note) => note || []);
}
