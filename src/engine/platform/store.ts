// Leeway's own folder.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "../../core/errors";
import { fingerprint } from "../../core/hash";
import { leewayFolder } from "./folders";
import { seal, unseal } from "./sealed-json";
import type { Variables } from "./system";
import { writeFiles } from "./write";

/** Replaced when bundling. Caches belong to one build, so they never need a migration. */
export const BUILD = process.env.LEEWAY_BUILD ?? "source";

const PRIVATE = { folder: 0o700, file: 0o600 };

export class Store {
  /** A folder that the user chose may hold others' files too. */
  constructor(
    readonly folder: string,
    readonly mayBeShared = true,
  ) {}

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  write(path: string, content: string | Buffer): void {
    writeFiles([{ path, content }]);
  }

  /** Each addition begins on a new line, so one that a full disk cut short cannot spoil the next. */
  appendLines(path: string, lines: string[]): void {
    this.#makeFolderFor(path);
    writeFileSync(path, `\n${lines.join("\n")}\n`, { flag: "a", mode: PRIVATE.file });
  }

  cachePath(name: string): string {
    return this.path("cache", BUILD, `${name}.json`);
  }

  /** Nothing if the cache is missing or damaged, so what is returned is what this build wrote. */
  readCache<T>(name: string): T | undefined {
    try {
      return (unseal(readFileSync(this.cachePath(name))) as T | null) ?? undefined;
    } catch {
      return undefined;
    }
  }

  readJson<T>(path: string): T | undefined {
    try {
      return JSON.parse(readFileSync(path, "utf8")) ?? undefined;
    } catch {
      return undefined;
    }
  }

  writeCache(name: string, value: unknown): void {
    this.writeDisposable(this.cachePath(name), value, seal);
  }

  /** For what only saves time or is soon written again, so that failing to write it is no failure. */
  writeDisposable(path: string, value: unknown, encode: (value: unknown) => string | Buffer = JSON.stringify): void {
    try {
      writeFiles([{ path, content: encode(value), disposable: true }]);
    } catch {}
  }

  removeCache(name: string): void {
    rmSync(this.cachePath(name), { force: true });
  }

  /** Exactly one caller among all windows and hooks wins a key, as long as the claim can be written down. */
  claim(key: string): "won" | "lost" | "unrecorded" {
    const path = this.#claimPath(key);
    try {
      this.#makeFolderFor(path);
      writeFileSync(path, "", { flag: "wx", mode: PRIVATE.file });
      return "won";
    } catch (error) {
      return errorCode(error) === "EEXIST" && (error as NodeJS.ErrnoException).syscall === "open"
        ? "lost"
        : "unrecorded";
    }
  }

  release(key: string): void {
    if (this.isClaimed(key)) rmSync(this.#claimPath(key), { force: true });
  }

  isClaimed(key: string): boolean {
    return existsSync(this.#claimPath(key));
  }

  /** For hooks, which remember nothing between calls: what they cannot write down they would repeat for ever. */
  isFirst(key: string): boolean {
    return this.claim(key) === "won";
  }

  #claimPath(key: string): string {
    return this.path("notified", fingerprint(key));
  }

  #makeFolderFor(path: string): void {
    mkdirSync(dirname(path), { recursive: true, mode: PRIVATE.folder });
  }
}

export const storeOf = (env: Variables): Store => new Store(leewayFolder(env), Boolean(env.LEEWAY_HOME));
