// Finds the entries of a response, a source or a session, reading only the blocks that may hold them.
import { basename } from "node:path";
import { hash } from "../../core/hash";
import { type Entry, type Heading, sessionOf, sourceOf } from "../../core/usage/entry";
import type { Store } from "../platform/store";
import { type Block, entriesOf, holdsSum } from "./blocks";
import { HashTable } from "./hash-table";
import { readBlock, readSegment, type Segment, type SegmentContent, segmentStamp } from "./segments";

/** What is cached of one segment. Two keys may share a hash, which costs a needless look and nothing else. */
interface Outline {
  stamp: string;
  blocks: (BlockOutline & { offset: number; length: number })[];
  /** The hash of each row's key, as base64 of 32-bit numbers. */
  keys: string;
}

interface BlockOutline {
  source: number;
  session: number;
  rows: number;
  holdsSum?: true;
}

type Place = { path: string; offset: number; length: number } | { unsaved: Block };

const cacheName = ({ path }: Segment): string => `outline-${basename(path, ".jsonl")}`;

export class EntryIndex {
  readonly #places: Place[] = [];
  readonly #byKey = new HashTable();
  readonly #bySource = new HashTable();
  readonly #bySession = new HashTable();
  readonly #sessionsWithSums = new Set<number>();

  constructor(
    private readonly store: Store,
    segments: Segment[],
  ) {
    for (const segment of segments) {
      const outline = store.readCache<Outline>(cacheName(segment));
      if (outline?.stamp === segmentStamp(segment)) this.#addOutline(segment, outline);
      else this.addSegment(readSegment(segment));
    }
  }

  addSegment(content: SegmentContent): void {
    const outline = outlineOf(content);
    this.store.writeCache(cacheName(content.segment), outline);
    this.#addOutline(content.segment, outline);
  }

  /** For entries that could not be written, and must still count once. */
  addUnsaved(block: Block): void {
    const keys = Uint32Array.from(block.rows, ([key]) => hash(key));
    this.#addPlace({ unsaved: block }, outlineOfBlock(block), keys);
  }

  /** Whatever has the key of one of these entries, from any source and any agent. */
  withKeysOf(entries: Entry[]): Entry[] {
    const places = new Set<number>();
    const keys = new Set<string>();
    for (const { key } of entries) if (this.#byKey.find(hash(key), places)) keys.add(key);
    return this.#entriesIn(places, ({ key }) => keys.has(key));
  }

  fromSource(origin: Pick<Heading, "agent" | "source">): Entry[] {
    const places = new Set<number>();
    this.#bySource.find(hash(sourceOf(origin)), places);
    return this.#entriesIn(places, ({ heading }) => heading.source === origin.source && heading.agent === origin.agent);
  }

  /** All the entries of a session, or none if it has no sum. */
  ofSessionWithSum(session: string): Entry[] {
    const places = new Set<number>();
    if (this.#sessionsWithSums.has(hash(session))) this.#bySession.find(hash(session), places);
    return this.#entriesIn(places, ({ heading }) => sessionOf(heading) === session);
  }

  #entriesIn(places: Set<number>, isWanted: (entry: Entry) => boolean): Entry[] {
    return [...places].flatMap((number) => {
      const place = this.#places[number] as Place;
      const block = "unsaved" in place ? place.unsaved : readBlock(place.path, place.offset, place.length);
      return block ? entriesOf(block).filter(isWanted) : [];
    });
  }

  #addOutline({ path }: Segment, outline: Outline): void {
    const keys = new Uint32Array(new Uint8Array(Buffer.from(outline.keys, "base64")).buffer);
    let first = 0;
    for (const block of outline.blocks) {
      const { offset, length, rows } = block;
      this.#addPlace({ path, offset, length }, block, keys.subarray(first, first + rows));
      first += rows;
    }
  }

  #addPlace(place: Place, { source, session, holdsSum }: BlockOutline, keys: Uint32Array): void {
    const number = this.#places.push(place) - 1;
    this.#bySource.add(source, number);
    this.#bySession.add(session, number);
    if (holdsSum) this.#sessionsWithSums.add(session);
    for (const key of keys) this.#byKey.add(key, number);
  }
}

const outlineOfBlock = (block: Block): BlockOutline => ({
  source: hash(sourceOf(block)),
  session: hash(sessionOf(block)),
  rows: block.rows.length,
  holdsSum: holdsSum(block) || undefined,
});

function outlineOf({ segment, blocks }: SegmentContent): Outline {
  const keys: number[] = [];
  for (const { block } of blocks) for (const row of block.rows) keys.push(hash(row[0]));
  return {
    stamp: segmentStamp(segment),
    blocks: blocks.map(({ block, offset, length }) => ({ offset, length, ...outlineOfBlock(block) })),
    keys: Buffer.from(new Uint32Array(keys).buffer).toString("base64"),
  };
}

export const forgetOutline = (store: Store, segment: Segment): void => store.removeCache(cacheName(segment));
