import vscode = require("vscode");

import { causeOf, isInputError } from "../../core/errors";
import { diagnosticSections } from "../../present/diagnostics";
import { tokenSummary } from "../../present/markdown";
import { reportView } from "../../present/report";
import { textSections } from "../../present/terminal";
import type { App } from "../ui/app";
import { SHOW_MESSAGE } from "../ui/notifications";
import { setBudget } from "./budget";
import { checkSession } from "./check";
import { changeConnection } from "./connect";
import { estimate } from "./estimate";
import { exportData } from "./export";
import { discardHandoff, handOff, saveHandoff } from "./handoff";
import { routeTask } from "./route";
import { openTranscript, SESSION_COMMANDS, selectSession } from "./sessions";
import { planWaves } from "./waves";

const COMMANDS: Record<string, (app: App, ...args: never[]) => unknown> = {
  checkSession,
  selectSession,
  ...SESSION_COMMANDS,
  openTranscript,
  setBudget,
  planWaves,
  handOff,
  saveHandoff,
  discardHandoff,
  routeTask,
  estimate,
  export: exportData,
  connectAgent: (app) => changeConnection(app, "connect"),
  disconnectAgent: (app) => changeConnection(app, "disconnect"),
  showWhy: ({ views }) => views.reveal("why"),
  openDashboard: ({ views }) => views.openDashboard(),
  async copySummary({ engine }) {
    await vscode.env.clipboard.writeText(tokenSummary(reportView(await engine.api.report({}))));
    vscode.window.setStatusBarMessage("Token summary copied as Markdown", 3000);
  },
  async openPastReport({ engine, reports }, id: string) {
    const { text } = await engine.api.pastReport(id);
    if (text) await reports.show("Session Report", text);
  },
  async playDemo({ engine, views }) {
    await Promise.all([engine.api.playDemo(), views.reveal()]);
  },
  /** For the walkthrough, whose reader may have no session yet. */
  async tryHandOff(app) {
    const { session, demo } = app.engine.status ?? {};
    if (!session || demo) await app.engine.api.playDemo(true);
    await handOff(app);
  },
  dropPlan: ({ engine }) => (engine.status?.session ? engine.api.setTasksLeft({}) : engine.api.choosePlan(undefined)),
  useLargerWindow: ({ engine }) => engine.api.useLargerWindow(),
  stopDemo: ({ engine }) => engine.api.stopDemo(),
  async showDiagnostics({ engine, reports }) {
    const remote = vscode.env.remoteName
      ? `\n\nThis is a remote window, so only the files of that machine are read. Settings for folders, the tracker, prices and models count only on the Remote tab of Settings.`
      : "";
    await reports.show("Diagnostics", `${textSections(diagnosticSections(await engine.api.diagnostics()))}${remote}`);
  },
};

const LONGEST_CAUSE = 300;

async function showFailure(error: unknown): Promise<void> {
  if (isInputError(error)) return void SHOW_MESSAGE.warning(`${error.message}.`);
  // An unforeseen error may quote the text that caused it, and the editor logs errors.
  const { safeLabel } = await import("../../core/privacy/patterns");
  void SHOW_MESSAGE.error(`Leeway failed: ${safeLabel(causeOf(error), LONGEST_CAUSE)}`);
}

export function registerCommands(app: App): vscode.Disposable[] {
  return Object.entries(COMMANDS).map(([name, run]) =>
    vscode.commands.registerCommand(`leeway.${name}`, async (...args) => {
      try {
        await run(app, ...(args as never[]));
      } catch (error) {
        await showFailure(error);
      }
    }),
  );
}
