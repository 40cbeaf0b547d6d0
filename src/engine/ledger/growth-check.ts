import type { SourceReading } from "../../core/usage/corrections";
import type { SourceState } from "../../core/usage/entry";
import { withOpenFile } from "../platform/disk";
import { tailHash } from "../sources/log";

/** Tells whether the log of a reading has only grown since an earlier state. Each state costs one look at the file. */
export function growthCheck({ source, seen }: SourceReading): (earlier: SourceState) => boolean {
  const hashes = new Map<number, number | undefined>();
  return ({ bytes, tailHash: expected }) => {
    if (bytes > seen.bytes) return false;
    if (!hashes.has(bytes)) hashes.set(bytes, hashAt(source, bytes));
    return hashes.get(bytes) === expected;
  };
}

function hashAt(path: string, offset: number): number | undefined {
  try {
    return withOpenFile(path, (file) => tailHash(file, offset));
  } catch {
    // What cannot be checked is kept.
    return undefined;
  }
}
