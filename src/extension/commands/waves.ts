import vscode = require("vscode");

import { inputError } from "../../core/errors";
import { isPlanPath } from "../../core/plan/tracking";
import type { App } from "../ui/app";

export async function planWaves({ engine, views }: App, clicked?: unknown): Promise<void> {
  const choice = clicked instanceof vscode.Uri ? clicked : await askForPlan(engine);
  if (choice === undefined) return;
  if (choice) {
    const document = await vscode.workspace.openTextDocument(choice);
    await engine.api.choosePlan({ path: document.fileName, text: document.isDirty ? document.getText() : undefined });
  }
  const { tasks, looksDone } = await engine.api.waves({});
  if (!tasks && !looksDone.length) throw inputError("This plan has no unfinished tasks");
  await views.reveal("waves");
}

/** Null stands for the plan in force, which stays. */
async function askForPlan(engine: App["engine"]): Promise<vscode.Uri | null | undefined> {
  const active = vscode.window.activeTextEditor?.document;
  if (active?.languageId === "markdown" && active.uri.scheme === "file") return active.uri;
  if ((await engine.api.check({ skipLedger: true })).check.capacity) return null;
  const read = await engine.api.planPath();
  if (read) return vscode.Uri.file(read);

  const files = await vscode.workspace.findFiles("**/*.md", "**/node_modules/**", 500);
  if (!files.length)
    throw inputError("There is no plan here. Open a Markdown file with tasks, or have your agent write one");
  const items = files.map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri }));
  items.sort((a, b) => Number(isPlanPath(b.label)) - Number(isPlanPath(a.label)));
  return (await vscode.window.showQuickPick(items, { title: "Plan Waves", placeHolder: "Which file is the plan?" }))
    ?.uri;
}
