// The line above a plan file that says how many tasks are left and whether they fit.
import vscode = require("vscode");

import { looksLikePlan } from "../../core/plan/tracking";
import { capacityInBrief } from "../../present/waves";
import type { EngineClient } from "./engine-client";
import { plain } from "./plain-text";

export class PlanLenses implements vscode.CodeLensProvider, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.#changed.event;
  readonly #registration = vscode.languages.registerCodeLensProvider({ language: "markdown", scheme: "file" }, this);

  constructor(private readonly engine: EngineClient) {
    let basis = "";
    engine.onStatus(({ session }) => {
      const latest = `${session?.context} ${vscode.workspace.getConfiguration("leeway").get("waveSize")}`;
      if (latest !== basis) this.#changed.fire();
      basis = latest;
    });
  }

  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const text = document.getText();
    if (!looksLikePlan(document.fileName, text)) return [];
    // A file with no tasks is no plan, and gets no line.
    const question = { plan: { path: document.fileName, text }, skipLedger: true };
    const check = (await this.engine.api.check(question).catch(() => undefined))?.check;
    if (!check?.capacity) return [];
    const title = plain(`Leeway: ${capacityInBrief(check.capacity, check.context)}`);
    return [
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
        title,
        command: "leeway.planWaves",
        arguments: [document.uri],
      }),
    ];
  }

  dispose(): void {
    this.#registration.dispose();
  }
}
