import vscode = require("vscode");

import { SENSITIVITIES, type Sensitivity } from "../../core/dispatch/vocabulary";
import type { RouteRequest } from "../../core/routing/request";
import { adviceHeadline, answerSections } from "../../present/routing";
import { textSections } from "../../present/terminal";
import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";

const title = "Route a Task";

const TRAITS = [
  { id: "uncertain", label: "It is unclear how to do it" },
  { id: "costly", label: "A mistake would be costly" },
  { id: "complex", label: "It needs a lot of context" },
  { id: "unverifiable", label: "No test or check can confirm the result" },
  { id: "changes", label: "It changes files or other state" },
  { id: "judgement", label: "It is design, review or diagnosis" },
  { id: "critical", label: "It is a critical review" },
  {
    id: "retryable",
    label: "It is safe to try twice",
    description: "isolated, reversible, no external effects or paid tools",
  },
] as const;

const DATA: Record<Sensitivity, string> = {
  PUBLIC: "anyone may see it",
  INTERNAL: "ordinary project code",
  CONFIDENTIAL: "personal or customer data",
  RESTRICTED: "keys, credentials, identity numbers",
};

export async function routeTask({ engine, reports }: App): Promise<void> {
  const brief = await vscode.window.showInputBox({
    title,
    prompt: "What should the subagent do? It is scanned on this machine and not kept.",
  });
  const traits =
    brief &&
    (await vscode.window.showQuickPick(TRAITS, {
      title,
      placeHolder: "Tick what is true of the task",
      canPickMany: true,
    }));
  const classes = SENSITIVITIES.map((label) => ({ label, description: DATA[label] })).sort(
    (a, b) => Number(b.label === "INTERNAL") - Number(a.label === "INTERNAL"),
  );
  const data = traits && (await vscode.window.showQuickPick(classes, { title, placeHolder: "What data will it see?" }));
  if (!traits || !data) return;

  const has = (trait: (typeof TRAITS)[number]["id"]): boolean => traits.some(({ id }) => id === trait);
  const level = (trait: Parameters<typeof has>[0]): "high" | "low" => (has(trait) ? "high" : "low");
  const request: RouteRequest = {
    brief,
    sensitivity: data.label,
    task: {
      uncertainty: level("uncertain"),
      errorCost: level("costly"),
      contextComplexity: level("complex"),
      verifiable: !has("unverifiable"),
      sideEffects: has("changes"),
      judgement: has("judgement"),
      criticalReview: has("critical"),
    },
    cascade: has("retryable")
      ? { isolated: true, reversible: true, externalEffects: false, paidTools: false }
      : undefined,
  };
  const answer = await engine.api.route({ request, listedModels: await editorModels() });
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
