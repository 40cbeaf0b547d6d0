// The sidebar and the dashboard tab, which are one page in two layouts.
import vscode = require("vscode");

import { type FromView, type Part, type ToView, VIEW_COMMANDS } from "../../api/view-protocol";
import { plural } from "../../core/text";
import type { EngineClient } from "./engine-client";
import { loadPage } from "./page";

export class Views implements vscode.Disposable {
  readonly #registrations: vscode.Disposable[];
  /** Pages that have said they are ready, and have not been hidden since. */
  readonly #listening = new Set<vscode.Webview>();
  /** By session. Alerts that were there when a session was first shown are not news. */
  readonly #alertsSeen = new Map<string, number>();
  #sidebar?: vscode.WebviewView;
  #dashboard?: vscode.WebviewPanel;
  #toReveal?: Part;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly engine: EngineClient,
  ) {
    this.#registrations = [
      vscode.window.registerWebviewViewProvider("leeway.sidebar", {
        resolveWebviewView: (view) => this.#adoptSidebar(view),
      }),
      vscode.window.registerWebviewPanelSerializer("leeway.dashboard", {
        deserializeWebviewPanel: async (panel) => this.#adoptDashboard(panel),
      }),
      engine.onSnapshot((json) => {
        for (const webview of this.#listening) send(webview, { type: "snapshot", json });
      }),
      engine.onStatus(() => this.#updateBadge()),
    ];
  }

  async reveal(part?: Part): Promise<void> {
    const webview = this.#sidebar?.webview;
    if (part && webview && this.#listening.has(webview)) send(webview, { type: "reveal", part });
    else this.#toReveal = part;
    await vscode.commands.executeCommand("leeway.sidebar.focus");
  }

  openDashboard(): void {
    if (this.#dashboard) this.#dashboard.reveal();
    else this.#adoptDashboard(vscode.window.createWebviewPanel("leeway.dashboard", "Leeway", vscode.ViewColumn.Active));
  }

  dispose(): void {
    for (const registration of this.#registrations) registration.dispose();
  }

  #adoptSidebar(view: vscode.WebviewView): void {
    const { webview } = view;
    this.#sidebar = view;
    view.onDidChangeVisibility(() => view.visible || this.#forget(webview));
    view.onDidDispose(() => {
      this.#sidebar = undefined;
      this.#forget(webview);
    });
    this.#load(webview, "sidebar");
  }

  #adoptDashboard(panel: vscode.WebviewPanel): void {
    const { webview } = panel;
    this.#dashboard = panel;
    panel.iconPath = vscode.Uri.joinPath(this.context.extensionUri, "media/icon.png");
    panel.onDidChangeViewState(() => panel.visible || this.#forget(webview));
    panel.onDidDispose(() => {
      this.#dashboard = undefined;
      this.#forget(webview);
    });
    this.#load(webview, "dashboard");
  }

  #load(webview: vscode.Webview, layout: "sidebar" | "dashboard"): void {
    webview.onDidReceiveMessage((message: FromView) => this.#receive(webview, message));
    loadPage(webview, this.context.extensionUri, layout);
  }

  #forget(webview: vscode.Webview): void {
    this.#listening.delete(webview);
    if (!this.#listening.size) this.engine.setViewed(false);
  }

  #receive(webview: vscode.Webview, message: FromView): unknown {
    switch (message.type) {
      case "ready":
        this.#listening.add(webview);
        this.engine.setViewed(true);
        if (this.#toReveal) send(webview, { type: "reveal", part: this.#toReveal });
        this.#toReveal = undefined;
        return;
      case "command":
        return VIEW_COMMANDS.includes(message.name) && vscode.commands.executeCommand(`leeway.${message.name}`);
      case "copy":
        vscode.window.setStatusBarMessage("Copied", 2000);
        return vscode.env.clipboard.writeText(message.text);
      case "open-transcript":
        return vscode.commands.executeCommand("leeway.openTranscript", message.line);
      case "open-past":
        return vscode.commands.executeCommand("leeway.selectSession", message.session);
      case "alerts-seen":
        this.#alertsSeen.delete(this.engine.status?.session?.key ?? "");
        return this.#updateBadge();
    }
  }

  #updateBadge(): void {
    const { session, alerts } = this.engine.status ?? {};
    if (session && typeof alerts === "number" && !this.#alertsSeen.has(session.key))
      this.#alertsSeen.set(session.key, alerts);
    const unseen = Math.max(0, (alerts ?? 0) - (this.#alertsSeen.get(session?.key ?? "") ?? 0));
    if (this.#sidebar && unseen !== (this.#sidebar.badge?.value ?? 0))
      this.#sidebar.badge = { value: unseen, tooltip: plural(unseen, "new alert") };
  }
}

const send = (webview: vscode.Webview, message: ToView): void => void webview.postMessage(message);
