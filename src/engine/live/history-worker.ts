// Reads the history on a thread of its own, so that a first scan never delays the live session.
import { parentPort } from "node:worker_threads";
import type { Problem } from "../../core/errors";
import { packAccounts } from "../../core/usage/packed-accounts";
import { type PastSession, pastSessions } from "../../core/usage/past-sessions";
import { type LimitSuggestion, suggestLimits } from "../../core/usage/suggestions";
import { updateLedger } from "../ledger/update";
import { Machine, type MachineOptions } from "../machine/machine";
import type { Titles } from "../machine/titles";
import { keepLatestTitles, titlesOf } from "../sessions/past-titles";
import { Project } from "../sessions/project";

export type HistoryJob = { options: MachineOptions } & ({ now: number } | { untitled: PastSession[] });

export interface Counted {
  /** Packed, as JSON, which a window that never shows its history need not read. */
  accounts: string;
  suggestions: LimitSuggestion[];
  problems: Problem[];
  /** Of the latest sessions. */
  titles: Titles;
}

export type HistoryMessage = { done: number; total: number } | Counted | Pick<Counted, "titles">;

const LATEST_SESSIONS = 40;

const send = (message: HistoryMessage): void => parentPort?.postMessage(message);

export async function updateHistory(job: HistoryJob): Promise<void> {
  const machine = new Machine(job.options);
  const project = new Project(machine, []);
  if ("untitled" in job) return send({ titles: titlesOf(project, job.untitled) });
  const { accounts, limitReadings } = await updateLedger(machine, job.now, (done, total) => send({ done, total }));
  const problems = machine.problems.list();
  const latest = [...pastSessions(accounts).values()].sort((a, b) => b.lastUsedAt - a.lastUsedAt);
  send({
    accounts: JSON.stringify(packAccounts(accounts)),
    suggestions: suggestLimits(accounts, limitReadings, job.now),
    problems,
    titles: keepLatestTitles(project, latest.slice(0, LATEST_SESSIONS)),
  });
}
