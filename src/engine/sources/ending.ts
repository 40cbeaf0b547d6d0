import type { Json } from "../../agents/kit/json";
import { MEBIBYTE, statOf } from "../platform/files";
import { readBytes, withOpenFile } from "./bytes";
import { parseLine } from "./records";

const LAST_BYTES = MEBIBYTE / 4;

/** Hands over a log's last records, the latest first, until `take` returns false. */
export function readEnding(path: string, take: (record: Json) => unknown): void {
  const size = statOf(path)?.size ?? 0;
  const pieces: Buffer[] = [];
  withOpenFile(path, (file) =>
    readBytes(file, Math.max(0, size - LAST_BYTES), size, (bytes) => pieces.push(Buffer.from(bytes))),
  );
  for (const line of Buffer.concat(pieces).toString().split("\n").reverse()) {
    const record = parseLine(line);
    if (record && take(record) === false) return;
  }
}
