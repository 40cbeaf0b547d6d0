// Brings the ledger up to date with every agent's files. Any number of processes may do so at once.

import type { AgentLimitReading } from "../../core/limits/readings";
import { latestReadings } from "../../core/limits/readings";
import { type Account, Tally } from "../../core/usage/tally";
import { recentUse } from "../../core/usage/usage-report";
import type { Machine } from "../machine/machine";
import { writeLedgerExtract } from "../machine/recent";
import { isAbsence } from "../platform/files";
import { tidyStore } from "../platform/tidy";
import { observedHistory } from "../sources/observations";
import { Bookmarks, type SavedBookmarks } from "./bookmarks";
import { Ledger } from "./ledger";
import type { Job } from "./scan";
import { scanTogether } from "./scan-team";
import { listSegments, type Segment, segmentFolder, segmentStamp, version1Folder } from "./segments";

export interface History {
  accounts: Account[];
  /** The latest reading and the latest refusal of each subscription limit. */
  limitReadings: AgentLimitReading[];
  /** How many sources each agent has. */
  sources: Record<string, number>;
}

/** A cache. It is saved only after the rows that it speaks of, so losing it or replaying it is harmless. */
interface Summary extends Omit<History, "sources"> {
  segments: Segment[];
  /** The segments of version 1 whose rows are in the ledger. */
  takenOver: Segment[];
  bookmarks?: SavedBookmarks;
}

export type Progress = (done: number, total: number) => void;

const ATTEMPTS = 5;

export async function updateLedger(machine: Machine, now: number, progress?: Progress): Promise<History> {
  for (let attempt = 1; ; attempt++) {
    try {
      const history = await update(machine, progress);
      writeLedgerExtract(machine.store, {
        recentUse: recentUse(history.accounts, now),
        limitReadings: history.limitReadings,
      });
      return history;
    } catch (error) {
      // Another process merged away a segment that this one was about to read.
      if (!isAbsence(error) || attempt === ATTEMPTS) throw error;
    }
  }
}

async function update(machine: Machine, progress?: Progress): Promise<History> {
  const { store, problems } = machine;
  const list = (folder: string): Segment[] =>
    problems.guard(folder, "The ledger cannot be read", () => listSegments(folder)) ?? [];
  // The summary comes first, since a later one could name segments that the listing lacks.
  const cached = store.readCache<Summary>("summary");
  const [present, older] = [list(segmentFolder(store)), list(version1Folder(store))];
  const summary = cached && !without(cached.segments, present).length ? cached : emptySummary();
  const bookmarks = new Bookmarks(summary.bookmarks);
  const { jobs, sources } = findJobs(machine, bookmarks);
  const work = { jobs, uncounted: without(present, summary.segments), older: without(older, summary.takenOver) };
  summary.takenOver = without(summary.takenOver, without(summary.takenOver, older));

  const hasWork = Object.values(work).some(({ length }) => length);
  const failure = hasWork ? await catchUp(machine, summary, work, bookmarks, progress) : undefined;
  if (hasWork && !failure) store.writeCache("summary", summary);
  if (failure)
    problems.set(
      segmentFolder(store),
      `New usage is counted but not saved, because ${failure}. Nothing was lost or changed.`,
    );
  for (const { path, fault } of [...summary.segments, ...summary.takenOver])
    if (fault) problems.set(path, FAULTS[fault]);
  for (const { path, message } of bookmarks.problems()) problems.set(path, message);
  tidyStore(store, (path) => !failure && !problems.has(path));
  return { accounts: summary.accounts, limitReadings: summary.limitReadings, sources };
}

const emptySummary = (): Summary => ({ accounts: [], limitReadings: [], segments: [], takenOver: [] });

function without(segments: Segment[], others: Segment[]): Segment[] {
  const stamps = new Set(others.map(segmentStamp));
  return segments.filter((segment) => !stamps.has(segmentStamp(segment)));
}

/** Brings the summary up to date, and returns why the ledger could not be written, if it could not. */
async function catchUp(
  machine: Machine,
  summary: Summary,
  { jobs, uncounted, older }: { jobs: Job[]; uncounted: Segment[]; older: Segment[] },
  bookmarks: Bookmarks,
  progress?: Progress,
): Promise<string | undefined> {
  const tally = new Tally(summary.accounts, (await import("../../core/pricing/catalog")).listPrices);
  const ledger = new Ledger(machine.store, tally, summary.segments);
  for (const segment of uncounted) ledger.count(segment);
  const total = jobs.length;
  let done = 0;
  await scanTogether(machine.agents, jobs, ({ readings, bookmarks: reached, limitReadings }, round) => {
    ledger.record(readings);
    for (const [job, bookmark] of reached) if (bookmark) bookmarks.set((round[job] as Job).source, bookmark);
    summary.limitReadings = latestReadings([...summary.limitReadings, ...limitReadings]);
    done += reached.length;
    progress?.(done, total);
  });
  // After the transcripts, so that only what they no longer give is copied.
  for (const segment of older) summary.takenOver.push(ledger.takeOver(segment));
  ledger.mergeSmallSegments();
  Object.assign(summary, { accounts: tally.accounts(), segments: ledger.segments, bookmarks: bookmarks.saved });
  return ledger.writeFailure;
}

/** The sources with something new, and how many each agent has in all. */
function findJobs(machine: Machine, bookmarks: Bookmarks): { jobs: Job[]; sources: History["sources"] } {
  const jobs: Job[] = [];
  const sources: History["sources"] = {};
  for (const { agent, home } of machine.everywhere()) {
    const own = machine.isInstalled({ agent, home }) ? agent.history(home) : [];
    const found = own.concat(home === machine.homes[0] ? observedHistory(machine.store, agent.name, home) : []);
    sources[agent.name] = (sources[agent.name] ?? 0) + found.length;
    for (const source of found) {
      const pending = bookmarks.pending(agent, source);
      if (pending) jobs.push({ agent: agent.name, source, bookmark: pending.bookmark });
    }
  }
  return { jobs, sources };
}

const FAULTS = {
  damaged:
    "This part of the ledger is damaged. What is readable in it is counted, the rest is taken from transcripts that still exist, and the file is left as it is.",
  newer:
    "This part of the ledger is from a newer version of Leeway, so it is not counted and is left as it is. Update Leeway.",
};
