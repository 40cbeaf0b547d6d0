import { homedir } from "node:os";

import vscode = require("vscode");

import type { ExportQuestion } from "../../api/editor/contract";
import { GROUPINGS } from "../../core/usage/usage-report";
import type { App } from "../ui/app";

const KINDS = [
  { label: "Usage as CSV", description: "all history", format: "csv" },
  { label: "Usage as JSON", description: "all history", format: "json" },
  { label: "Route log as JSON Lines", description: "this session’s subagents", format: "jsonl" },
] as const;

export async function exportData({ engine }: App): Promise<void> {
  const question = await askWhatToExport();
  if (!question) return;
  const { name, content } = await engine.api.exportOf(question);
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const target = await vscode.window.showSaveDialog({ defaultUri: vscode.Uri.joinPath(folder, name) });
  if (!target) return;
  // The editor empties a file before it writes, so it is used only for places that Node cannot reach.
  if (target.scheme === "file") await engine.api.saveExport(target.fsPath, content);
  else await vscode.workspace.fs.writeFile(target, Buffer.from(content));
  await vscode.commands.executeCommand("vscode.open", target);
}

async function askWhatToExport(): Promise<ExportQuestion | undefined> {
  const kind = await vscode.window.showQuickPick(KINDS, { title: "Export" });
  if (!kind) return undefined;
  if (kind.format === "jsonl") return { format: kind.format };
  const groupings = GROUPINGS.map((by) => ({ label: `By ${by}`, by }));
  const grouping = await vscode.window.showQuickPick(groupings, { title: "Export" });
  return grouping && { format: kind.format, by: grouping.by };
}
