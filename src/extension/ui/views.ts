// The sidebar and the dashboard tab, which are one page in two layouts.
import vscode = require("vscode");

import { connect } from "../../api/editor/rpc";
import type { PageApi, PageEvents, PagePart } from "../../api/editor/view-protocol";
import { PAGE_QUERIES, VIEW_COMMANDS } from "../../api/editor/view-protocol";
import { plural } from "../../core/text";
import type { EngineClient } from "./engine-client";
import { copy } from "./move-action";
import { loadPage } from "./page";

export class Views implements vscode.Disposable {
  readonly #registrations: vscode.Disposable[];
  /** Pages that have said they are ready, and have not been hidden since. */
  readonly #listening = new Map<vscode.Webview, PageEvents>();
  /** By session. Alerts that were there when a session was first shown are not news. */
  readonly #alertsSeen = new Map<string, number>();
  #sidebar?: vscode.WebviewView;
  #dashboard?: vscode.WebviewPanel;
  #toReveal?: PagePart;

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
        for (const page of this.#listening.values()) page.onSnapshot(json);
      }),
      engine.onStatus(() => this.#updateBadge()),
    ];
  }

  async reveal(part?: PagePart): Promise<void> {
    const page = this.#sidebar && this.#listening.get(this.#sidebar.webview);
    if (part && page) page.onReveal(part);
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
    const port = {
      postMessage: (message: unknown) => void webview.postMessage(message),
      on: (_: "message", listener: (message: unknown) => void) => webview.onDidReceiveMessage(listener),
    };
    const api = this.#apiFor(layout, () => this.#greet(webview, page));
    const page: PageEvents = connect<PageEvents, PageApi>(port, api, ["onSnapshot", "onReveal"]);
    loadPage(webview, this.context.extensionUri, layout);
  }

  #forget(webview: vscode.Webview): void {
    this.#listening.delete(webview);
    if (!this.#listening.size) this.engine.setViewed(false);
  }

  #greet(webview: vscode.Webview, page: PageEvents): void {
    this.#listening.set(webview, page);
    this.engine.setViewed(true);
    if (this.#toReveal) page.onReveal(this.#toReveal);
    this.#toReveal = undefined;
  }

  #apiFor(layout: "sidebar" | "dashboard", ready: () => void): PageApi {
    const execute = (name: string, ...args: unknown[]): Thenable<unknown> =>
      vscode.commands.executeCommand(`leeway.${name}`, ...args);
    // A list that closes gives the focus to the open file, where the next keys would be typed.
    const ask = (name: string, ...args: unknown[]): void =>
      void execute(name, ...args).then(() => {
        if (layout === "sidebar") this.#sidebar?.show();
      });
    // The engine is looked up at each call, since its thread may have been restarted.
    const queries = PAGE_QUERIES.map((name) => [name, (question: never) => this.engine.api[name](question)]);
    return {
      ...Object.fromEntries(queries),
      ready,
      run(command) {
        if (VIEW_COMMANDS.includes(command)) (command === "selectSession" ? ask : execute)(command);
      },
      copy: (text) => void copy(text),
      openTranscript: (line) => void execute("openTranscript", line),
      showSession: (key) => void execute("showSession", key),
      openPastReport: (id) => void execute("openPastReport", id),
      exportHistory: (question) => ask("export", question),
      markAlertsSeen: () => {
        this.#alertsSeen.delete(this.engine.status?.session?.key ?? "");
        this.#updateBadge();
      },
    } satisfies Omit<PageApi, (typeof PAGE_QUERIES)[number]>;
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
