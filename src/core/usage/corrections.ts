// What the ledger must add so that it agrees with a fresh reading of a source. Nothing in it is ever changed.
import { maxBy } from "../collections";
import { RANK } from "../events";
import { compareTruth, lastWords } from "./copies";
import { compareStatements, completedFrom, type Entry, isSpend, type SourceState } from "./entry";
import { withRemaindersNetOf } from "./remainders";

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
}

/**
 * `held` is what the ledger has from this source: all of it, if the reading is complete. `logStillHas` says whether the
 * log still holds what it did in an earlier state, and costs a look at the file.
 */
export function correctionsFor(
  reading: SourceReading,
  held: Entry[],
  logStillHas: (earlier: SourceState) => boolean,
): Entry[] {
  if (!held.length) return reading.entries;
  const { reader, seen, isComplete, skippedLines } = reading;
  const latest = lastWords(held);
  const lastSeen = (maxBy(held, ({ heading }) => heading.seen.changedAt) as Entry).heading.seen;
  const isUnchanged = seen.changedAt === lastSeen.changedAt;

  /** Spend that a reading lacks was an older reader's mistake only if the source has lost nothing since. */
  const isMistake = ({ state, heading }: Entry): boolean =>
    isComplete &&
    !skippedLines &&
    !state &&
    heading.reader < reader &&
    (heading.seen.bytes ? logStillHas(heading.seen) : isUnchanged);

  const stands = (entry: Entry): boolean => {
    const known = latest.get(entry.key);
    return !known || !isCutShort(entry, known) || isMistake(known);
  };
  const standing = new Set(reading.entries.filter(stands).map(({ key }) => key));
  const isKept = (entry: Entry): boolean => !standing.has(entry.key) && isSpend(entry) && !isMistake(entry);
  const kept = isComplete ? [...latest.values()].filter(isKept) : [];
  const shown = withRemaindersNetOf(kept, reading.entries, latest).filter(stands);
  const corrections = shown.flatMap((entry) => correct(latest.get(entry.key), entry, reading) ?? []);
  if (!isComplete) return corrections;

  const shownKeys = new Set(shown.map(({ key }) => key));
  for (const entry of latest.values()) {
    if (shownKeys.has(entry.key) || entry.state || entry.heading.reader > reader) continue;
    const state = isMistake(entry) ? "withdrawn" : "dropped";
    const heading = { ...entry.heading, reader: state === "withdrawn" ? reader : entry.heading.reader, seen };
    corrections.push({ ...entry, heading, state, edition: entry.edition + 1 });
  }
  if (corrections.length || seen.bytes || isUnchanged) return corrections;
  // A later reader must be able to tell that the document has not changed since this reading.
  const repeated = [...latest.values()].slice(-1);
  return repeated.map((entry) => ({ ...entry, heading: { ...entry.heading, seen } }));
}

/** A file that was cut in the middle of a response has lost its later counts, and not lowered them. */
const isCutShort = (entry: Entry, known: Entry): boolean =>
  entry.rank === RANK.provisional &&
  isSpend(entry) &&
  isSpend(known) &&
  (entry.output - known.output || entry.rank - known.rank) < 0;

/** Within one reading of a source, whether a later entry for a key takes the place of an earlier one. */
export const supersedes = (later: Entry, earlier: Entry): boolean =>
  earlier.state !== "replaced" && (later.state !== earlier.state || compareTruth(later, earlier) > 0);

function correct(known: Entry | undefined, read: Entry, { reader, isComplete }: SourceReading): Entry | undefined {
  if (!known) return read;
  if (known.heading.reader > reader) return undefined;
  const entry = completedFrom(read, known);
  if (known.heading.reader < reader) return entry;
  if (!known.state && !entry.state && compareTruth(entry, known) > 0) return { ...entry, edition: known.edition };
  const isNews = isComplete ? compareStatements(entry, known) !== 0 : supersedes(entry, known);
  return isNews ? { ...entry, edition: known.edition + 1 } : undefined;
}
