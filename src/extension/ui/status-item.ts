import vscode = require("vscode");

import { plural } from "../../core/text";
import type { Verdict } from "../../core/verdict/verdict";
import { escapeMarkdown } from "../../present/format";
import { markdownLines } from "../../present/markdown";
import type { Status } from "../../present/snapshot";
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
      tooltip: new vscode.MarkdownString(tooltip),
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
    const { verdict, demo, text, others } = status;
    draw(this.#item, verdict, `${demo ? "Demo: " : ""}${text || "Leeway"}`, tooltipOf(status));
    if (others) draw(this.#others, others.verdict, others.text, markdownLines(others.lines));
    else this.#hideOthers();
  }

  #hideOthers(): void {
    this.#others.hide();
    this.#others.text = "";
  }
}

function tooltipOf({ headline, advice, lead, meters, cost, session, isPinned, problems }: Status): string {
  const figures = [...meters, ...(cost ? [{ label: "Next request", ...cost }] : [])];
  return [
    `**${headline}.** ${escapeMarkdown(`${lead.join(" ")} ${advice}`)}`,
    markdownLines(figures.map(({ label, value, detail }) => ({ label, text: `${value} · ${detail}` }))),
    session && escapeMarkdown(`${session.agent} · ${session.title}`),
    isPinned && "It is pinned, so the view does not follow your prompts. Unpin it in the list of sessions.",
    problems && `Leeway has a note on ${plural(problems, "file")}, in the sidebar.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
