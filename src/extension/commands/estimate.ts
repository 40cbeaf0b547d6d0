import vscode = require("vscode");

import { inputError } from "../../core/errors";
import { fileName, plural } from "../../core/text";
import { estimateSentence } from "../../present/estimate";
import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";

/** The Explorer passes the clicked file and all selected ones. The editor's menu passes only its own file. */
export async function estimate({ engine }: App, _clicked?: vscode.Uri, selected?: unknown): Promise<void> {
  const paths = Array.isArray(selected) ? selected.map((uri: vscode.Uri) => uri.fsPath) : [];
  const { name, parts } = paths.length
    ? {
        name: paths.length > 1 ? plural(paths.length, "file") : fileName(paths[0] as string),
        parts: paths.map((path) => ({ path })),
      }
    : inEditor();
  void SHOW_MESSAGE.information(
    estimateSentence(name, await engine.api.estimate({ parts, countAs: "session", skipsBinary: true })),
  );
}

function inEditor(): { name: string; parts: { text: string }[] } {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw inputError("Select some text, or right-click files in the Explorer");
  const selections = editor.selections
    .filter(({ isEmpty }) => !isEmpty)
    .map((selection) => editor.document.getText(selection));
  return selections.length
    ? { name: "Selection", parts: [{ text: selections.join("\n") }] }
    : { name: fileName(editor.document.fileName), parts: [{ text: editor.document.getText() }] };
}
