import vscode = require("vscode");

import { inputError } from "../../core/errors";
import { sessionChoice } from "../../present/picker";
import type { App } from "../ui/app";
import { plain } from "../ui/plain-text";
import { verdictIcon } from "../ui/status-item";

export async function selectSession({ engine }: App): Promise<void> {
  const sessions = await engine.api.sessions();
  if (!sessions.length) throw inputError("There is no agent session in this workspace yet");
  const items = sessions.map((session) => ({
    key: session.key,
    label: `${verdictIcon(session.verdict)} ${plain(session.title)}`,
    ...sessionChoice(session, session.key === engine.status?.session?.key, Date.now()),
  }));
  const follow = { key: undefined, label: "$(sync) Follow the session that I last prompted" };
  const choice = await vscode.window.showQuickPick([follow, ...items], {
    placeHolder: "Pin a session, or follow your prompts",
    matchOnDetail: true,
  });
  if (choice) await engine.pin(choice.key);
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
}
