import type { Agent, Source } from "../../agents/kit/agent";
import type { AgentLimitReading, Answers } from "../../core/limits/readings";
import type { SharedSighting } from "../../core/session/sightings";
import type { SourceReading } from "../../core/usage/corrections";
import { hasTokens, isInConversation } from "../../core/usage/entry";
import type { Cursor } from "../sources/cursor";
import { hasSqlite } from "../sources/database";
import { readSource } from "../sources/read";
import { answersIn, noteAnswers } from "./answers";
import type { Bookmark } from "./bookmarks";
import type { Contribution } from "./contribution";
import { SpendCollector } from "./spend-collector";

export interface Job {
  agent: string;
  account: string;
  source: Source;
  bookmark?: Bookmark;
}

export interface Batch {
  readings: SourceReading[];
  /** It stands for the readings that are left out. */
  contribution?: Contribution;
  /** The time of the latest response of each model, by sign-in. */
  answers: Record<string, Answers>;
  /** By job number. A source that has gone has none. */
  bookmarks: [job: number, bookmark: Bookmark | null][];
  limitReadings: AgentLimitReading[];
  sightings: SharedSighting[];
}

const BATCH = { entries: 4000, sources: 500 };

const emptyBatch = (): Batch => ({ readings: [], answers: {}, bookmarks: [], limitReadings: [], sightings: [] });

interface Scanned {
  collector: SpendCollector;
  cursor?: Cursor;
  reading: SourceReading;
}

const isWorthRetrying = (cursor?: Cursor): boolean => cursor?.database === "unreadable" && hasSqlite();

function scanSource(agent: Agent, source: Source, bookmark?: Bookmark): Scanned {
  const from = isWorthRetrying(bookmark) ? undefined : bookmark;
  const collector = new SpendCollector(agent, source, from?.identity);
  const cursor = readSource(agent, source, from, collector);
  const reading = collector.finish(cursor);
  // Only a complete reading shows which responses the ledger knows better, and so what is left of a remainder.
  const mayHaveRemainder =
    cursor?.database && reading.entries.some((each) => !isInConversation(each) && hasTokens(each));
  if (from && !reading.isComplete && mayHaveRemainder) return scanSource(agent, source);
  if (cursor && isWorthRetrying(cursor)) cursor.stamp = "failed";
  return { collector, cursor, reading };
}

export function scan(agents: Agent[], jobs: Job[], nextJob: Int32Array, deliver: (batch: Batch) => void): void {
  let batch = emptyBatch();
  let entries = 0;
  for (let number = Atomics.add(nextJob, 0, 1); number < jobs.length; number = Atomics.add(nextJob, 0, 1)) {
    const job = jobs[number] as Job;
    const agent = agents.find(({ name }) => name === job.agent) as Agent;
    const { collector, cursor, reading } = scanSource(agent, job.source, job.bookmark);
    entries += reading.entries.length;
    batch.readings.push(reading);
    noteAnswers(batch.answers, { [job.account]: answersIn(reading.entries) });
    batch.limitReadings.push(...collector.limitReadings.map((each) => ({ ...each, account: job.account })));
    batch.sightings.push(...collector.sightings.finish());
    batch.bookmarks.push([
      number,
      cursor ? Object.assign(cursor, { identity: collector.identity, agent: agent.name }) : null,
    ]);
    if (entries < BATCH.entries && batch.bookmarks.length < BATCH.sources) continue;
    deliver(batch);
    batch = emptyBatch();
    entries = 0;
  }
  deliver(batch);
}
