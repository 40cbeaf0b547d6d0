import { readSync } from "node:fs";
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

/** A file's content from its start, decompressed if need be. */
export function readContent(path: string, take: (bytes: Buffer) => unknown, pieceSize?: number): void {
  withOpenFile(path, (file) => {
    if (!isCompressed(path)) return readBytes(file, 0, Number.POSITIVE_INFINITY, take, pieceSize);
    let wanted = true;
    const decompressor = new Decompress((bytes) => {
      wanted &&= take(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)) !== false;
    });
    try {
      readBytes(
        file,
        0,
        Number.POSITIVE_INFINITY,
        (bytes) => {
          decompressor.push(Uint8Array.from(bytes));
          return wanted;
        },
        COMPRESSED_CHUNK,
      );
      if (wanted) decompressor.push(new Uint8Array(), true);
    } catch (error) {
      throw inputError(`its zstd data is damaged (${(error as Error).message})`);
    }
  });
}
