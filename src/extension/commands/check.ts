import vscode = require("vscode");

import type { Capacity } from "../../core/context/capacity";
import { MOST_TASKS } from "../../core/plan/task";
import type { SignalCounts } from "../../core/session/signal-counts";
import { isAtLeast } from "../../core/verdict/verdict";
import { checkText, whyText } from "../../present/check";
import { SIGNAL_CHOICES } from "../../present/signals";
import { moveAction, verdictLine } from "../../present/verdict";
import type { App } from "../ui/app";
import { actionLabel, takeAction } from "../ui/move-action";
import { SHOW_MESSAGE } from "../ui/notifications";

export async function checkSession({ engine, reports }: App): Promise<void> {
  const { check: known, session } = await engine.api.check({ skipLedger: true });
  const signals = known.context ? undefined : await tickSignals();
  if (!known.context && !signals) return;
  const { capacity } = known;
  const planned = capacity?.origin === "plan" ? String(capacity.tasks) : "";
  const typed = await vscode.window.showInputBox({
    title: "Should I start a new session?",
    prompt: `How many tasks are still to do? ${taskHint(capacity)}`,
    value: planned,
    validateInput: (value) =>
      /^\d*$/.test(value.trim()) && Number(value) <= MOST_TASKS
        ? undefined
        : `Type a whole number up to ${MOST_TASKS}, or nothing.`,
  });
  if (typed === undefined) return;

  const tasks = typed.trim() ? Number(typed) : undefined;
  const isChanged = typed.trim() !== planned;
  if (session && isChanged) await engine.api.setTasksLeft({ session: session.key, tasks });
  const { check } = await engine.api.check({ signals, tasks: !session && isChanged ? tasks : undefined });
  const action = moveAction(check);
  const choices = [...(action ? [actionLabel(action)] : []), "Full Report"];
  const severity = isAtLeast(check.verdict, "warn") ? "warning" : "information";
  void SHOW_MESSAGE[severity](verdictLine(check), ...choices).then((choice) => {
    if (choice === "Full Report")
      void reports.show("Session Check", `${checkText(check, session)}\n\n${whyText(check)}`);
    else if (choice && action) void takeAction(action);
  });
}

function taskHint(capacity: Capacity | null): string {
  if (capacity?.isTyped) return "This is the number that you typed before. Empty it to clear that.";
  return capacity?.origin === "plan" ? "This is the number left in the plan." : "Leave it empty if there is no plan.";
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
