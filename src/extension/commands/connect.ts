import vscode = require("vscode");

import type { Direction } from "../../api/contract";
import { listed } from "../../core/text";
import type { App } from "../ui/app";
import { changeSetting } from "../ui/configuration";
import { canOfferTools, offersTools } from "../ui/editor-tools";
import { SHOW_MESSAGE } from "../ui/notifications";

import { plain } from "../ui/plain-text";

const SCHEME = "leeway-change";
const VERBS = { connect: "Connect", disconnect: "Disconnect" };

export async function changeConnection(app: App, direction: Direction): Promise<void> {
  const { engine } = app;
  const isConnecting = direction === "connect";
  const verb = VERBS[direction];
  const agents = (await engine.api.connectableAgents()).map(({ name, label, connected, installed, problem }) => ({
    name: name as string | undefined,
    label,
    // One whose settings cannot be read may be connected, and choosing it shows the whole reason.
    connected: connected || problem !== undefined,
    description: connected ? "connected" : installed ? "" : "not found on this machine",
    detail: problem,
  }));
  const editor = {
    name: undefined,
    label: "This editor’s chat",
    connected: offersTools(),
    description: "Leeway’s MCP tools; no file is changed",
  };
  const choices = [...agents, ...(canOfferTools() ? [editor] : [])].filter(
    ({ connected }) => isConnecting || connected,
  );
  if (!choices.length) return void SHOW_MESSAGE.information("No agent is connected.");

  const choice = await vscode.window.showQuickPick(choices, {
    title: `${verb} Agent`,
    placeHolder: "You see the exact change before it is made",
  });
  if (!choice) return;
  if (!choice.name) {
    await changeSetting("editorTools", isConnecting || undefined);
    return void SHOW_MESSAGE.information(
      `Leeway’s tools are ${isConnecting ? "now" : "no longer"} offered to this editor’s chat.`,
    );
  }
  await changeConnectionOf(app, choice.name, direction);
}

export async function changeConnectionOf({ engine }: App, agent: string, direction: Direction): Promise<void> {
  const verb = VERBS[direction];
  const change = { agent, direction };
  const { diff, files, label } = await engine.api.changeConnection({ ...change, apply: false });
  const question = `${verb} ${label}? This changes ${listed(files)} as shown.`;
  if (diff && !(await isConfirmed(`${verb} ${label}.diff`, diff, question, verb))) return;
  void SHOW_MESSAGE.information((await engine.api.changeConnection({ ...change, apply: true })).outcome);
  await vscode.commands.executeCommand("setContext", "leeway.isConnected", direction === "connect");
}

async function isConfirmed(title: string, diff: string, question: string, verb: string): Promise<boolean> {
  const uri = vscode.Uri.from({ scheme: SCHEME, path: title, query: String(Date.now()) });
  const provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: () => diff,
  });
  await vscode.window.showTextDocument(uri);
  // A notification would hide itself while the user reads.
  const answer = await vscode.window.showQuickPick([verb, "Cancel"], { title: plain(question), ignoreFocusOut: true });
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.scheme === SCHEME),
  );
  provider.dispose();
  return answer === verb;
}
