import { groupingsOf } from "../../core/usage/usage-report";
import type { LiveLoop } from "../../engine/live/loop";
import { routeLog } from "../../present/route-log";
import { type UsageAnswer, usageJson } from "../../present/usage";
import type { Api } from "../contract";
import type { ExportedFile, ExportQuestion } from "./contract";
import { usageOnShow } from "./history";

export async function exportOf(api: Api, loop: LiveLoop, question: ExportQuestion): Promise<ExportedFile> {
  if (question.format === "jsonl")
    return { name: "leeway-routes.jsonl", content: routeLog((await api.report({})).routes) };
  const { format, of } = question;
  const usage = await usageOnShow(loop, of);
  const content =
    format === "csv" ? (await import("../../present/csv")).usageCsv(usage, true) : [...usageJson(usage)].join("");
  return { name: `${fileStem(usage)}.${format}`, content };
}

function fileStem(usage: UsageAnswer): string {
  const { since, until } = usage;
  const parts = ["leeway-usage-by", groupingsOf(usage).join("-and-"), since && `from-${since}`, until && `to-${until}`];
  return parts.filter(Boolean).join("-");
}
