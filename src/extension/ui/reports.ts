// Reports are read-only documents in memory. The editor logs an output channel to disk, and backs up an untitled file.
import vscode = require("vscode");

const SCHEME = "leeway-report";

export class Reports implements vscode.TextDocumentContentProvider, vscode.Disposable {
  readonly #texts = new Map<string, string>();
  readonly #changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.#changed.event;
  readonly #registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);

  /** The editor remembers the names of tabs, so a name must hold nothing of the user's. */
  async show(name: "Session Check" | "Session Report" | "Routing Advice" | "Diagnostics", text: string): Promise<void> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/Leeway ${name}` });
    this.#texts.set(uri.path, `${text}\n`);
    this.#changed.fire(uri);
    await vscode.window.showTextDocument(uri);
  }

  provideTextDocumentContent({ path }: vscode.Uri): string {
    return this.#texts.get(path) ?? "Reports are not kept. Run the command again to see this one.\n";
  }

  dispose(): void {
    this.#registration.dispose();
    this.#changed.dispose();
  }
}
