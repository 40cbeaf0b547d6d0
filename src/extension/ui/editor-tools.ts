// Offers the MCP server to the editor's own chat. Both interfaces are newer than the oldest editor that Leeway runs in.
import vscode = require("vscode");

import { affectsLeeway } from "./configuration";

interface Server {
  command: string;
  args: string[];
  env: Record<string, string>;
}

interface NewerApi {
  cursor?: {
    mcp?: { registerServer(config: { name: string; server: Server }): void; unregisterServer(name: string): void };
  };
  lm?: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { provideMcpServerDefinitions(): unknown[] },
    ): vscode.Disposable;
  };
  McpStdioServerDefinition: new (label: string, command: string, args: string[], env: Server["env"]) => unknown;
}

const NAME = "leeway";
const api = vscode as unknown as NewerApi;

export const canOfferTools = (): boolean => Boolean(api.cursor?.mcp ?? api.lm?.registerMcpServerDefinitionProvider);
export const offersTools = (): boolean => vscode.workspace.getConfiguration("leeway").get("editorTools", false);

export class EditorTools implements vscode.Disposable {
  readonly #listener = vscode.workspace.onDidChangeConfiguration((event) => affectsLeeway(event) && this.#update());
  #registration?: vscode.Disposable;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.#update();
  }

  dispose(): void {
    this.#listener.dispose();
    this.#registration?.dispose();
  }

  #update(): void {
    if (offersTools()) this.#registration ??= this.#register();
    else {
      this.#registration?.dispose();
      this.#registration = undefined;
    }
  }

  #register(): vscode.Disposable | undefined {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const args = [this.context.asAbsolutePath("dist/cli.js"), "mcp", ...(folder ? [folder] : [])];
    const server = { command: process.execPath, args, env: { ELECTRON_RUN_AS_NODE: "1" } };
    // Cursor's comes first, since there VS Code's may exist and do nothing.
    const cursor = api.cursor?.mcp;
    cursor?.registerServer({ name: NAME, server });
    if (cursor) return new vscode.Disposable(() => cursor.unregisterServer(NAME));
    return api.lm?.registerMcpServerDefinitionProvider?.(NAME, {
      provideMcpServerDefinitions: () => [
        new api.McpStdioServerDefinition("Leeway", server.command, server.args, server.env),
      ],
    });
  }
}
