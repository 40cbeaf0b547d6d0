import { stringify } from "csv-stringify/sync";
import { oneLine } from "../core/text";
import { groupingsOf } from "../core/usage/usage-report";
import type { UsageAnswer } from "./usage";

/** The byte-order mark makes spreadsheets read UTF-8, and a name that looks like a formula stays text. */
export function usageCsv(answer: UsageAnswer, bom = false): string {
  const groupings = groupingsOf(answer);
  const hasTitles = groupings.includes("session");
  const columns = [
    ...groupings,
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
    ...(hasTitles ? ["title"] : []),
  ];
  const records = answer.rows.map(
    ({ keys, title, usage, responses, cost, unpricedResponses, costLowerBound, costEstimated }) => [
      ...keys.map(oneLine),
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
      ...(hasTitles ? [oneLine(title ?? "")] : []),
    ],
  );
  return stringify([columns, ...records], { escape_formulas: true, bom });
}
