import { setTimeout as sleep } from "node:timers/promises";

import vscode = require("vscode");

import type { WindowNotice } from "../../api/editor/contract";
import { turnToNotify } from "../../core/verdict/notices";
import type { NoticeView } from "../../present/notices";
import type { App } from "./app";
import { changeSetting } from "./configuration";
import { actionLabel, takeAction } from "./move-action";
import { plain } from "./plain-text";

export const SHOW_MESSAGE: Record<
  NoticeView["severity"],
  (text: string, ...choices: string[]) => Thenable<string | undefined>
> = {
  error: (text, ...choices) => vscode.window.showErrorMessage(plain(text), ...choices),
  warning: (text, ...choices) => vscode.window.showWarningMessage(plain(text), ...choices),
  information: (text, ...choices) => vscode.window.showInformationMessage(plain(text), ...choices),
};

async function untilFocused(): Promise<void> {
  if (vscode.window.state.focused) return;
  await new Promise<void>((resolve) => {
    const listening = vscode.window.onDidChangeWindowState(
      ({ focused }) => focused && resolve(void listening.dispose()),
    );
  });
}

export async function showNotice(
  { engine, views }: App,
  { key, session, setting, severity, text, action, place }: WindowNotice,
): Promise<void> {
  const { wait, needsFocus } = turnToNotify(place, vscode.window.state.focused);
  await sleep(wait);
  if (needsFocus) await untilFocused();
  if (!(await engine.api.noticeHolds(key)) || !(await engine.api.claimNotice(key))) return;
  const isDemo = engine.status?.demo;
  const choices = [action && actionLabel(action), "Show", setting && !isDemo && "Don’t Show These"].filter(
    (choice) => typeof choice === "string",
  );
  const choice = await SHOW_MESSAGE[severity](`${isDemo ? "Demo · " : ""}${text}`, ...choices);
  if (choice === "Don’t Show These" && setting) return changeSetting(setting, false);
  if (!choice) return;
  // The editor lets no extension take a notification back, so its advice may have been overtaken since.
  if (action && choice === actionLabel(action)) {
    if (await engine.api.noticeHolds(key)) return takeAction(action, session);
    vscode.window.setStatusBarMessage("That advice no longer holds", 5000);
  }
  if (session && engine.status?.session?.key !== session) await engine.api.show(session);
  await views.reveal(setting && setting !== "notify.alerts" ? "why" : "steps");
}
