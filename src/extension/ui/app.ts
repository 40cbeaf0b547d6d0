import type * as vscode from "vscode";
import type { EngineClient } from "./engine-client";
import type { HandoffPreviews } from "./handoff-preview";
import type { Reports } from "./reports";
import type { Views } from "./views";

/** What commands work with. */
export interface App {
  context: vscode.ExtensionContext;
  engine: EngineClient;
  views: Views;
  previews: HandoffPreviews;
  reports: Reports;
}
