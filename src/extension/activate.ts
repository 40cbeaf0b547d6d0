import vscode = require("vscode");

import { registerCommands } from "./commands";
import type { App } from "./ui/app";
import { EditorTools } from "./ui/editor-tools";
import { EngineClient } from "./ui/engine-client";
import { HandoffPreviews } from "./ui/handoff-preview";
import { showNotice } from "./ui/notifications";
import { PlanLenses } from "./ui/plan-lenses";
import { Reports } from "./ui/reports";
import { SessionTree } from "./ui/session-tree";
import { StatusItem } from "./ui/status-item";
import { Views } from "./ui/views";

let engine: EngineClient | undefined;

export function activate(context: vscode.ExtensionContext): void {
  engine = new EngineClient(context);
  const app: App = {
    context,
    engine,
    reports: new Reports(),
    views: new Views(context, engine),
    previews: new HandoffPreviews(context.workspaceState),
  };
  context.subscriptions.push(
    app.reports,
    app.views,
    app.previews,
    new StatusItem(engine),
    new SessionTree(engine),
    new PlanLenses(engine),
    new EditorTools(context),
    engine.onNotice((notice) => showNotice(app, notice)),
    ...registerCommands(app),
  );
  if (process.env.LEEWAY_DEMO) void vscode.commands.executeCommand("leeway.playDemo");
}

export const deactivate = (): Promise<void> | undefined => engine?.stop();
