import vscode = require("vscode");

import type { Verdict } from "../../core/verdict/verdict";
import { markdownLines } from "../../present/markdown";
import type { Status } from "../../present/snapshot";
import { TOOLTIP_COMMANDS } from "../../present/tooltip";
import type { EngineClient } from "./engine-client";

const LOOKS: Record<Verdict, { icon: string; colour?: string; background?: string }> = {
  stop: { icon: "error", colour: "errorForeground", background: "statusBarItem.errorBackground" },
  defer: { icon: "watch", colour: "errorForeground", background: "statusBarItem.errorBackground" },
  "new-session": { icon: "warning", colour: "list.warningForeground", background: "statusBarItem.warningBackground" },
  warn: { icon: "warning", colour: "list.warningForeground", background: "statusBarItem.warningBackground" },
  caution: { icon: "eye" },
  go: { icon: "dashboard" },
  unknown: { icon: "dashboard" },
};

export const verdictIcon = (verdict: Verdict): string => `$(${LOOKS[verdict].icon})`;

export function verdictThemeIcon(verdict: Verdict): vscode.ThemeIcon {
  const { icon, colour } = LOOKS[verdict];
  return new vscode.ThemeIcon(icon, colour ? new vscode.ThemeColor(colour) : undefined);
}

/** Setting anything on an item closes its open tooltip, so it is drawn only when its words change. */
function draw(item: vscode.StatusBarItem, verdict: Verdict, text: string, tooltip: string): void {
  const { background } = LOOKS[verdict];
  const label = `${verdictIcon(verdict)} ${text}`;
  if (item.text !== label || (item.tooltip as vscode.MarkdownString | undefined)?.value !== tooltip)
    Object.assign(item, {
      text: label,
      tooltip: Object.assign(new vscode.MarkdownString(tooltip), {
        isTrusted: { enabledCommands: Object.values(TOOLTIP_COMMANDS) },
      }),
      backgroundColor: background ? new vscode.ThemeColor(background) : undefined,
      accessibilityInformation: { label: `Leeway: ${text}` },
    }).show();
}

export class StatusItem implements vscode.Disposable {
  readonly #item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 100);
  readonly #others = vscode.window.createStatusBarItem("others", vscode.StatusBarAlignment.Right, 99.9);

  constructor(engine: EngineClient) {
    this.#item.name = "Leeway";
    this.#item.command = "leeway.sidebar.focus";
    this.#others.name = "Leeway: Other Sessions";
    this.#others.command = "leeway.sessions.focus";
    engine.onStatus((status) => this.#show(status));
    engine.onFailure((cause) => {
      this.#hideOthers();
      Object.assign(this.#item, {
        text: "$(warning) Leeway",
        tooltip: `Leeway’s engine is restarting, because ${cause}.`,
        backgroundColor: undefined,
      });
      this.#item.show();
    });
  }

  dispose(): void {
    this.#item.dispose();
    this.#others.dispose();
  }

  #show(status: Status): void {
    const { verdict, demo, text, tooltip, others } = status;
    draw(this.#item, verdict, `${demo ? "Demo: " : ""}${text || "Leeway"}`, tooltip);
    if (others) draw(this.#others, others.verdict, others.text, markdownLines(others.lines));
    else this.#hideOthers();
  }

  #hideOthers(): void {
    this.#others.hide();
    this.#others.text = "";
  }
}
