// Counts what is new into the ledger and its summary.

import { latestReadings } from "../../core/limits/readings";
import { Tally } from "../../core/usage/tally";
import type { Machine } from "../machine/machine";
import { rememberWorktrees } from "../machine/worktrees";
import { noteAnswers } from "./answers";
import { loadAppraiser } from "./appraiser";
import type { Bookmarks } from "./bookmarks";
import { folderOf } from "./jobs";
import { Ledger } from "./ledger";
import type { Batch, Job } from "./scan";
import { type Briefing, scanTogether } from "./scan-team";
import type { Segment } from "./segments";
import type { Summary } from "./summary";

export interface Work {
  jobs: Job[];
  /** They lie before the period in question. */
  deferred: Job[];
  uncounted: Segment[];
  ofVersion1: Segment[];
}

/** Returns what could not be read or written. */
export async function catchUp(
  machine: Machine,
  summary: Summary,
  work: Work,
  bookmarks: Bookmarks,
): Promise<Pick<Ledger, "writeFailure" | "unreadable">> {
  const appraise = await loadAppraiser(machine.agents, summary.prices);
  const tally = new Tally(summary.accounts, summary.totals, appraise);
  const ledger = new Ledger(machine.store, tally, summary.segments);
  for (const segment of work.uncounted) ledger.count(segment);
  await scanInto(ledger, work, machine, summary, bookmarks);
  // After the transcripts, so that only what they no longer give is copied.
  summary.takenOver.push(...work.ofVersion1.flatMap((segment) => ledger.takeOver(segment) ?? []));
  ledger.applySums();
  ledger.mergeSmallSegments();
  Object.assign(summary, {
    accounts: tally.accounts(),
    totals: tally.totals(),
    segments: ledger.segments,
    bookmarks: bookmarks.saved,
  });
  return { writeFailure: ledger.writeFailure, unreadable: ledger.unreadable };
}

async function scanInto(
  ledger: Ledger,
  { jobs, deferred }: Work,
  machine: Machine,
  summary: Summary,
  bookmarks: Bookmarks,
): Promise<void> {
  const forkFolders = new Set(summary.forkFolders);
  const projects = new Set<string>();
  let [done, total] = [0, jobs.length];
  const take = (batch: Batch, round: Job[]): void => {
    const { contribution, readings, answers, bookmarks: reached, limitReadings, sightings } = batch;
    if (contribution) ledger.adopt(contribution);
    ledger.record(readings);
    noteAnswers(summary.answers, answers);
    for (const [number, bookmark] of reached) {
      const job = round[number] as Job;
      projects.add(bookmark?.identity?.project ?? "");
      if (machine.agentNamed(job.agent)?.standsAlone?.(bookmark?.log?.state) === false) forkFolders.add(folderOf(job));
      if (bookmark) bookmarks.set(job.source, bookmark);
    }
    machine.sightings.share(sightings);
    summary.limitReadings = latestReadings([...summary.limitReadings, ...limitReadings]);
    done += reached.length;
    machine.onProgress?.(done, total);
  };
  const brief = (): Briefing => ({
    folder: machine.store.folder,
    ownPrices: summary.prices,
    heldSources: ledger.sourceHashes(),
  });
  await scanTogether(machine.agents, jobs, brief, take);
  // Only its original, which lies beside it, shows that a copy is old spend.
  const originals = deferred.filter((job) => forkFolders.has(folderOf(job)));
  total += originals.length;
  await scanTogether(machine.agents, originals, brief, take);
  summary.forkFolders = [...forkFolders];
  rememberWorktrees(machine.store, projects, machine.homes[0].path);
}
