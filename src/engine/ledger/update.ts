// Brings the ledger up to date with every agent's files. Any number of processes may do so at once.
import { groupBy, maxBy } from "../../core/collections";
import { type Account, Tally } from "../../core/history/tally";
import { recentUse } from "../../core/history/usage-report";
import { isAbsence } from "../files";
import { isInstalled, type Machine } from "../machine";
import { observedHistory } from "../observations";

import { type AgentReading, writeDigest } from "../surroundings";
import { Book, type CountedSegment } from "./book";
import { Bookmarks, type SavedBookmarks } from "./bookmarks";
import type { Job } from "./scan";
import { scanTogether } from "./scan-team";
import { type Segment, Segments } from "./segments";

export interface History {
  accounts: Account[];
  /** The latest reading and the latest refusal of each plan limit. */
  planReadings: AgentReading[];
  /** How many sources each agent has. */
  sources: Record<string, number>;
}

/** A cache. It is saved only after the rows that it speaks of, so losing it or replaying it is harmless. */
interface Summary extends Omit<History, "sources"> {
  segments: CountedSegment[];
  bookmarks?: SavedBookmarks;
}

export type Progress = (done: number, total: number) => void;

const ATTEMPTS = 5;

export async function updateLedger(machine: Machine, now: number, progress?: Progress): Promise<History> {
  for (let attempt = 1; ; attempt++) {
    try {
      const history = await update(machine, progress);
      writeDigest(machine.store, { recent: recentUse(history.accounts, now), planReadings: history.planReadings });
      return history;
    } catch (error) {
      // Another process merged away a segment that this one was about to read.
      if (!isAbsence(error) || attempt === ATTEMPTS) throw error;
    }
  }
}

async function update(machine: Machine, progress?: Progress): Promise<History> {
  const { store, problems } = machine;
  const segments = new Segments(store);
  const cached = store.readCache<Summary>("summary");
  const present = problems.guard(segments.folder, "The ledger cannot be read", () => segments.list()) ?? [];
  const summary: Summary =
    cached && stillHolds(cached, present) ? cached : { accounts: [], planReadings: [], segments: [] };
  const countedNames = new Set(summary.segments.map(({ name }) => name));
  const uncounted = present.filter(({ name }) => !countedNames.has(name));
  const bookmarks = new Bookmarks(summary.bookmarks);
  const { jobs, sources } = findJobs(machine, bookmarks);
  const total = jobs.length;

  if (jobs.length || uncounted.length) {
    const tally = new Tally(summary.accounts, (await import("../../core/history/catalog")).listPrice);
    const book = new Book(segments, tally, summary.segments);
    for (const segment of uncounted) book.count(segment);
    let done = 0;
    await scanTogether(jobs, ({ groups, bookmarks: reached, planReadings }, round) => {
      if (groups.length) book.record(groups);
      for (const [job, bookmark] of reached) if (bookmark) bookmarks.set((round[job] as Job).source, bookmark);
      summary.planReadings = latestReadings([...summary.planReadings, ...planReadings]);
      done += reached.length;
      progress?.(done, total);
    });
    book.mergeSmallSegments();
    Object.assign(summary, { accounts: tally.accounts(), segments: book.counted, bookmarks: bookmarks.saved });
    if (book.writeFailure)
      problems.set(
        segments.folder,
        `New usage is counted but not saved, because ${book.writeFailure}. Nothing was lost or changed.`,
      );
    else store.writeCache("summary", summary);
  }
  for (const { name, fault } of summary.segments) if (fault) problems.set(segments.path(name), FAULTS[fault]);
  for (const { path, message } of bookmarks.problems()) problems.set(path, message);
  return { accounts: summary.accounts, planReadings: summary.planReadings, sources };
}

function stillHolds(summary: Summary, present: Segment[]): boolean {
  const stamp = ({ name, size, changedAt }: Segment): string => `${name} ${size} ${changedAt}`;
  const stamps = new Set(present.map(stamp));
  return summary.segments.every((segment) => stamps.has(stamp(segment)));
}

/** The sources with something new, and how many each agent has in all. */
function findJobs(machine: Machine, bookmarks: Bookmarks): { jobs: Job[]; sources: History["sources"] } {
  const jobs: Job[] = [];
  const sources: History["sources"] = {};
  for (const { agent, host } of machine.everywhere()) {
    const own = isInstalled({ agent, host }) ? agent.history(host) : [];
    const found = own.concat(host === machine.hosts[0] ? observedHistory(machine.store, agent.name, host) : []);
    sources[agent.name] = (sources[agent.name] ?? 0) + found.length;
    for (const source of found) {
      const pending = bookmarks.pending(agent, source);
      if (pending) jobs.push({ agent: agent.name, source, bookmark: pending.bookmark });
    }
  }
  return { jobs, sources };
}

function latestReadings(readings: AgentReading[]): AgentReading[] {
  const kinds = groupBy(readings, ({ agent, minutes, refused }) => `${agent} ${minutes} ${Boolean(refused)}`);
  return [...kinds.values()].map((alike) => maxBy(alike, ({ time }) => time) as AgentReading);
}

const FAULTS = {
  damaged:
    "This part of the ledger is damaged. What is readable in it is counted, the rest is taken from transcripts that still exist, and the file is left as it is.",
  newer:
    "This part of the ledger is from a newer version of Leeway, so it is not counted and is left as it is. Update Leeway.",
};
