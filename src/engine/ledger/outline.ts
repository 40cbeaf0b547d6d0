// What is cached of one segment, so that its rows can be found without reading it.
import { basename } from "node:path";
import { hash } from "../../core/hash";
import { sessionOf, sourceOf } from "../../core/usage/entry";
import type { Store } from "../platform/store";
import { type Block, holdsSum } from "./blocks";
import { readSegment, type Segment, type SegmentContent, segmentStamp } from "./segments";

/** Two keys may share a hash, which costs a needless look and nothing else. */
export interface Outline {
  stamp: string;
  blocks: (BlockOutline & { offset: number; length: number })[];
  /** The hash of each row's key, as base64 of 32-bit numbers. */
  keys: string;
}

export interface BlockOutline {
  source: number;
  session: number;
  rows: number;
  holdsSum?: true;
}

const cacheName = ({ path }: Segment): string => `outline-${basename(path, ".jsonl")}`;

export const outlineOfBlock = (block: Block): BlockOutline => ({
  source: hash(sourceOf(block)),
  session: hash(sessionOf(block)),
  rows: block.rows.length,
  holdsSum: holdsSum(block) || undefined,
});

export function saveOutline(store: Store, { segment, blocks }: SegmentContent): Outline {
  const keys: number[] = [];
  for (const { block } of blocks) for (const row of block.rows) keys.push(hash(row[0]));
  const outline = {
    stamp: segmentStamp(segment),
    blocks: blocks.map(({ block, offset, length }) => ({ offset, length, ...outlineOfBlock(block) })),
    keys: Buffer.from(new Uint32Array(keys).buffer).toString("base64"),
  };
  store.writeCache(cacheName(segment), outline);
  return outline;
}

export function outlineOf(store: Store, segment: Segment): Outline {
  const saved = store.readCache<Outline>(cacheName(segment));
  return saved?.stamp === segmentStamp(segment) ? saved : saveOutline(store, readSegment(segment));
}

export const forgetOutline = (store: Store, segment: Segment): void => store.removeCache(cacheName(segment));

/** Each block, with the hashes of its rows' keys. */
export function* blocksIn(outline: Outline): Generator<[Outline["blocks"][number], Uint32Array]> {
  const keys = new Uint32Array(new Uint8Array(Buffer.from(outline.keys, "base64")).buffer);
  let first = 0;
  for (const block of outline.blocks) {
    yield [block, keys.subarray(first, first + block.rows)];
    first += block.rows;
  }
}
