import { homedir } from "node:os";

import vscode = require("vscode");

import { GROUPINGS } from "../../core/usage/usage-report";
import { reportView, routeLog } from "../../present/report";
import type { UsageAnswer } from "../../present/usage";
import type { App } from "../ui/app";

const KINDS = [
  { label: "Usage as CSV", description: "all history", format: "csv" },
  { label: "Usage as JSON", description: "all history", format: "json" },
  { label: "Route log as JSON Lines", description: "this session’s subagents", format: "jsonl" },
] as const;

export async function exportData({ engine }: App): Promise<void> {
  const format = (await vscode.window.showQuickPick(KINDS, { title: "Export" }))?.format;
  const groupings = GROUPINGS.map((by) => ({ label: `By ${by}`, by }));
  const by =
    format && format !== "jsonl" ? (await vscode.window.showQuickPick(groupings, { title: "Export" }))?.by : undefined;
  if (!format || (format !== "jsonl" && !by)) return;

  const content = by
    ? await usageAs(format, await engine.api.usage({ by }))
    : routeLog(reportView(await engine.api.report({})));
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const target = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folder, `leeway-${by ? `usage-by-${by}` : "routes"}.${format}`),
  });
  if (!target) return;
  // The editor empties a file before it writes, so it is used only for places that Node cannot reach.
  if (target.scheme === "file") await engine.api.saveExport(target.fsPath, content);
  else await vscode.workspace.fs.writeFile(target, Buffer.from(content));
  await vscode.commands.executeCommand("vscode.open", target);
}

async function usageAs(format: string, usage: UsageAnswer): Promise<string> {
  if (format === "csv") return (await import("../../present/csv")).usageCsv(usage, true);
  return `${JSON.stringify(usage, null, 2)}\n`;
}
