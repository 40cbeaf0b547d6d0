// Reads the history on a thread of its own, so that a first scan never delays the live session.
import { parentPort } from "node:worker_threads";
import { groupBy } from "../../core/collections";
import type { Problem } from "../../core/errors";
import { sessionKey } from "../../core/session/session";
import { packAccounts } from "../../core/usage/packed-accounts";
import { type PastSession, pastSessions } from "../../core/usage/past-sessions";
import { type LimitSuggestion, suggestLimits } from "../../core/usage/suggestions";
import type { Account } from "../../core/usage/tally";
import { type Spend, totalSpend } from "../../core/usage/usage-report";
import { updateRecentFirst } from "../ledger/update";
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
  /** Of the latest sessions, by key. */
  spends: Record<string, Spend>;
  titles: Titles;
}

export type HistoryMessage = { done: number; total: number } | Counted | Pick<Counted, "titles">;

const LATEST = { titled: 40, priced: 200 };

const send = (message: HistoryMessage): void => parentPort?.postMessage(message);

export async function updateHistory(job: HistoryJob): Promise<void> {
  const machine = new Machine(job.options);
  const project = new Project(machine, []);
  if ("untitled" in job) return send({ titles: titlesOf(project, job.untitled) });
  machine.onProgress = (done, total) => send({ done, total });
  const { accounts, limitReadings } = await updateRecentFirst(machine, job.now);
  const problems = machine.problems.list();
  const latest = [...pastSessions(accounts).values()].sort((a, b) => b.lastUsedAt - a.lastUsedAt);
  send({
    accounts: JSON.stringify(packAccounts(accounts)),
    suggestions: suggestLimits(accounts, limitReadings, job.now),
    problems,
    titles: keepLatestTitles(project, latest.slice(0, LATEST.titled)),
    spends: spendsOf(latest.slice(0, LATEST.priced), accounts),
  });
}

function spendsOf(sessions: PastSession[], accounts: Account[]): Counted["spends"] {
  const bySession = groupBy(accounts, ({ session }) => session);
  return Object.fromEntries(
    sessions.map(({ agent, id }) => [sessionKey(agent, id), totalSpend(bySession.get(id) ?? [], {})]),
  );
}
