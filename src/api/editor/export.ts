import { usageCsv } from "../../present/csv";
import { routeLog } from "../../present/route-log";
import type { Api } from "../contract";
import type { ExportedFile, ExportQuestion } from "./contract";

export async function exportOf(api: Api, question: ExportQuestion): Promise<ExportedFile> {
  if (question.format === "jsonl")
    return { name: "leeway-routes.jsonl", content: routeLog((await api.report({})).routes) };
  const { format, by } = question;
  const usage = await api.usage({ by });
  const content = format === "csv" ? usageCsv(usage, true) : `${JSON.stringify(usage, null, 2)}\n`;
  return { name: `leeway-usage-by-${by}.${format}`, content };
}
