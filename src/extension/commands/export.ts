import { homedir } from "node:os";

import vscode = require("vscode");

import { causeOf, inputError } from "../../core/errors";
import { GROUPINGS } from "../../core/usage/usage-report";
import { writeFiles } from "../../engine/platform/write";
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

  const content =
    format !== "jsonl" && by ? await engine.service.exportUsage(by, format) : await engine.service.exportRoutes();
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const target = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folder, `leeway-${by ? `usage-by-${by}` : "routes"}.${format}`),
  });
  if (!target) return;
  await save(target, content);
  await vscode.commands.executeCommand("vscode.open", target);
}

/** The editor empties a file before it writes, so it is used only for places that Node cannot reach. */
async function save(target: vscode.Uri, content: string): Promise<void> {
  if (target.scheme !== "file") return vscode.workspace.fs.writeFile(target, Buffer.from(content));
  try {
    writeFiles([{ path: target.fsPath, content }]);
  } catch (error) {
    throw inputError(`Cannot write ${target.fsPath}: ${causeOf(error)}`);
  }
}
