// The list of sessions under the sidebar. A node is a session's key, or a group's title.
import vscode = require("vscode");

import { escapeMarkdown } from "../../present/format";
import { markdownLines } from "../../present/markdown";
import { needAction, type SessionList, type SessionRow, sessionGroups } from "../../present/sessions";
import type { EngineClient } from "./engine-client";
import { plain } from "./plain-text";
import { verdictThemeIcon } from "./status-item";

/** The editor draws a change at once only after 200 ms without one, and puts off a stream of them until it ends. */
const REDRAW_PAUSE_MS = 210;

export class SessionTree implements vscode.TreeDataProvider<string>, vscode.Disposable {
  readonly #changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.#changes.event;
  readonly #view = vscode.window.createTreeView("leeway.sessions", { treeDataProvider: this });
  #groups = new Map<string, string[]>();
  #items = new Map<string, vscode.TreeItem>();
  #drawn = "";
  #latest?: SessionList;
  #pause?: NodeJS.Timeout;

  constructor(engine: EngineClient) {
    engine.onStatus(({ sessions }) => {
      this.#latest = sessions;
      this.#draw();
    });
  }

  getChildren(group?: string): string[] {
    return group === undefined ? [...this.#groups.keys()] : (this.#groups.get(group) ?? []);
  }

  getTreeItem(node: string): vscode.TreeItem {
    return (
      this.#items.get(node) ?? { id: node, label: node, collapsibleState: vscode.TreeItemCollapsibleState.Expanded }
    );
  }

  dispose(): void {
    clearTimeout(this.#pause);
    this.#view.dispose();
  }

  #draw(): void {
    const list = this.#latest;
    if (!list || this.#pause) return;
    const groups = sessionGroups(list);
    const items = list.sessions.map((row) => [row.key, itemOf(row)] as const);
    const message = list.sessions.length ? list.note : list.answer;
    // A redrawn row loses its open tooltip.
    const drawn = JSON.stringify([message, items, groups.map(({ rows }) => rows.length)]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#groups = new Map(groups.map(({ title, rows }) => [title, rows.map(({ key }) => key)]));
    this.#items = new Map(items);
    this.#changes.fire(undefined);
    this.#pause = setTimeout(() => {
      this.#pause = undefined;
      this.#draw();
    }, REDRAW_PAUSE_MS);
    const troubled = list.sessions.filter(({ needsAction }) => needsAction).length;
    if (message !== (this.#view.message ?? "")) this.#view.message = message;
    if (troubled !== (this.#view.badge?.value ?? 0))
      this.#view.badge = { value: troubled, tooltip: needAction(troubled) };
  }
}

function itemOf(row: SessionRow): vscode.TreeItem {
  const { key, title, label, context, verdict, headline, reason, details, brief, action, needsAction, isPinned } = row;
  const move = action && (action.kind === "copy" ? "compact" : "restart");
  return {
    id: key,
    label: plain(label),
    description: plain(brief),
    iconPath: verdictThemeIcon(verdict),
    tooltip: new vscode.MarkdownString(
      [escapeMarkdown(title), `**${headline}.** ${escapeMarkdown(reason)}`, markdownLines(details)].join("\n\n"),
    ),
    // The manifest's menus choose a row's actions by these words.
    contextValue: ["session", move, needsAction && "trouble", isPinned ? "pinned" : "loose"].filter(Boolean).join(" "),
    command: { command: "leeway.showSession", title: "Show", arguments: [key] },
    accessibilityInformation: { label: `${title}, ${context}, ${brief}` },
  };
}
