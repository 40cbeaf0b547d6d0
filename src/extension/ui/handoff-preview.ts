// A handoff's checkpoint as an editable document, with the buttons that save or drop it.
import type { Handoff } from "../../core/handoff/handoff";

import vscode = require("vscode");

export class HandoffPreviews implements vscode.CodeLensProvider, vscode.Disposable {
  readonly #open = new Map<vscode.TextDocument, Handoff>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.#changed.event;
  readonly #registrations = [
    vscode.languages.registerCodeLensProvider({ scheme: "untitled", language: "markdown" }, this),
    vscode.workspace.onDidCloseTextDocument((document) => this.#open.delete(document)),
  ];

  async show(handoff: Handoff): Promise<vscode.TextDocument> {
    const document = await vscode.workspace.openTextDocument({
      language: "markdown",
      content: handoff.checkpoint.text,
    });
    this.#open.set(document, handoff);
    this.#changed.fire();
    await vscode.window.showTextDocument(document);
    return document;
  }

  /** The handoff as the user has edited it. */
  edited(document: vscode.TextDocument): Handoff | undefined {
    const handoff = this.#open.get(document);
    return handoff && { ...handoff, checkpoint: { ...handoff.checkpoint, text: document.getText() } };
  }

  async close(document: vscode.TextDocument): Promise<void> {
    if (!this.#open.delete(document)) return;
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const lens = (title: string, save: boolean): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
        title,
        command: "leeway.finishHandoff",
        arguments: [document, save],
      });
    return this.#open.has(document)
      ? [lens("$(check) Save the handoff and copy the resume prompt", true), lens("Discard", false)]
      : [];
  }

  dispose(): void {
    for (const registration of this.#registrations) registration.dispose();
  }
}
