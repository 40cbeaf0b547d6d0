// A handoff's checkpoint as an editable document. Until it is saved it lives in the window's state, which a reload keeps.
import { basename } from "node:path";
import type { Handoff } from "../../core/handoff/handoff";

import vscode = require("vscode");

const SCHEME = "leeway-handoff";
const KEY_PREFIX = "handoffPreview ";

interface Draft {
  handoff: Handoff;
  changedAt: number;
}

const keyOf = (uri: vscode.Uri): string => `${KEY_PREFIX}${uri.query}`;

const previewTabs = (): { tab: vscode.Tab; key: string }[] =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) =>
      tab.input instanceof vscode.TabInputText && tab.input.uri.scheme === SCHEME
        ? { tab, key: keyOf(tab.input.uri) }
        : [],
    );

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions("A handoff’s preview can only be edited, saved or discarded");
}

const withText = (handoff: Handoff, text: string): Handoff => ({
  ...handoff,
  checkpoint: { ...handoff.checkpoint, text },
});

/** Writing a draft, as auto-save does, changes no file. */
class Drafts implements vscode.FileSystemProvider {
  readonly onDidChangeFile = new vscode.EventEmitter<vscode.FileChangeEvent[]>().event;
  readonly readDirectory = (): [] => [];
  readonly watch = (): vscode.Disposable => vscode.Disposable.from();
  readonly createDirectory = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  constructor(private readonly state: vscode.Memento) {}

  get(uri: vscode.Uri): Draft {
    const draft = this.state.get<Draft>(keyOf(uri));
    if (!draft) throw vscode.FileSystemError.FileNotFound(uri);
    return draft;
  }

  async set(uri: vscode.Uri, handoff: Handoff): Promise<void> {
    await this.state.update(keyOf(uri), { handoff, changedAt: Date.now() });
  }

  open(): Draft[] {
    return previewTabs().flatMap(({ key }) => this.state.get<Draft>(key) ?? []);
  }

  async dropClosed(): Promise<void> {
    const open = previewTabs().map(({ key }) => key);
    const closed = this.state.keys().filter((key) => key.startsWith(KEY_PREFIX) && !open.includes(key));
    await Promise.all(closed.map((key) => this.state.update(key, undefined)));
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const { changedAt } = this.get(uri);
    return { type: vscode.FileType.File, ctime: changedAt, mtime: changedAt, size: this.readFile(uri).length };
  }

  readFile(uri: vscode.Uri): Uint8Array {
    return Buffer.from(this.get(uri).handoff.checkpoint.text);
  }

  writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    return this.set(uri, withText(this.get(uri).handoff, new TextDecoder().decode(content)));
  }
}

export class HandoffPreviews implements vscode.CodeLensProvider, vscode.Disposable {
  readonly #drafts: Drafts;
  readonly #registrations: vscode.Disposable;
  /** Those that the user is saving, as against auto-save. */
  readonly #asked = new Set<vscode.TextDocument>();
  readonly #finishing = new Set<vscode.TextDocument>();

  constructor(state: vscode.Memento) {
    this.#drafts = new Drafts(state);
    this.#registrations = vscode.Disposable.from(
      vscode.workspace.registerFileSystemProvider(SCHEME, this.#drafts, { isCaseSensitive: true }),
      vscode.languages.registerCodeLensProvider({ scheme: SCHEME }, this),
      vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
        const isAsked = reason === vscode.TextDocumentSaveReason.Manual && !this.#finishing.has(document);
        if (isAsked && document.uri.scheme === SCHEME) this.#asked.add(document);
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        if (this.#asked.delete(document)) void vscode.commands.executeCommand("leeway.saveHandoff", document.uri);
      }),
    );
  }

  /** The files that the open previews name. */
  paths(): string[] {
    return this.#drafts
      .open()
      .flatMap(({ handoff: { checkpoint, plan } }) => [checkpoint.path, ...(plan ? [plan.path] : [])]);
  }

  async show(handoff: Handoff): Promise<void> {
    await this.#drafts.dropClosed();
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path: `/${basename(handoff.checkpoint.path)}`,
      query: String(Date.now()),
    });
    await this.#drafts.set(uri, handoff);
    await vscode.window.showTextDocument(uri, { preview: false });
  }

  /** Gives `use` the handoff as the user has edited it, and closes the preview unless that fails. */
  async finish<T>(uri: vscode.Uri | undefined, use: (handoff: Handoff) => Promise<T>): Promise<T | undefined> {
    if (uri?.scheme !== SCHEME) return undefined;
    const document = await vscode.workspace.openTextDocument(uri);
    if (this.#finishing.has(document)) return undefined;
    this.#finishing.add(document);
    try {
      const result = await use(withText(this.#drafts.get(uri).handoff, document.getText()));
      // The editor would otherwise ask about the changes.
      if (document.isDirty) await document.save();
      await vscode.window.tabGroups.close(previewTabs().flatMap(({ tab, key }) => (key === keyOf(uri) ? tab : [])));
      await this.#drafts.dropClosed();
      return result;
    } finally {
      this.#finishing.delete(document);
    }
  }

  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const lens = (title: string, command: string): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [uri] });
    return [
      lens("Save the handoff", "leeway.saveHandoff"),
      lens("Discard", "leeway.discardHandoff"),
      lens("This is what the next session will know. Edit it if you like.", ""),
    ];
  }

  dispose(): void {
    this.#registrations.dispose();
  }
}
