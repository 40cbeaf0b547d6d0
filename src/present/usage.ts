import { exact } from "../core/text";
import type { Spend, UsageReport } from "../core/usage/usage-report";
import { capitalise, listPrice } from "./format";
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
    const { input, cacheWrite, output, cacheRead, lowerBound } = spend.usage;
    return [
      key,
      exact(input),
      exact(cacheWrite),
      `${lowerBound ? "≥" : ""}${exact(output)}`,
      exact(cacheRead),
      listPrice(spend),
    ];
  };
  const headings = [capitalise(by), " Input", " Cache writes", " Output", " Cache reads", " API list price"];
  const table = textTable(headings, [
    ...rows.map((row) => cells(row.key, row)),
    cells("Total", { ...all, usage: totals }),
  ]);
  return table.includes("≥") ? `${table}\n\n≥ The log lacks some counts, or some responses are unpriced.` : table;
}
