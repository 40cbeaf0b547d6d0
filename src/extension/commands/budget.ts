import vscode = require("vscode");

import { parseTokenCount } from "../../core/input/token-count";
import { exact } from "../../core/text";
import type { LimitSuggestion } from "../../core/usage/suggestions";
import type { App } from "../ui/app";
import { changeSetting } from "../ui/configuration";

const PERIODS: { label: string; setting: LimitSuggestion["setting"] }[] = [
  { label: "Five hours", setting: "budget.fiveHours" },
  { label: "Day", setting: "budget.daily" },
  { label: "Week", setting: "budget.weekly" },
];

export async function setBudget({ engine }: App): Promise<void> {
  // The suggestions must come from the user's own history.
  await engine.api.stopDemo();
  const current = (setting: string): number => vscode.workspace.getConfiguration("leeway").get(setting, 0);
  const period = await vscode.window.showQuickPick(
    PERIODS.map((each) => ({
      ...each,
      description: current(each.setting) ? `${exact(current(each.setting))} tokens` : "no limit",
    })),
    { title: "Set Budget", placeHolder: "Limits count input, cache writes and output, across all agents" },
  );
  if (!period) return;

  const title = `Set Budget: ${period.label}`;
  const suggestions = ((await engine.api.history())?.suggestions ?? []).filter(
    ({ setting }) => setting === period.setting,
  );
  const choices: (vscode.QuickPickItem & { tokens?: number })[] = [
    ...suggestions.map(({ label, tokens, why }) => ({ label, description: why, tokens })),
    { label: "Another amount…" },
    ...(current(period.setting) ? [{ label: "No limit", tokens: 0 }] : []),
  ];
  const choice = choices.length > 1 ? await vscode.window.showQuickPick(choices, { title }) : choices[0];
  const tokens = choice && (choice.tokens ?? (await askForAmount(title)));
  if (tokens !== undefined) await changeSetting(period.setting, tokens || undefined);
}

async function askForAmount(title: string): Promise<number | undefined> {
  const typed = await vscode.window.showInputBox({
    title,
    prompt: "How many tokens?",
    placeHolder: "2M",
    ignoreFocusOut: true,
    validateInput: readBack,
  });
  return typed === undefined ? undefined : parseTokenCount(typed);
}

function readBack(typed: string): string | vscode.InputBoxValidationMessage {
  const tokens = parseTokenCount(typed);
  if (tokens === undefined) return "Type an amount such as 500k, 2M or 1500000.";
  if (/^\d{1,3}\.\d+$/.test(typed.trim()))
    return "The point could mark thousands or a fraction. Add a unit, as in 1.5M or 150k.";
  return { message: `${exact(tokens)} tokens`, severity: vscode.InputBoxValidationSeverity.Info };
}
