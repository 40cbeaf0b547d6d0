import { closeSync, openSync, readSync } from "node:fs";
import { Decompress } from "fzstd";
import { inputError } from "../../core/errors";
import { withOpenFile } from "../platform/disk";
import { MEBIBYTE } from "../platform/files";

export { withOpenFile };

const CHUNK = MEBIBYTE / 2;
/** Small, because a piece of a compressed file can grow many times over. */
const COMPRESSED_CHUNK = 32 * 1024;
const spareBuffers: Buffer[] = [];

export const isCompressed = (path: string): boolean => path.endsWith(".zst");

/** Hands over the bytes from `start` to `end` until `take` returns false. Each piece is valid only during its call. */
export function readBytes(
  file: number,
  start: number,
  end: number,
  take: (bytes: Buffer) => unknown,
  pieceSize = CHUNK,
): number {
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(CHUNK);
  let position = start;
  while (position < end) {
    const length = readSync(file, buffer, 0, Math.min(pieceSize, CHUNK, end - position), position);
    position += length;
    if (!length || take(buffer.subarray(0, length)) === false) break;
  }
  spareBuffers.push(buffer);
  return position;
}

/** Work that pauses between the pieces of a file, so that its caller can catch up. */
export type Paced<Result = void> = Generator<void, Result>;

export function withoutPauses<Result>(work: Paced<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

/** A file's content from its start, decompressed if need be, until `take` returns false. */
export const readContent = (path: string, take: (bytes: Buffer) => unknown, pieceSize?: number): void =>
  withoutPauses(readContentPaced(path, take, pieceSize));

export function* readContentPaced(path: string, take: (bytes: Buffer) => unknown, pieceSize = CHUNK): Paced {
  let wanted = true;
  const deliver = (bytes: Buffer): void => {
    wanted &&= take(bytes) !== false;
  };
  const decompress = isCompressed(path) ? decompressor(deliver) : undefined;
  const size = decompress ? COMPRESSED_CHUNK : pieceSize;
  const file = openSync(path, "r");
  try {
    for (let start = 0; wanted; start += size) {
      if (readBytes(file, start, start + size, decompress ?? deliver) < start + size) break;
      yield;
    }
    if (wanted) decompress?.(Buffer.alloc(0), true);
  } finally {
    closeSync(file);
  }
}

function decompressor(take: (bytes: Buffer) => void): (bytes: Buffer, isLast?: boolean) => void {
  const stream = new Decompress((bytes) => take(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)));
  return (bytes, isLast) => {
    try {
      stream.push(Uint8Array.from(bytes), isLast);
    } catch (error) {
      throw inputError(`its zstd data is damaged (${(error as Error).message})`);
    }
  };
}
