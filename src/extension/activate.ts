import vscode = require("vscode");

import type { App } from "./app";
import { registerCommands } from "./commands";
import { EditorTools } from "./editor-tools";
import { EngineClient } from "./engine-client";
import { HandoffPreviews } from "./handoff-preview";
import { showNotice } from "./notifications";
import { PlanLenses } from "./plan-lenses";
import { Reports } from "./reports";
import { StatusItem } from "./status-item";
import { Views } from "./views";

let engine: EngineClient | undefined;

export function activate(context: vscode.ExtensionContext): void {
  engine = new EngineClient(context);
  const app: App = {
    context,
    engine,
    reports: new Reports(),
    views: new Views(context, engine),
    previews: new HandoffPreviews(),
  };
  context.subscriptions.push(
    app.reports,
    app.views,
    app.previews,
    new StatusItem(engine),
    new PlanLenses(engine),
    new EditorTools(context),
    engine.onNotice((notice) => showNotice(app, notice)),
    ...registerCommands(app),
  );
  if (process.env.LEEWAY_DEMO) void vscode.commands.executeCommand("leeway.playDemo");
}

export const deactivate = (): Promise<void> | undefined => engine?.stop();
