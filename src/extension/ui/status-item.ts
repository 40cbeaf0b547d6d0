import vscode = require("vscode");

import { plural } from "../../core/text";
import type { Verdict } from "../../core/verdict/verdict";
import { escapeMarkdown } from "../../present/format";
import { markdownLines } from "../../present/markdown";
import type { Status } from "../../present/snapshot";
import type { EngineClient } from "./engine-client";

const LOOKS: Record<Verdict, { icon: string; background?: string }> = {
  stop: { icon: "error", background: "statusBarItem.errorBackground" },
  defer: { icon: "watch", background: "statusBarItem.errorBackground" },
  "new-session": { icon: "warning", background: "statusBarItem.warningBackground" },
  warn: { icon: "warning", background: "statusBarItem.warningBackground" },
  caution: { icon: "eye" },
  go: { icon: "dashboard" },
  unknown: { icon: "dashboard" },
};

export const verdictIcon = (verdict: Verdict): string => `$(${LOOKS[verdict].icon})`;

export class StatusItem implements vscode.Disposable {
  readonly #item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 100);
  #shown = "";

  constructor(engine: EngineClient) {
    this.#item.name = "Leeway";
    this.#item.command = "leeway.sidebar.focus";
    engine.onStatus((status) => this.#show(status));
    engine.onFailure((cause) => {
      this.#shown = "";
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
  }

  #show(status: Status): void {
    const { icon, background } = LOOKS[status.verdict];
    const text = `${status.demo ? "Demo: " : ""}${status.text || "Leeway"}`;
    const tooltip = tooltipOf(status);
    // Setting anything closes an open tooltip.
    if (text + tooltip === this.#shown) return;
    this.#shown = text + tooltip;
    this.#item.text = `$(${icon}) ${text}`;
    this.#item.tooltip = new vscode.MarkdownString(tooltip);
    this.#item.backgroundColor = background ? new vscode.ThemeColor(background) : undefined;
    this.#item.accessibilityInformation = { label: `Leeway: ${text}` };
    this.#item.show();
  }
}

function tooltipOf({ headline, advice, lead, meters, cost, session, problems }: Status): string {
  const figures = [...meters, ...(cost ? [{ label: "Next request", ...cost }] : [])];
  return [
    `**${headline}.** ${escapeMarkdown(`${lead.join(" ")} ${advice}`)}`,
    markdownLines(figures.map(({ label, value, detail }) => ({ label, text: `${value} · ${detail}` }))),
    session && escapeMarkdown(`${session.agent} · ${session.title}`),
    problems && `Leeway has a note on ${plural(problems, "file")}, in the sidebar.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
