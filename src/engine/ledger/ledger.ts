// Adds to the ledger, and keeps a tally in step with it, without holding its entries in memory.
import { groupBy } from "../../core/collections";
import { causeOf } from "../../core/errors";
import { countedCopy, lastWords } from "../../core/usage/copies";
import { correctionsFor, type SourceReading } from "../../core/usage/corrections";
import { type Entry, sourceOf } from "../../core/usage/entry";
import type { Tally } from "../../core/usage/tally";
import type { Store } from "../platform/store";
import { type Block, blocksOf, entriesOf } from "./blocks";
import { EntryIndex, forgetOutline } from "./entry-index";
import { publishSegment, readSegment, removeSegment, type Segment, type SegmentContent } from "./segments";

const SMALL_SEGMENT_BYTES = 256 * 1024;
const MOST_SMALL_SEGMENTS = 32;

const entriesIn = ({ blocks }: SegmentContent): Entry[] => blocks.flatMap(({ block }) => entriesOf(block));

export class Ledger {
  /** Why new responses were counted but could not be kept. */
  writeFailure?: string;
  #loadedIndex?: EntryIndex;

  /** `segments` are those that the tally has counted. */
  constructor(
    private readonly store: Store,
    private readonly tally: Tally,
    public segments: Segment[],
  ) {}

  /** Counts a segment that another process, or an earlier run, wrote. */
  count(segment: Segment): void {
    const content = readSegment(segment);
    this.#retally(entriesIn(content));
    this.#include(content);
  }

  record(readings: SourceReading[]): void {
    this.#add(readings.flatMap((reading) => correctionsFor(reading, this.#heldFor(reading))));
  }

  /** Copies from a segment of version 1 whatever would count, and returns the segment with any fault that it has. */
  takeOver(segment: Segment): Segment {
    const content = readSegment(segment);
    const entries = entriesIn(content);
    const copies = new Copies(this.#index.withKeysOf(entries));
    this.#add(entries.filter((entry) => countedCopy([...copies.of(entry), entry]) === entry));
    return content.segment;
  }

  /** Needs no lock: a segment is removed only after a copy of it is published, and copies are harmless. */
  mergeSmallSegments(): void {
    const small = this.segments.filter(({ size, fault, isWider }) => size < SMALL_SEGMENT_BYTES && !fault && !isWider);
    if (small.length <= MOST_SMALL_SEGMENTS || this.writeFailure) return;
    const contents = small.map(readSegment);
    if (contents.some(({ segment }) => segment.fault)) return;
    const bySource = groupBy(contents.flatMap(entriesIn), ({ heading }) => sourceOf(heading));
    const merged = [...bySource.values()].flatMap((entries) => [...lastWords(entries).values()]);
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
    this.#loadedIndex ??= new EntryIndex(this.store, this.segments);
    return this.#loadedIndex;
  }

  #heldFor(reading: SourceReading): Entry[] {
    if (reading.isComplete) return this.#index.fromSource(reading);
    const alike = reading.entries.length ? this.#index.withKeysOf(reading.entries) : [];
    return alike.filter(({ heading }) => sourceOf(heading) === sourceOf(reading));
  }

  #add(entries: Entry[]): void {
    if (!entries.length) return;
    this.#retally(entries);
    const blocks = blocksOf(entries);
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
    this.#index.addSegment(content);
    this.segments.push(content.segment);
  }

  /** Moves the tally from what counted without these entries to what counts with them. */
  #retally(entries: Entry[]): void {
    const copies = new Copies(this.#index.withKeysOf(entries));
    for (const entry of entries) {
      const known = copies.of(entry);
      const [before, after] = [countedCopy(known), countedCopy([...known, entry])];
      copies.add(entry);
      if (before) this.tally.add(before, -1);
      if (after) this.tally.add(after, 1);
    }
  }
}

/** Entries by response. A key is unique only for its agent. */
class Copies {
  readonly #byKey = new Map<string, Entry[]>();

  constructor(entries: Entry[]) {
    for (const entry of entries) this.add(entry);
  }

  of({ key, heading: { agent } }: Entry): Entry[] {
    return this.#byKey.get(key)?.filter(({ heading }) => heading.agent === agent) ?? [];
  }

  add(entry: Entry): void {
    const alike = this.#byKey.get(entry.key);
    if (alike) alike.push(entry);
    else this.#byKey.set(entry.key, [entry]);
  }
}
