import { readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { causeOf, errorCode, inputError, isInputError } from "../../core/errors";

export const MEBIBYTE = 1024 * 1024;
export const LARGEST_RECORD = 64 * MEBIBYTE;
/** For files that people write: the tracker, plans and settings. */
export const LARGEST_WRITTEN_FILE = 5 * MEBIBYTE;

export const isAbsence = (error: unknown): boolean => /^(ENOENT|ENOTDIR)$/.test(errorCode(error) ?? "");

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes whenever the file does. */
export const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : "";

export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes);

export function readText(path: string, limit = LARGEST_WRITTEN_FILE): string {
  if (statSync(path).size > limit) throw inputError(`it is larger than the limit of ${limit / MEBIBYTE} MiB`);
  return decode(readFileSync(path));
}

/** Runs `read` on a file that the user named, so that any failure names the file and the cause. */
export async function namedFile<T>(path: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw errorCode(error) || isInputError(error) ? inputError(`Cannot read ${path}: ${causeOf(error)}`) : error;
  }
}
