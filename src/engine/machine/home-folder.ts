import { type Dirent, readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { parse } from "jsonc-parser";
import type { Database, HomeFolder, SystemPlaces } from "../../agents/kit/agent";
import type { Json } from "../../agents/kit/json";
import type { SettingsParser } from "../../agents/kit/settings-text";
import { causeOf } from "../../core/errors";
import { isAbsence, readText, stampOf, statOf } from "../platform/files";
import { editorUserFolders, systemFolder } from "../platform/folders";
import type { Problems } from "../platform/problems";
import type { Store } from "../platform/store";
import type { Variables } from "../platform/system";
import { withDatabase } from "../sources/database";
import { readEnding } from "../sources/ending";
import { readOpening } from "../sources/records";

const MOST_OPENING_LINES = 200;

/** How the problem of a settings file that its agent refuses begins. */
export const REFUSED_SETTINGS = "None of these settings is in effect";

type Picker<T> = (record: Json) => T | undefined;

/** The opening facts of logs, such as their folder, which would otherwise cost a read of every file at every start. */
export class HeaderCache {
  #known?: Record<string, unknown>;
  #isUnsaved = false;
  /** Files that yielded nothing, as they were then. */
  readonly #withoutHeader = new Map<string, string>();

  constructor(private readonly store: Store) {}

  find<T>(key: string, path: string, pick: Picker<T>, read: (take: (record: Json) => boolean) => void): T | undefined {
    this.#known ??= this.store.readCache("headers") ?? {};
    if (key in this.#known) return this.#known[key] as T;
    const stamp = stampOf(statOf(path));
    if (!stamp || this.#withoutHeader.get(key) === stamp) return undefined;
    let found: T | undefined;
    read((record) => {
      found = pick(record);
      return found === undefined;
    });
    if (found === undefined) this.#withoutHeader.set(key, stamp);
    else {
      this.#known[key] = found;
      this.#isUnsaved = true;
    }
    return found;
  }

  save(): void {
    if (this.#isUnsaved) this.store.writeCache("headers", this.#known);
    this.#isUnsaved = false;
  }
}

function fails(read: () => unknown): boolean {
  try {
    read();
    return false;
  } catch (error) {
    return !isAbsence(error);
  }
}

interface Parsed {
  value?: Json;
  refusal?: string;
}

interface Surroundings {
  problems: Problems;
  headers: HeaderCache;
  editorFolder?: string;
  /** The variables of this system, for a home that is known to be on it. */
  system?: Variables;
}

export class DiskHome implements HomeFolder {
  failures = 0;
  readonly #parsed = new Map<string, Parsed & { stamp: string }>();

  constructor(
    readonly path: string,
    readonly env: Variables,
    private readonly shared: Surroundings,
  ) {}

  editorFolders(): string[] {
    const candidates = [
      ...(this.shared.editorFolder ? [this.shared.editorFolder] : []),
      ...editorUserFolders(this.path, this.env),
    ];
    return [...new Set(candidates)].filter((folder) => this.exists(folder));
  }

  systemFolder(places: SystemPlaces): string | undefined {
    return this.shared.system && systemFolder(places, this.shared.system);
  }

  exists(path: string): boolean {
    return statOf(path) !== undefined;
  }

  changedAt(path: string): number {
    return statOf(path)?.mtimeMs ?? 0;
  }

  folders(parent: string, isWanted = (_: string): boolean => true): string[] {
    return this.#entries(parent)
      .filter((entry) => isWanted(entry.name) && this.#kindOf(parent, entry)?.isDirectory())
      .map(({ name }) => parent + sep + name);
  }

  files(folder: string, depth = 0): string[] {
    const files: string[] = [];
    const linksFollowed = new Set<string>();
    const visit = (parent: string, levels: number): void => {
      for (const entry of this.#entries(parent)) {
        const path = parent + sep + entry.name;
        const kind = this.#kindOf(parent, entry);
        if (kind?.isFile()) files.push(path);
        if (!kind?.isDirectory() || levels === 0) continue;
        // Links can form loops, so no linked folder is entered twice.
        const target = entry.isSymbolicLink() ? stampOf(statOf(path)) : undefined;
        if (target && linksFollowed.has(target)) continue;
        if (target) linksFollowed.add(target);
        visit(path, levels - 1);
      }
    };
    visit(folder, depth);
    return files;
  }

  text(path: string): string | undefined {
    return this.exists(path) ? this.#attempt(path, () => readText(path)) : undefined;
  }

  holds(path: string, texts: string[]): boolean {
    const bytes = this.exists(path) ? this.#attempt(path, () => readFileSync(path)) : undefined;
    return texts.some((text) => bytes?.includes(text));
  }

  json(path: string): Json | undefined {
    return this.#parseOnce(path, (text) => ({ value: parse(text) ?? undefined })).value;
  }

  settings(path: string, parseSettings: SettingsParser): Json | undefined {
    const { value, refusal } = this.#parseOnce(path, (text) => {
      try {
        return { value: parseSettings(text) };
      } catch (error) {
        return { refusal: causeOf(error) };
      }
    });
    if (refusal) this.shared.problems.setUntilChanged(path, `${REFUSED_SETTINGS}, because ${refusal}.`);
    return value;
  }

  opening<T>(path: string, pick: Picker<T>, mostLines = MOST_OPENING_LINES): T | undefined {
    const { headers } = this.shared;
    return this.#attempt(path, () => headers.find(path, path, pick, (take) => readOpening(path, mostLines, take)));
  }

  ending<T>(path: string, pick: Picker<T>): T | undefined {
    const { headers } = this.shared;
    return this.#attempt(path, () => headers.find(`end of ${path}`, path, pick, (take) => readEnding(path, take)));
  }

  query<T>(path: string, owner: string, ask: (database: Database) => T): T | undefined {
    if (!this.exists(path)) return undefined;
    const consequence = `${owner}’s sessions in it cannot be read`;
    const read = this.shared.problems.guard(path, consequence, () => ({ answer: withDatabase(path, ask) }));
    if (!read) this.failures++;
    return read?.answer;
  }

  #parseOnce(path: string, parseText: (text: string) => Parsed): Parsed {
    const stamp = stampOf(statOf(path));
    if (stamp && this.#parsed.get(path)?.stamp !== stamp)
      this.#attempt(path, () => this.#parsed.set(path, { stamp, ...parseText(readText(path)) }));
    const parsed = this.#parsed.get(path);
    return parsed?.stamp === stamp ? parsed : {};
  }

  #entries(folder: string): Dirent[] {
    return this.#attempt(folder, () => readdirSync(folder, { withFileTypes: true })) ?? [];
  }

  #kindOf(parent: string, entry: Dirent): Pick<Dirent, "isFile" | "isDirectory"> | undefined {
    return entry.isSymbolicLink() ? statOf(parent + sep + entry.name) : entry;
  }

  #attempt<T>(path: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (isAbsence(error)) return undefined;
      this.failures++;
      this.shared.problems.set(path, `It cannot be read: ${causeOf(error)}.`, () => !fails(read));
      return undefined;
    }
  }
}
