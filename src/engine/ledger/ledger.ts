// Adds to the ledger, and keeps a tally in step with it, without holding its entries in memory.
import { groupBy } from "../../core/collections";
import { causeOf } from "../../core/errors";
import { countedCopies, countedCopy, lastWords, restatedAfterMove } from "../../core/usage/copies";
import { correctionsFor, type SourceReading } from "../../core/usage/corrections";
import { compareStatements, type Entry, sessionOf, sourceOf, witnessOf } from "../../core/usage/entry";
import { Copies, countedAmong } from "../../core/usage/responses";
import { replacedBySums } from "../../core/usage/sums";
import type { Tally } from "../../core/usage/tally";
import { isAbsence } from "../platform/files";
import type { Store } from "../platform/store";
import { type Block, blocksOf, entriesOf } from "./blocks";
import type { Contribution } from "./contribution";
import { EntryIndex } from "./entry-index";
import { growthCheck } from "./growth-check";
import { forgetOutline, outlineOf, saveOutline } from "./outline";
import { publishSegment, readSegment, removeSegment, type Segment, type SegmentContent } from "./segments";

const SMALL_SEGMENT_BYTES = 256 * 1024;
const MOST_SMALL_SEGMENTS = 32;
/** A merge holds all of its entries in memory. */
const LARGEST_MERGE_BYTES = 4 * SMALL_SEGMENT_BYTES;

const entriesIn = ({ blocks }: SegmentContent): Entry[] => blocks.flatMap(({ block }) => entriesOf(block));

export class Ledger {
  /** Why new responses were counted but could not be kept. */
  writeFailure?: string;
  /** Why segments could not be read, by path. They are not counted. */
  readonly unreadable = new Map<string, string>();
  readonly #changedSessions = new Set<string>();
  #loadedIndex?: EntryIndex;

  /** `segments` are those that the tally has counted. */
  constructor(
    private readonly store: Store,
    private readonly tally: Tally,
    public segments: Segment[],
  ) {}

  /** Counts a segment that another process, or an earlier run, wrote. */
  count(segment: Segment): void {
    const content = this.#readUncounted(segment);
    if (!content) return;
    this.#retally(entriesIn(content));
    for (const { block } of content.blocks) this.#changedSessions.add(sessionOf(block));
    this.#include(content);
  }

  record(readings: SourceReading[]): void {
    const readAgain: SourceReading[] = [];
    const corrections = readings.flatMap((reading) => {
      const held = this.#heldFor(reading);
      if (reading.isComplete && held.length) readAgain.push(reading);
      return correctionsFor(reading, held, growthCheck(reading));
    });
    this.#add(corrections.concat(this.#restated(readAgain.flatMap(({ entries }) => entries))));
  }

  /** Its tally took each response for new, so only those that are not need a second look. */
  adopt({ segment, outline, sessions, accounts, totals }: Contribution): void {
    this.tally.addTally(accounts, totals);
    const repeated = this.#index.repeatedIn(segment, outline);
    for (const entry of countedAmong(repeated)) this.tally.add(entry, -1);
    this.#retally(repeated);
    for (const session of sessions) this.#changedSessions.add(session);
    this.#index.addSegment(segment, outline);
    this.segments.push(segment);
  }

  sourceHashes(): number[] {
    return this.#index.sourceHashes();
  }

  /** Copies from a segment of version 1 whatever is news to its session, and returns the segment if it could be read. */
  takeOver(segment: Segment): Segment | undefined {
    const content = this.#readUncounted(segment);
    if (!content) return undefined;
    const entries = entriesIn(content);
    const held = new Copies(this.#index.withKeysOf(entries));
    this.#add(entries.filter((entry) => isNewsToItsSession(entry, held.of(entry))));
    return content.segment;
  }

  /** A sum and its parts may arrive in any order and from any source, so this comes after everything else. */
  applySums(): void {
    this.#add([...this.#changedSessions].flatMap((session) => replacedBySums(this.#index.ofSessionWithSum(session))));
  }

  /** Needs no lock: a segment is removed only after a copy of it is published, and copies are harmless. */
  mergeSmallSegments(): void {
    const all = this.segments.filter(({ size, fault, isWider }) => size < SMALL_SEGMENT_BYTES && !fault && !isWider);
    if (all.length <= MOST_SMALL_SEGMENTS || this.writeFailure) return;
    let bytes = 0;
    const small = all
      .sort((a, b) => a.size - b.size)
      .filter(({ size }) => {
        bytes += size;
        return bytes <= LARGEST_MERGE_BYTES;
      });
    const contents = small.map(readSegment);
    if (contents.some(({ segment }) => segment.fault)) return;
    const byWitness = groupBy(contents.flatMap(entriesIn), ({ heading }) => witnessOf(heading));
    const merged = [...byWitness.values()].flatMap((entries) => [...lastWords(entries).values()]);
    try {
      this.#include(publishSegment(this.store, blocksOf(merged)));
      for (const segment of small) {
        removeSegment(segment);
        forgetOutline(this.store, segment);
        this.segments = this.segments.filter((each) => each !== segment);
      }
    } catch {
      // Everything is still in the small segments, and the next update tries again.
    }
    this.#loadedIndex = undefined;
  }

  get #index(): EntryIndex {
    if (this.#loadedIndex) return this.#loadedIndex;
    const index = new EntryIndex();
    for (const segment of this.segments) index.addSegment(segment, outlineOf(this.store, segment));
    this.#loadedIndex = index;
    return index;
  }

  #readUncounted(segment: Segment): SegmentContent | undefined {
    try {
      return readSegment(segment);
    } catch (error) {
      if (isAbsence(error)) throw error;
      this.unreadable.set(segment.path, causeOf(error));
      return undefined;
    }
  }

  #heldFor(reading: SourceReading): Entry[] {
    if (reading.isComplete) return this.#index.fromSource(reading);
    const alike = reading.entries.length ? this.#index.withKeysOf(reading.entries) : [];
    return alike.filter(({ heading }) => sourceOf(heading) === sourceOf(reading));
  }

  #restated(entries: Entry[]): Entry[] {
    const held = new Copies(entries.length ? this.#index.withKeysOf(entries) : []);
    return entries.flatMap((entry) => restatedAfterMove(entry, held.of(entry)) ?? []);
  }

  #add(entries: Entry[]): void {
    if (!entries.length) return;
    this.#retally(entries);
    const blocks = blocksOf(entries);
    for (const block of blocks) this.#changedSessions.add(sessionOf(block));
    const published = this.#publish(blocks);
    if (published) this.#include(published);
    else for (const block of blocks) this.#index.addUnsaved(block);
  }

  #publish(blocks: Block[]): SegmentContent | undefined {
    try {
      return this.writeFailure ? undefined : publishSegment(this.store, blocks);
    } catch (error) {
      this.writeFailure = causeOf(error);
      return undefined;
    }
  }

  #include(content: SegmentContent): void {
    this.#index.addSegment(content.segment, saveOutline(this.store, content));
    this.segments.push(content.segment);
  }

  /** Moves the tally from what counted without these entries to what counts with them. */
  #retally(entries: Entry[]): void {
    const held = new Copies(this.#index.withKeysOf(entries));
    for (const added of new Copies(entries).byResponse()) {
      const known = held.of(added[0] as Entry);
      for (const before of countedCopies(known)) this.tally.add(before, -1);
      for (const after of countedCopies(known.length ? known.concat(added) : added)) this.tally.add(after, 1);
    }
  }
}

/** Another session's copy does not make a row needless, since that copy may yet be replaced. */
function isNewsToItsSession(entry: Entry, held: Entry[]): boolean {
  const known = held.filter(({ heading }) => heading.session === entry.heading.session);
  const [before, after] = [countedCopy(known), countedCopy([...known, entry])];
  return after !== undefined && (!before || compareStatements(before, after) !== 0);
}
