import vscode = require("vscode");

import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";

export async function handOff(app: App, session?: unknown): Promise<void> {
  const handoff = await app.engine.api.handoff({ session: typeof session === "string" ? session : undefined });
  const document = await app.previews.show(handoff);
  void SHOW_MESSAGE.information(
    "This is what the next session will know. Edit it if you like; nothing is written until you save the handoff.",
    "Save Handoff",
  ).then((choice) => choice && vscode.commands.executeCommand("leeway.finishHandoff", document, true));
}

export async function finishHandoff(
  { engine, previews }: App,
  document: vscode.TextDocument,
  save: boolean,
): Promise<void> {
  const handoff = previews.edited(document);
  if (handoff && save) await engine.api.saveHandoff(handoff);
  await previews.close(document);
  if (!handoff || !save) return;

  await vscode.env.clipboard.writeText(handoff.resumePrompt);
  const paths = [handoff.checkpoint, handoff.plan].flatMap((file) =>
    file ? vscode.workspace.asRelativePath(file.path) : [],
  );
  const command = engine.status?.demo ? null : handoff.command;
  void SHOW_MESSAGE.information(
    `The resume prompt is copied. Paste it into a new session. It points to ${paths.join(" and ")}.`,
    ...(command ? ["New Session"] : []),
  ).then((choice) => {
    if (!choice || !command) return;
    const terminal = vscode.window.createTerminal({ name: command, cwd: handoff.cwd });
    terminal.show();
    // The prompt holds text from the transcript, so it is pasted by the user and never passes through a shell.
    terminal.sendText(command);
  });
}
