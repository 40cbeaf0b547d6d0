import vscode = require("vscode");

import { MOST_TASKS } from "../../core/plan/task";
import type { SignalCounts } from "../../core/session/signal-counts";
import { isAtLeast } from "../../core/verdict/verdict";
import { checkText } from "../../present/check";
import { SIGNAL_CHOICES } from "../../present/signals";
import { verdictLine } from "../../present/verdict";
import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";

export async function checkSession({ engine, reports }: App): Promise<void> {
  const { check: known } = await engine.api.check({ skipLedger: true });
  const signals = known.context ? undefined : await tickSignals();
  if (!known.context && !signals) return;
  const planned = known.capacity?.origin === "plan" ? String(known.capacity.tasks) : "";
  const typed = await vscode.window.showInputBox({
    title: "Should I start a new session?",
    prompt: planned
      ? "How many tasks are still to do? This is the number left in the session’s plan."
      : "How many tasks are still to do? Leave it empty if there is no plan.",
    value: planned,
    validateInput: (value) =>
      /^\d*$/.test(value.trim()) && Number(value) <= MOST_TASKS
        ? undefined
        : `Type a whole number up to ${MOST_TASKS}, or nothing.`,
  });
  if (typed === undefined) return;

  const { check, session } = await engine.api.check({
    signals,
    tasks: typed.trim() === planned ? undefined : Number(typed),
  });
  const report = checkText(check, session);
  const choices = [...(check.newSession && known.context ? ["Hand Off"] : []), "Full Report"];
  const severity = isAtLeast(check.verdict, "warn") ? "warning" : "information";
  void SHOW_MESSAGE[severity](verdictLine(check), ...choices).then((choice) => {
    if (choice === "Hand Off") void vscode.commands.executeCommand("leeway.handOff");
    if (choice === "Full Report") void reports.show("Session Check", report);
  });
}

async function tickSignals(): Promise<Partial<SignalCounts> | undefined> {
  const ticked = await vscode.window.showQuickPick(SIGNAL_CHOICES, {
    title: "Should I start a new session?",
    placeHolder: "No transcript was found. Tick what has happened in your conversation so far.",
    canPickMany: true,
  });
  return (
    ticked &&
    Object.assign({}, ...SIGNAL_CHOICES.filter((choice) => ticked.includes(choice)).map(({ counts }) => counts))
  );
}
