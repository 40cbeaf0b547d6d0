import vscode = require("vscode");

import type { MoveAction } from "../../present/verdict";

export const actionLabel = (action: MoveAction): string => (action.kind === "copy" ? action.label : "Hand Off");

export async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage("Copied", 2000);
}

/** With no session named, that on show is meant. */
export async function takeAction(action: MoveAction, session?: string): Promise<void> {
  await (action.kind === "copy" ? copy(action.command) : vscode.commands.executeCommand("leeway.handOff", session));
}
