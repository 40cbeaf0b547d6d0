import { stringify } from "csv-stringify/sync";
import { oneLine } from "../core/text";
import type { UsageReport } from "../core/usage/usage-report";

/** The byte-order mark makes spreadsheets read UTF-8, and a name that looks like a formula stays text. */
export function usageCsv({ by, rows }: UsageReport, bom = false): string {
  const columns = [
    by,
    "input",
    "cacheRead",
    "cacheWrite",
    "output",
    "lowerBound",
    "responses",
    "apiListPriceUsd",
    "unpricedResponses",
    "costLowerBound",
    "costEstimated",
  ];
  const records = rows.map(({ key, usage, responses, cost, unpricedResponses, costLowerBound, costEstimated }) => [
    oneLine(key),
    usage.input,
    usage.cacheRead,
    usage.cacheWrite,
    usage.output,
    String(usage.lowerBound ?? false),
    responses,
    cost === null ? null : Number(cost.toFixed(6)),
    unpricedResponses,
    String(costLowerBound),
    String(costEstimated),
  ]);
  return stringify([columns, ...records], { escape_formulas: true, bom });
}
