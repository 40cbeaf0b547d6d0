// Keeps a tally in step with the ledger's segments, counting each response once without holding them all in memory.
import { causeOf } from "../../core/errors";
import { hash } from "../../core/hash";
import { EntrySet, type Group, supersedes } from "../../core/history/entries";
import type { Tally } from "../../core/history/tally";
import { isAbsence } from "../files";
import type { Segment, SegmentContent, Segments } from "./segments";

export interface CountedSegment extends Segment {
  fault?: SegmentContent["fault"];
}

const SMALL_SEGMENT_BYTES = 256 * 1024;
const MOST_SMALL_SEGMENTS = 32;

/** Two keys may share a digest. That costs a needless look into a segment, and nothing else. */
const digest = (key: string): number =>
  hash(key) * 65_536 + (key.charCodeAt(key.length - 1) & 255) * 256 + (key.charCodeAt(key.length >> 1) & 255);

export class Book {
  /** Why new responses were counted but could not be kept. */
  writeFailure?: string;
  /** For the digest of each counted key, the places that hold it. */
  #holders?: Map<number, number | number[]>;
  readonly #places: (() => Group[])[] = [];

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
    this.#index(news, () => this.#read(segment.name).groups);
  }

  /** Counts freshly read responses, and keeps those that the ledger lacks. */
  record(groups: Group[]): void {
    const news = this.#admit(groups);
    if (!news.length) return;
    const segment = this.#publish(news);
    this.#index(news, segment ? () => this.#read(segment.name).groups : () => news);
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
      this.#holders = new Map();
      for (const { name } of this.counted) this.#index(this.#read(name).groups, () => this.#read(name).groups);
    }
    const keys = new Set<string>();
    const places = new Set<number>();
    for (const { rows } of groups) {
      for (const row of rows) {
        const holders = this.#holders.get(digest(row[0]));
        if (holders === undefined) continue;
        keys.add(row[0]);
        for (const place of [holders].flat()) places.add(place);
      }
    }
    const copies = new EntrySet();
    for (const place of [...places].sort((a, b) => a - b)) {
      for (const owner of this.#places[place]?.() ?? [])
        for (const row of owner.rows) if (keys.has(row[0])) copies.add({ owner, row });
    }
    return copies;
  }

  #index(groups: Group[], load: () => Group[]): void {
    const place = this.#places.push(load) - 1;
    for (const { rows } of groups) {
      for (const row of rows) {
        const key = digest(row[0]);
        const earlier = this.#holders?.get(key);
        this.#holders?.set(key, earlier === undefined ? place : [earlier, place].flat());
      }
    }
  }
}
