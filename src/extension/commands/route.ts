import vscode = require("vscode");

import type { RouteRequest } from "../../core/routing/request";
import { taskWithTraits } from "../../core/routing/traits";
import { DATA_CHOICES, TRAIT_CHOICES } from "../../present/route-choices";
import { adviceHeadline, answerSections, routeAnswerView } from "../../present/routing";
import { textSections } from "../../present/terminal";
import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";

/** A click elsewhere must not lose the brief. */
const STEP = { title: "Route a Task", ignoreFocusOut: true };

export async function routeTask({ engine, reports }: App): Promise<void> {
  const brief = await vscode.window.showInputBox({
    ...STEP,
    prompt: "What should the subagent do? It is scanned on this machine and not kept.",
  });
  if (!brief) return;
  const ticked = await vscode.window.showQuickPick(TRAIT_CHOICES, {
    ...STEP,
    placeHolder: "Tick what is true of the task",
    canPickMany: true,
  });
  if (!ticked) return;
  const data = await vscode.window.showQuickPick(DATA_CHOICES, { ...STEP, placeHolder: "What data will it see?" });
  if (!data) return;

  const request: RouteRequest = { brief, sensitivity: data.label, ...taskWithTraits(ticked.map(({ trait }) => trait)) };
  const answer = routeAnswerView(await engine.api.route({ request, listedModels: await editorModels() }));
  const choices = [...(answer.redactedBrief ? ["Copy Redacted Brief"] : []), "Why?"];
  void SHOW_MESSAGE[answer.action === "dispatch" ? "information" : "warning"](
    `${adviceHeadline(answer)}.`,
    ...choices,
  ).then((choice) => {
    if (choice === "Why?") void reports.show("Routing Advice", textSections(answerSections(answer)));
    else if (choice) void vscode.env.clipboard.writeText(answer.redactedBrief ?? "");
  });
}

async function editorModels(): Promise<string[]> {
  try {
    return (await vscode.lm.selectChatModels()).map(({ id }) => id);
  } catch {
    // Cursor has the API's types but lists no models.
    return [];
  }
}
