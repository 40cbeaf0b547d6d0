import vscode = require("vscode");

import { inputError } from "../../core/errors";
import { pickerGroups, sessionChoice } from "../../present/picker";
import type { SessionRow } from "../../present/sessions";
import type { App } from "../ui/app";
import { takeAction } from "../ui/move-action";
import { plain } from "../ui/plain-text";
import { verdictIcon } from "../ui/status-item";

type Choice = vscode.QuickPickItem & { key?: string };

/** A row of the tree is known to commands by its session's key. */
export const SESSION_COMMANDS = {
  showSession: ({ engine }: App, key: string) => engine.api.show(key),
  pinSession: ({ engine }: App, key = engine.status?.session?.key) => engine.pin(key),
  unpinSession: ({ engine }: App) => engine.pin(undefined),
  dismissSession: ({ engine }: App, key: string) => engine.api.dismiss({ session: key }),
  async copyCompactCommand({ engine }: App, key = engine.status?.session?.key) {
    const { sessions, earlier } = await engine.api.sessions();
    const action = [...sessions, ...earlier].find((row) => row.key === key)?.action;
    if (action) await takeAction(action, key);
  },
};

export async function selectSession({ engine }: App): Promise<void> {
  const list = await engine.api.sessions();
  const groups = pickerGroups(list);
  if (!groups.length) throw inputError("There is no agent session in this workspace yet");
  const pin = { iconPath: new vscode.ThemeIcon("pin"), tooltip: "Pin" };
  const choiceOf = (row: SessionRow): Choice => ({
    key: row.key,
    label: `${verdictIcon(row.verdict)} ${plain(row.title)}`,
    description: sessionChoice(row).description,
    detail: plain(sessionChoice(row).detail),
    buttons: row.isPinned ? [] : [pin],
  });
  const picker = Object.assign(vscode.window.createQuickPick<Choice>(), {
    placeholder: "Show a session until your next prompt, or pin it",
    matchOnDetail: true,
    items: [
      ...groups.flatMap(({ title, rows }) => [
        { label: title, kind: vscode.QuickPickItemKind.Separator },
        ...rows.map(choiceOf),
      ]),
      { label: "", kind: vscode.QuickPickItemKind.Separator },
      { label: "$(sync) Follow the session that I last prompted" },
    ],
  });
  const chosen = await new Promise<{ key?: string; pins: boolean } | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems[0] && resolve({ key: picker.selectedItems[0].key, pins: false }));
    picker.onDidTriggerItemButton(({ item }) => resolve({ key: item.key, pins: true }));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  });
  picker.dispose();
  if (chosen) await (chosen.key && !chosen.pins ? engine.api.show(chosen.key) : engine.pin(chosen.key));
}

export async function openTranscript({ engine }: App, line?: unknown): Promise<void> {
  const path = engine.status?.session?.path;
  if (!path) throw inputError("There is no agent session in this workspace yet");
  if (!/\.(jsonl?|txt)$/.test(path)) throw inputError(`This session is in ${path}, which is not a text file`);
  const row = typeof line === "number" ? Math.max(0, line - 1) : 0;
  // Unlike `showTextDocument`, this also opens files that are too large for extensions to see.
  await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(path), {
    selection: new vscode.Range(row, 0, row, 0),
  });
  // A stray key would otherwise be saved into the agent's own record.
  await vscode.commands.executeCommand("workbench.action.files.setActiveEditorReadonlyInSession");
}
