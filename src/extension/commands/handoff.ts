import vscode = require("vscode");

import { agentToConnect, howToResume } from "../../present/resuming";
import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";
import { changeConnectionOf } from "./connect";

const NEW_SESSION = "New Session";

const activeUri = (): vscode.Uri | undefined => vscode.window.activeTextEditor?.document.uri;

export async function handOff({ engine, previews }: App, session?: unknown): Promise<void> {
  const question = { session: typeof session === "string" ? session : undefined, reserved: previews.paths() };
  await previews.show(await engine.api.handoff(question));
  await vscode.commands.executeCommand("setContext", "leeway.hasPreviewed", true);
}

export const discardHandoff = ({ previews }: App, uri = activeUri()): Promise<void> =>
  previews.finish(uri, async () => {});

export async function saveHandoff(app: App, uri = activeUri()): Promise<void> {
  const { engine, previews } = app;
  const written = await previews.finish(uri, (handoff) => engine.api.saveHandoff(handoff));
  if (!written) return;
  await vscode.env.clipboard.writeText(written.resumePrompt);

  const saved = engine.status?.demo ? { ...written, delivery: null, command: null } : written;
  const { folder, command, cwd, delivery } = saved;
  const agent = agentToConnect(saved);
  const next = howToResume(saved, { isCopied: true, hasButton: true });
  const choice = await SHOW_MESSAGE.information(
    `The handoff is saved in ${vscode.workspace.asRelativePath(folder)}. ${next}`,
    ...(command ? [NEW_SESSION] : []),
    ...(agent ? [`Connect ${delivery?.label}`] : []),
  );
  if (choice === NEW_SESSION && command) startInTerminal(command, cwd);
  else if (choice && agent) await changeConnectionOf(app, agent, "connect");
}

/** The resume prompt holds text from the transcript, so it never passes through a shell. */
function startInTerminal(command: string, cwd: string): void {
  const terminal = vscode.window.createTerminal({ name: command, cwd });
  terminal.show();
  terminal.sendText(command);
}
