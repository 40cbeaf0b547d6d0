import { exact } from "../core/text";
import type { Spend, UsageReport } from "../core/usage/usage-report";
import { capitalise, counted, listPrice } from "./format";
import { textTable } from "./terminal";

export interface UsageAnswer extends UsageReport {
  /** Installed agents that log no usage. */
  unknown: { agent: string; text: string }[];
}

export const unknownUsage = (label: string, why: string): string => `${label}’s usage is unknown: ${why}.`;

export const usageText = (answer: UsageAnswer): string =>
  [usageTable(answer), ...answer.unknown.map(({ text }) => text)].join("\n\n");

function usageTable({ by, rows, totals, ...all }: UsageReport): string {
  if (!rows.length) return 'No usage was found. Run "leeway doctor" to see where Leeway looked.';
  const cells = (key: string, spend: Spend): string[] => {
    const { input, cacheWrite, output, cacheRead } = spend.usage;
    const counts = [input, cacheWrite, output, cacheRead].map((tokens) => counted(tokens, spend.usage, exact));
    return [key, ...counts, listPrice(spend)];
  };
  const headings = [capitalise(by), " Input", " Cache writes", " Output", " Cache reads", " API list price"];
  const table = textTable(headings, [
    ...rows.map((row) => cells(row.key, row)),
    cells("Total", { ...all, usage: totals }),
  ]);
  const notes = marksExplained({ ...all, usage: totals });
  return notes.length ? `${table}\n\n${notes.join("\n")}` : table;
}

export function marksExplained({ usage, cost, costLowerBound, costEstimated }: Spend): string[] {
  const notes = [
    usage.lowerBound && "≥ on tokens: some requests were not logged in full, or could not be read.",
    cost !== null && costLowerBound && "≥ on a price: some use is unlogged or unpriced, or may have had a higher rate.",
    costEstimated && "≈ on a price: history from Leeway 0.1.0 has no service tier, so the standard one is assumed.",
  ];
  return notes.flatMap((note) => note || []);
}
