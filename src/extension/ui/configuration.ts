import { dirname } from "node:path";
import type { Configuration } from "../../api/editor/contract";

import vscode = require("vscode");

const MIRRORED = "mirroredSettings";
const SECTION = "leeway";

export const affectsLeeway = (event: vscode.ConfigurationChangeEvent): boolean => event.affectsConfiguration(SECTION);

export const changeSetting = (name: string, value: unknown): Thenable<void> =>
  vscode.workspace.getConfiguration(SECTION).update(name, value, vscode.ConfigurationTarget.Global);

/** Only what the user has set is passed on, so that the defaults exist in one place. */
export function currentConfiguration(context: vscode.ExtensionContext): Configuration {
  const configuration = vscode.workspace.getConfiguration(SECTION);
  const names = Object.keys(context.extension.packageJSON.contributes.configuration.properties).map((key) =>
    key.slice(SECTION.length + 1),
  );
  const valuesAt = (level: "globalValue" | "workspaceValue"): Record<string, unknown> =>
    Object.fromEntries(
      names.map((name) => [name, configuration.inspect(name)?.[level]]).filter(([, value]) => value !== undefined),
    );
  const own = valuesAt("globalValue");
  const removed = context.globalState.get<string[]>(MIRRORED, []).map((name) => [name, null]);
  void context.globalState.update(MIRRORED, Object.keys(own));
  const configured = {
    machine: {
      env: { ...process.env },
      settings: { ...own, ...(vscode.workspace.isTrusted && valuesAt("workspaceValue")) },
      editorFolder: dirname(dirname(context.globalStorageUri.fsPath)),
    },
    roots:
      vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath) ?? [],
    isTrusted: vscode.workspace.isTrusted,
    mirrored: { ...Object.fromEntries(removed), ...own },
  };
  // The editor hands out proxies, which cannot be sent to a thread.
  return JSON.parse(JSON.stringify(configured));
}
