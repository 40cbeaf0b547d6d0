// What the ledger must add so that it agrees with a fresh reading of a source. Nothing in it is ever changed.
import { maxBy } from "../collections";
import { RANK } from "../events";
import { compareTruth, lastWords } from "./copies";
import { compareStatements, type Entry, type SourceState } from "./entry";

export interface SourceReading {
  agent: string;
  source: string;
  reader: number;
  seen: SourceState;
  /** It began at the source's start and reached its end. Otherwise it only adds to what was read before. */
  isComplete: boolean;
  skippedLines: boolean;
  /** Each response once. */
  entries: Entry[];
  /** Spans of time whose responses the source has replaced with their sum. */
  summed: { from: number; to: number }[];
}

/** `held` is what the ledger has from this source: all of it, if the reading is complete. */
export function correctionsFor(reading: SourceReading, held: Entry[]): Entry[] {
  if (!held.length) return reading.entries;
  const latest = lastWords(held);
  const corrections = reading.entries.flatMap((entry) => correct(latest.get(entry.key), entry, reading) ?? []);
  if (!reading.isComplete) return corrections;

  const lastSeen = (maxBy(held, ({ heading }) => heading.seen.changedAt) as Entry).heading.seen;
  const present = new Set(reading.entries.map(({ key }) => key));
  for (const entry of latest.values()) {
    const state = present.has(entry.key) ? entry.state : stateOfAbsent(entry, reading, lastSeen);
    if (state === entry.state) continue;
    const reader = state === "withdrawn" ? reading.reader : entry.heading.reader;
    const heading = { ...entry.heading, reader, seen: reading.seen };
    corrections.push({ ...entry, heading, state, edition: entry.edition + 1 });
  }
  if (corrections.length || showsAllItDid(reading.seen, lastSeen)) return corrections;
  // A later reader must be able to tell that the source has not changed since this reading.
  const repeated = [...latest.values()].slice(-1);
  return repeated.map((entry) => ({ ...entry, heading: { ...entry.heading, seen: reading.seen } }));
}

function correct(known: Entry | undefined, entry: Entry, { reader, isComplete }: SourceReading): Entry | undefined {
  if (!known || known.heading.reader < reader) return entry;
  if (known.heading.reader > reader) return undefined;
  if (!known.state && compareTruth(entry, known) > 0) return { ...entry, edition: known.edition };
  // A file that was cut in the middle of a response has lost its final count, and not lowered it.
  const isCutShort = entry.rank === RANK.provisional && known.rank === RANK.final;
  const replaces = isComplete ? !isCutShort && compareStatements(entry, known) !== 0 : entry.state !== known.state;
  return replaces ? { ...entry, edition: known.edition + 1 } : undefined;
}

/** A response that a reading lacks was either dropped by the agent, or was an older reader's mistake. */
function stateOfAbsent(entry: Entry, reading: SourceReading, lastSeen: SourceState): Entry["state"] {
  const { reader, seen, summed, skippedLines } = reading;
  if (entry.heading.reader > reader || entry.state === "withdrawn") return entry.state;
  if (summed.some(({ from, to }) => entry.time > from && entry.time <= to)) return "withdrawn";
  const isMistake = !entry.state && entry.heading.reader < reader && !skippedLines && showsAllItDid(seen, lastSeen);
  return isMistake ? "withdrawn" : "dropped";
}

const showsAllItDid = (now: SourceState, before: SourceState): boolean =>
  before.bytes ? now.bytes >= before.bytes : now.changedAt === before.changedAt;
