// Keeps a tally in step with the ledger's segments, counting each response once without holding them all in memory.
import { causeOf } from "../../core/errors";

import { EntrySet, type Group, supersedes } from "../../core/history/entries";
import type { Tally } from "../../core/history/tally";
import { isAbsence } from "../files";
import { KeyIndex } from "./key-index";
import type { Segment, SegmentContent, Segments } from "./segments";

export interface CountedSegment extends Segment {
  fault?: SegmentContent["fault"];
}

const SMALL_SEGMENT_BYTES = 256 * 1024;
const MOST_SMALL_SEGMENTS = 32;

export class Book {
  /** Why new responses were counted but could not be kept. */
  writeFailure?: string;
  #holders?: KeyIndex;
  /** A segment's name, or the rows themselves where they could not be saved. */
  readonly #places: (string | Group[])[] = [];

  constructor(
    private readonly segments: Segments,
    private readonly tally: Tally,
    public counted: CountedSegment[],
  ) {}

  /** Counts a segment that another process, or an earlier run, wrote. */
  count(segment: Segment): void {
    const { groups, fault } = this.#read(segment.name);
    const entries = new EntrySet();
    for (const owner of groups) for (const row of owner.rows) entries.add({ owner, row });
    const news = this.#admit(entries.groups());
    this.counted.push({ ...segment, fault });
    this.#index(news, segment.name);
  }

  /** Counts freshly read responses, and keeps those that the ledger lacks. */
  record(groups: Group[]): void {
    const news = this.#admit(groups);
    if (!news.length) return;
    const segment = this.#publish(news);
    this.#index(news, segment?.name ?? news);
  }

  /** Needs no lock: a segment is removed only after a copy of its rows is published, and copies are harmless. */
  mergeSmallSegments(): void {
    const small = this.counted.filter(({ size, fault }) => size < SMALL_SEGMENT_BYTES && !fault);
    if (small.length <= MOST_SMALL_SEGMENTS) return;
    const contents = small.map(({ name }) => this.#read(name));
    if (contents.some(({ fault }) => fault)) return;
    const entries = new EntrySet();
    for (const owner of contents.flatMap(({ groups }) => groups))
      for (const row of owner.rows) entries.add({ owner, row });
    if (!this.#publish(entries.groups())) return;
    for (const { name } of small) this.segments.remove(name);
    this.counted = this.counted.filter((segment) => !small.includes(segment));
  }

  #read(name: string): SegmentContent {
    try {
      return this.segments.read(name);
    } catch (error) {
      if (isAbsence(error)) throw error;
      return { groups: [], fault: "damaged" };
    }
  }

  #publish(groups: Group[]): Segment | undefined {
    if (this.counted.some(({ fault }) => fault === "newer"))
      this.writeFailure = "the ledger is from a newer version of Leeway";
    if (this.writeFailure) return undefined;
    try {
      const segment = this.segments.publish(groups);
      this.counted.push(segment);
      return segment;
    } catch (error) {
      this.writeFailure = causeOf(error);
      return undefined;
    }
  }

  /** Adds to the tally those rows that are new or truer than the counted copy, and returns them. */
  #admit(groups: Group[]): Group[] {
    const known = this.#countedCopies(groups);
    return groups.flatMap((owner) => {
      const rows = !known.size
        ? owner.rows
        : owner.rows.filter((row) => {
            const copy = known.get(owner.agent, row[0]);
            if (copy && !supersedes({ owner, row }, copy)) return false;
            if (copy) this.tally.add(copy.owner, [copy.row], -1);
            return true;
          });
      this.tally.add(owner, rows, 1);
      return rows.length ? [{ ...owner, rows }] : [];
    });
  }

  #countedCopies(groups: Group[]): EntrySet {
    if (!this.#holders) {
      this.#holders = new KeyIndex();
      for (const { name } of this.counted) this.#index(this.#read(name).groups, name);
    }
    const keys = new Set<string>();
    const places = new Set<number>();
    for (const { rows } of groups) {
      for (const [key] of rows) if (this.#holders.find(key, places)) keys.add(key);
    }
    const copies = new EntrySet();
    for (const place of [...places].sort((a, b) => a - b)) {
      const held = this.#places[place] ?? [];
      for (const owner of typeof held === "string" ? this.#read(held).groups : held)
        for (const row of owner.rows) if (keys.has(row[0])) copies.add({ owner, row });
    }
    return copies;
  }

  #index(groups: Group[], heldIn: string | Group[]): void {
    const place = this.#places.push(heldIn) - 1;
    for (const { rows } of groups) for (const [key] of rows) this.#holders?.add(key, place);
  }
}
