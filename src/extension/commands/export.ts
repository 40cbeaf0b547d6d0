import { homedir } from "node:os";

import vscode = require("vscode");

import type { ExportQuestion } from "../../api/editor/contract";
import { FIRST_QUESTION, type HistoryQuestion } from "../../core/usage/history-question";
import { PERIOD_NAMES } from "../../core/usage/period";
import { GROUPINGS } from "../../core/usage/usage-report";
import { periodLabel } from "../../present/history-names";
import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";
import { plain } from "../ui/plain-text";

const USAGE = [
  { label: "Usage as CSV", format: "csv" },
  { label: "Usage as JSON", format: "json" },
] as const;
const ROUTES = { label: "Route log as JSON Lines", description: "this session’s subagents", format: "jsonl" } as const;

/** The History tab passes what it shows. */
export async function exportData(app: App, shown?: HistoryQuestion): Promise<void> {
  const { engine } = app;
  if (engine.status?.demo) {
    if (
      !(await SHOW_MESSAGE.information("The demo’s figures are made up, so they are not exported.", "Leave the Demo"))
    )
      return;
    return engine.api.stopDemo();
  }
  const question = await askWhatToExport(app, shown);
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

const pick = <Item extends vscode.QuickPickItem>(items: readonly Item[]): Thenable<Item | undefined> =>
  vscode.window.showQuickPick(items, { title: "Export" });

async function askWhatToExport(app: App, shown?: HistoryQuestion): Promise<ExportQuestion | undefined> {
  const kind = await pick([...USAGE, ...(shown ? [] : [ROUTES])]);
  if (!kind) return undefined;
  if (kind.format === "jsonl") return { format: kind.format };
  const of = shown ?? (await askWhichUsage(app));
  return of && { format: kind.format, of };
}

async function askWhichUsage({ engine }: App): Promise<HistoryQuestion | undefined> {
  const shown = await engine.api.historyOnShow();
  const choice = await pick<vscode.QuickPickItem & { question: HistoryQuestion }>([
    ...(shown ? [{ label: "As in the History tab", description: plain(shown.title), question: shown.question }] : []),
    ...GROUPINGS.map((by) => ({ label: `By ${by}`, question: { ...FIRST_QUESTION, by, measure: "tokens" as const } })),
  ]);
  if (!choice || choice.question.period) return choice?.question;
  const counted = engine.api.refreshHistory();
  const picked = await pick(PERIOD_NAMES.map((period) => ({ label: periodLabel(period), period })));
  await counted;
  return picked && { ...choice.question, period: picked.period };
}
