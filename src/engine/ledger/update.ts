// Brings the ledger up to date with every agent's files. Any number of processes may do so at once.
import { groupBy, maxBy } from "../../core/collections";
import { type Account, Tally } from "../../core/history/tally";
import { recentUse } from "../../core/history/usage-report";
import { isAbsence } from "../files";
import { isInstalled, type Machine } from "../machine";
import { observedHistory } from "../observations";
import { pathInKey, problemOf, sourceKey } from "../sources/cursor";
import { currentStamp } from "../sources/read";
import { type AgentReading, writeDigest } from "../surroundings";
import { Book, type CountedSegment } from "./book";
import type { Bookmark, Job } from "./scan";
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
  bookmarks: Record<string, Bookmark>;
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
  const summary =
    cached && stillHolds(cached, present) ? cached : { accounts: [], planReadings: [], segments: [], bookmarks: {} };
  const countedNames = new Set(summary.segments.map(({ name }) => name));
  const uncounted = present.filter(({ name }) => !countedNames.has(name));
  const { jobs, sources } = findJobs(machine, summary);

  if (jobs.length || uncounted.length) {
    const tally = new Tally(summary.accounts, (await import("../../core/history/catalog")).listPrice);
    const book = new Book(segments, tally, summary.segments);
    for (const segment of uncounted) book.count(segment);
    let done = 0;
    await scanTogether(jobs, ({ groups, bookmarks, planReadings }) => {
      if (groups.length) book.record(groups);
      for (const [job, bookmark] of bookmarks)
        if (bookmark) summary.bookmarks[sourceKey((jobs[job] as Job).source)] = bookmark;
      summary.planReadings = latestReadings([...summary.planReadings, ...planReadings]);
      done += bookmarks.length;
      progress?.(done, jobs.length);
    });
    book.mergeSmallSegments();
    Object.assign(summary, { accounts: tally.accounts(), segments: book.counted });
    if (book.writeFailure)
      problems.set(
        segments.folder,
        `New usage is counted but not saved, because ${book.writeFailure}. Nothing was lost or changed.`,
      );
    else store.writeCache("summary", summary);
  }
  reportFaults(machine, summary, segments);
  return { accounts: summary.accounts, planReadings: summary.planReadings, sources };
}

function stillHolds(summary: Summary, present: Segment[]): boolean {
  const stamp = ({ name, size, changedAt }: Segment): string => `${name} ${size} ${changedAt}`;
  const stamps = new Set(present.map(stamp));
  return summary.segments.every((segment) => stamps.has(stamp(segment)));
}

/** Lists the sources with something new, and forgets the bookmarks of those that have gone. */
function findJobs(machine: Machine, summary: Summary): { jobs: Job[]; sources: History["sources"] } {
  const earlier = summary.bookmarks;
  const jobs: Job[] = [];
  const sources: History["sources"] = {};
  summary.bookmarks = {};
  for (const { agent, host } of machine.everywhere()) {
    const found = [
      ...(isInstalled({ agent, host }) ? agent.history(host) : []),
      ...(host === machine.hosts[0] ? observedHistory(machine.store, agent.name, host) : []),
    ];
    sources[agent.name] = (sources[agent.name] ?? 0) + found.length;
    for (const source of found) {
      const key = sourceKey(source);
      const bookmark = earlier[key];
      if (bookmark) summary.bookmarks[key] = bookmark;
      const isCurrent =
        bookmark &&
        (source.changedAt
          ? source.changedAt === bookmark.changedAt && !bookmark.error
          : currentStamp(agent, source) === bookmark.stamp);
      if (!isCurrent) jobs.push({ agent: agent.name, source, bookmark });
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

function reportFaults({ problems }: Machine, summary: Summary, segments: Segments): void {
  for (const { name, fault } of summary.segments) if (fault) problems.set(segments.path(name), FAULTS[fault]);
  for (const key in summary.bookmarks) {
    const problem = problemOf(summary.bookmarks[key] as Bookmark);
    if (problem) problems.set(pathInKey(key), problem);
  }
}
