// Leeway's own folder.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DAY } from "../core/calendar";
import { errorCode } from "../core/errors";
import { fingerprint } from "../core/hash";
import { statOf } from "./files";

/** Replaced when bundling. Caches belong to one build, so they never need a migration. */
export const BUILD = process.env.LEEWAY_BUILD ?? "source";
const PRIVATE = { folder: 0o700, file: 0o600 };
const KEEP_CACHES_FOR = 30 * DAY;

/** Enough for what can be made again. A library that also survives a power cut would slow every hook call. */
function writeAndRename(path: string, content: string | Buffer, options: { mode: number }): void {
  const temporary = `${path}.${Math.random().toString(36).slice(2)}.tmp`;
  writeFileSync(temporary, content, options);
  renameSync(temporary, path);
}

export class Store {
  constructor(readonly folder: string) {}

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** Readers see the old content or the new, never a part. */
  write(path: string, content: string | Buffer, writeFile = writeAndRename): void {
    this.#makeFolderFor(path);
    writeFile(path, content, { mode: PRIVATE.file });
  }

  append(path: string, content: string): void {
    this.#makeFolderFor(path);
    writeFileSync(path, content, { flag: "a", mode: PRIVATE.file });
  }

  cachePath(name: string): string {
    return this.path("cache", BUILD, `${name}.json`);
  }

  readCache<T>(name: string): T | undefined {
    return this.readJson(this.cachePath(name));
  }

  readJson<T>(path: string): T | undefined {
    try {
      return JSON.parse(readFileSync(path, "utf8")) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** A cache only saves time, so failing to write one is no failure. */
  writeCache(name: string, value: unknown): void {
    try {
      this.write(this.cachePath(name), JSON.stringify(value));
    } catch {}
  }

  /** True for exactly one caller among all windows and hooks, however often it is asked. */
  claim(key: string): boolean {
    const path = this.path("notified", fingerprint(key));
    try {
      this.#makeFolderFor(path);
      writeFileSync(path, "", { flag: "wx", mode: PRIVATE.file });
      return true;
    } catch (error) {
      return errorCode(error) !== "EEXIST";
    }
  }

  removeStaleCaches(now: number): void {
    for (const folder of [this.path("cache"), this.path("cache", BUILD), this.path("notified")]) {
      try {
        const paths = readdirSync(folder)
          .filter((name) => name !== BUILD)
          .map((name) => join(folder, name));
        const stale = paths.filter((path) => now - (statOf(path)?.mtimeMs ?? now) > KEEP_CACHES_FOR);
        for (const path of stale) rmSync(path, { recursive: true, force: true });
      } catch {}
    }
  }

  #makeFolderFor(path: string): void {
    mkdirSync(dirname(path), { recursive: true, mode: PRIVATE.folder });
  }
}
