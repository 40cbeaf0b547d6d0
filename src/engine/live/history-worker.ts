// Updates the ledger on a thread of its own, so that a first scan never delays the live session.
import { parentPort } from "node:worker_threads";
import type { Problem } from "../../core/errors";
import { sessionKey, titleOf } from "../../core/session/session";
import type { HistoryFacts } from "../../core/usage/overview";
import { historyFacts, type PastSession } from "../../core/usage/overview";
import { updateLedger } from "../ledger/update";
import { Machine, type MachineOptions } from "../machine/machine";
import { readTitles, type Titles, writeTitles } from "../machine/titles";
import { statOf } from "../platform/files";
import { SessionRegistry } from "../sessions/registry";

export type HistoryMessage = { done: number; total: number } | { facts: HistoryFacts; problems: Problem[] };

const send = (message: HistoryMessage): void => parentPort?.postMessage(message);

/** The ledger holds no text, so titles come from the transcripts that are still there. */
async function addTranscripts(machine: Machine, sessions: PastSession[]): Promise<void> {
  const known = readTitles(machine.store);
  const titles: Titles = {};
  const registry = new SessionRegistry(machine);
  const wanted = sessions.map((session) => ({
    session,
    key: sessionKey(session.agent, session.id),
    folder: session.project,
  }));
  const outdated = wanted.filter(({ key, session }) => {
    const entry = known[key];
    return entry?.lastUsedAt !== session.lastUsedAt || (entry.path && !statOf(entry.path));
  });
  const transcripts = registry.findAll(outdated);
  const fresh: Titles = {};
  for (const { key, session } of outdated) {
    const found = transcripts.get(key);
    const follower = found && registry.follow(found, "quick");
    await follower?.refresh();
    fresh[key] = {
      title: follower && titleOf(follower.session()),
      path: found?.source.path,
      lastUsedAt: session.lastUsedAt,
    };
  }
  for (const { key, session } of wanted) {
    const entry = fresh[key] ?? known[key];
    if (entry) titles[key] = entry;
    if (entry?.path) session.transcript = { title: entry.title };
  }
  if (JSON.stringify(titles) !== JSON.stringify(known)) writeTitles(machine.store, titles);
}

export async function updateHistory({ options, now }: { options: MachineOptions; now: number }): Promise<void> {
  const machine = new Machine(options);
  const { accounts, limitReadings } = await updateLedger(machine, now, (done, total) => send({ done, total }));
  const facts = historyFacts(accounts, limitReadings, now);
  const problems = machine.problems.list();
  await addTranscripts(machine, facts.sessions);
  send({ facts, problems });
}
