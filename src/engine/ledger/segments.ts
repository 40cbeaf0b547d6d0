// The ledger on disk: files that are written once under a new name and never changed. See docs/storage.md.
import { readdirSync, readFileSync, readSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../agents/kit/json";
import { withOpenFile } from "../platform/disk";
import { isAbsence, statOf } from "../platform/files";
import type { Store } from "../platform/store";
import { writeFiles } from "../platform/write";
import { parseBlock } from "./block-line";
import { type Block, COLUMNS } from "./blocks";

const FORMAT = "leeway-ledger";
const VERSION = 2;
const NEWLINE = 10;

export interface Segment {
  path: string;
  size: number;
  changedAt: number;
  fault?: "damaged" | "newer";
  /** It has columns that this release would lose in a merge. */
  isWider?: boolean;
}

export interface PlacedBlock {
  block: Block;
  offset: number;
  length: number;
}

export interface SegmentContent {
  segment: Segment;
  blocks: PlacedBlock[];
}

interface Header {
  format: string;
  version: number;
  /** Version 1's word for blocks. */
  groups?: number;
  blocks?: number;
  columns?: readonly string[];
}

/** Each version has a folder, so that an older Leeway goes on recording in its own. */
export const segmentFolder = (store: Store): string => store.path("ledger", `v${VERSION}`);
export const version1Folder = (store: Store): string => store.path("ledger");

export const segmentStamp = ({ path, size, changedAt }: Segment): string => `${path} ${size} ${changedAt}`;

function describe(path: string): Segment {
  const stats = statOf(path);
  return { path, size: stats?.size ?? 0, changedAt: stats?.mtimeMs ?? 0 };
}

export function listSegments(folder: string): Segment[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
    return names.sort().map((name) => describe(join(folder, name)));
  } catch (error) {
    if (isAbsence(error)) return [];
    throw error;
  }
}

/** Whatever is still sound in a damaged segment is returned. It throws if the file cannot be read, which may pass. */
export function readSegment(segment: Segment): SegmentContent {
  const bytes = readFileSync(segment.path);
  const lineEnd = (offset: number): number => bytes.indexOf(NEWLINE, offset) + 1 || bytes.length;
  const header = parseJson(bytes.toString("utf8", 0, lineEnd(0)).trim()) as Header | undefined;
  if (header && header.version > VERSION) return { segment: { ...segment, fault: "newer" }, blocks: [] };
  const blocks: PlacedBlock[] = [];
  let isWhole = header?.format === FORMAT;
  for (let offset = lineEnd(0), end = 0; offset < bytes.length; offset = end) {
    end = lineEnd(offset);
    const line = bytes.toString("utf8", offset, end);
    const parsed = parseBlock(line);
    if (parsed) blocks.push({ block: parsed.block, offset, length: end - offset });
    if (line.trim() && !parsed?.isWhole) isWhole = false;
  }
  const fault = isWhole && blocks.length === (header?.blocks ?? header?.groups) ? undefined : "damaged";
  return { segment: { ...segment, fault, isWider: (header?.columns?.length ?? 0) > COLUMNS.length }, blocks };
}

export function readBlock(path: string, offset: number, length: number): Block | undefined {
  const bytes = Buffer.alloc(length);
  withOpenFile(path, (file) => readSync(file, bytes, 0, length, offset));
  return parseBlock(bytes.toString())?.block;
}

export function publishSegment(store: Store, blocks: Block[]): SegmentContent {
  const name = `${Date.now().toString(36)}-${process.pid.toString(36)}-${Math.random().toString(36).slice(2)}.jsonl`;
  const path = join(segmentFolder(store), name);
  const header: Header = { format: FORMAT, version: VERSION, blocks: blocks.length, columns: COLUMNS };
  const lines = [header, ...blocks].map((line) => `${JSON.stringify(line)}\n`);
  writeFiles([{ path, content: lines.join("") }]);
  let end = Buffer.byteLength(lines[0] as string);
  const placed = blocks.map((block, index) => {
    const length = Buffer.byteLength(lines[index + 1] as string);
    end += length;
    return { block, offset: end - length, length };
  });
  return { segment: describe(path), blocks: placed };
}

export const removeSegment = ({ path }: Segment): void => rmSync(path, { force: true });
