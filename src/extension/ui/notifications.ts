import { setTimeout as sleep } from "node:timers/promises";

import vscode = require("vscode");

import type { NoticeView } from "../../present/notices";
import type { App } from "./app";
import { changeSetting } from "./configuration";
import { actionLabel, takeAction } from "./move-action";
import { plain } from "./plain-text";

/** Windows race for each notice, and this lets the one that the user is looking at win. */
const HEAD_START_MS = 400;

export const SHOW_MESSAGE: Record<
  NoticeView["severity"],
  (text: string, ...choices: string[]) => Thenable<string | undefined>
> = {
  error: (text, ...choices) => vscode.window.showErrorMessage(plain(text), ...choices),
  warning: (text, ...choices) => vscode.window.showWarningMessage(plain(text), ...choices),
  information: (text, ...choices) => vscode.window.showInformationMessage(plain(text), ...choices),
};

export async function showNotice(
  { engine, views }: App,
  { key, session, setting, severity, text, action }: NoticeView,
): Promise<void> {
  if (!vscode.window.state.focused) await sleep(HEAD_START_MS);
  if (!(await engine.api.claimNotice(key))) return;
  const isDemo = engine.status?.demo;
  const choices = [action && actionLabel(action), "Show", setting && !isDemo && "Don’t Show These"].filter(
    (choice) => typeof choice === "string",
  );
  const choice = await SHOW_MESSAGE[severity](`${isDemo ? "Demo · " : ""}${text}`, ...choices);
  if (action && choice === actionLabel(action)) await takeAction(action, session);
  if (choice === "Don’t Show These" && setting) await changeSetting(setting, false);
  if (choice !== "Show") return;
  if (session && engine.status?.session?.key !== session) await engine.pin(session);
  await views.reveal(setting && setting !== "notify.alerts" ? "why" : "steps");
}
