// Brings the ledger up to date with every agent's files. Any number of processes may do so at once.

import { signInFolder } from "../../agents/kit/agent";
import { DAY } from "../../core/calendar";
import { unique } from "../../core/collections";
import { errorCode } from "../../core/errors";
import type { AgentLimitReading } from "../../core/limits/readings";
import { usualSpellings } from "../../core/paths";
import { type Gap, withGaps } from "../../core/usage/gaps";
import { recentUse } from "../../core/usage/recent-use";
import { withRunningTotals } from "../../core/usage/running-totals";
import type { Account } from "../../core/usage/tally";
import type { Machine } from "../machine/machine";
import { writeLedgerExtract } from "../machine/recent";
import { isAbsence } from "../platform/files";
import { system } from "../platform/system";
import { tidyStore } from "../platform/tidy";
import { Bookmarks } from "./bookmarks";
import { catchUp, type Work } from "./catch-up";
import { findJobs, splitByAge } from "./jobs";
import { listSegments, type Segment, segmentFolder, segmentStamp, version1Folder } from "./segments";
import { emptySummary, readSummary, uncountedWith, writeSummary } from "./summary";

export interface History {
  accounts: Account[];
  /** The latest reading and the latest refusal of each subscription limit that the accounts can explain. */
  limitReadings: AgentLimitReading[];
  /** How many sources each agent has. */
  sources: Record<string, number>;
  /** Some sources from before `since` may be unread. */
  isPartial: boolean;
}

const ATTEMPTS = 8;
/** A merge removes its segments one by one, so an attempt made at once would meet the next removal. */
const PAUSE_MS = 20;
const UNSAVED = "New usage is counted but not saved";
/** Every update also tells limits what has been spent. */
const LONGEST_LIMIT = 7 * DAY;

/** The accounts are whole from `since` on. Without it, they are whole. */
export async function updateLedger(machine: Machine, now: number, since?: number): Promise<History> {
  let usesSummary = true;
  for (let attempt = 1; ; attempt++) {
    try {
      return await update(machine, now, usesSummary, since);
    } catch (error) {
      if (!errorCode(error) || attempt === ATTEMPTS) throw error;
      // Either another process merged away a segment that this one was about to read, or a segment that the summary
      // has counted can no longer be read. Only a fresh count can leave that one out.
      usesSummary &&= isAbsence(error);
      await new Promise((resolve) => setTimeout(resolve, attempt * PAUSE_MS));
    }
  }
}

/** Limits need only the last days, so they are right long before a first scan ends. */
export async function updateRecentFirst(machine: Machine, now: number): Promise<History> {
  const recent = await updateLedger(machine, now, now);
  return recent.isPartial ? updateLedger(machine, now) : recent;
}

async function update(machine: Machine, now: number, usesSummary: boolean, since?: number): Promise<History> {
  const { store, problems } = machine;
  // The summary comes first, since a later one could name segments that the listing lacks.
  const cached = usesSummary ? readSummary(store) : undefined;
  const listings = [segmentFolder(store), version1Folder(store)].map((folder) =>
    problems.guard(folder, "The ledger cannot be read", () => listSegments(folder)),
  );
  const [present = [], ofVersion1 = []] = listings;
  const summary = cached && !without(cached.segments, present).length ? cached : emptySummary();
  const { prices } = machine.settings;
  // Other prices need a new count of the ledger, but no new scan.
  if (JSON.stringify(prices) !== JSON.stringify(summary.prices)) Object.assign(summary, uncountedWith(prices));
  const bookmarks = new Bookmarks(summary.bookmarks);
  const { jobs, sources, unlisted } = findJobs(machine, bookmarks);
  const work: Work = {
    jobs,
    deferred: [],
    uncounted: without(present, summary.segments),
    ofVersion1: without(ofVersion1, summary.takenOver),
  };
  // Version 1 is taken over only after all the transcripts.
  if (since && !work.ofVersion1.length)
    Object.assign(work, splitByAge(machine, jobs, Math.min(since, now - LONGEST_LIMIT), summary.forkFolders));
  summary.takenOver = without(summary.takenOver, without(summary.takenOver, ofVersion1));

  const hasWork = [work.jobs, work.uncounted, work.ofVersion1].some(({ length }) => length);
  const ledger = hasWork ? await catchUp(machine, summary, work, bookmarks) : undefined;
  const failure = ledger?.writeFailure;
  const { limitReadings } = summary;
  const isLedgerReadable = listings.every(Boolean) && !ledger?.unreadable.size;
  const faulty = [...summary.segments, ...summary.takenOver].filter(({ fault }) => fault);
  const gaps: Gap[] = [
    ...bookmarks.gaps(),
    ...unlisted.map((agent) => ({ agent, until: now })),
    ...faulty.map(({ changedAt }) => ({ agent: "", until: Math.round(changedAt) })),
    ...(isLedgerReadable ? [] : [{ agent: "", until: now }]),
  ].filter(({ agent }) => !machine.agentNamed(agent)?.whyNoUsage);
  const accounts = withUsualSpellings(withGaps(withRunningTotals(summary.accounts, summary.totals, prices), gaps));
  // A failure to read may pass with no sign of it in a file's size or time, so nothing that rests on one is cached.
  if (isLedgerReadable) {
    if (hasWork && !failure) writeSummary(store, summary);
    writeLedgerExtract(store, { recentUse: recentUse(accounts, now), limitReadings, answers: summary.answers });
  }

  if (failure) problems.set(segmentFolder(store), `${UNSAVED}, because ${failure}. Nothing was lost or changed.`);
  else problems.end(segmentFolder(store), UNSAVED);
  for (const { path, fault } of [...summary.segments, ...summary.takenOver]) problems.set(path, fault && FAULTS[fault]);
  for (const [path, cause] of ledger?.unreadable ?? [])
    problems.setUntilChanged(
      path,
      `This part of the ledger cannot be read, because ${cause}. It counts again once it can be.`,
    );
  for (const { path, message } of bookmarks.problems()) problems.setUntilChanged(path, message);
  tidyStore(store, (path) => !failure && !problems.has(path));
  return {
    accounts,
    limitReadings: ofSoleSignIns(limitReadings, machine),
    sources,
    isPartial: work.deferred.length > 0,
  };
}

function withUsualSpellings(accounts: Account[]): Account[] {
  const spellings = usualSpellings(unique(accounts.map(({ project }) => project)), system().ignoresCase);
  return accounts.map((account) => {
    const project = spellings.get(account.project) as string;
    return project === account.project ? account : { ...account, project };
  });
}

/** Usage is added up by agent, so with two sign-ins it does not say what led to a refusal. */
function ofSoleSignIns(readings: AgentLimitReading[], machine: Machine): AgentLimitReading[] {
  const installed = readings.length ? machine.installed() : [];
  return readings.filter(({ agent, account }) =>
    installed.every((at) => at.agent.name !== agent || signInFolder(at) === account),
  );
}

function without(segments: Segment[], others: Segment[]): Segment[] {
  const stamps = new Set(others.map(segmentStamp));
  return segments.filter((segment) => !stamps.has(segmentStamp(segment)));
}

const FAULTS = {
  damaged:
    "This part of the ledger is damaged. What is readable in it is counted, the rest is taken from transcripts that still exist, and the file is left as it is.",
  newer:
    "This part of the ledger is from a newer version of Leeway, so it is not counted and is left as it is. Update Leeway.",
};
