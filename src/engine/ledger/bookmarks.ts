// How far each source has been scanned. Scanning one again is harmless, so only those worth resuming keep a cursor.

import type { Agent, Source } from "../../agents/kit/agent";
import { DAY } from "../../core/calendar";
import type { Problem } from "../../core/errors";
import { hash } from "../../core/hash";
import type { Heading } from "../../core/usage/entry";
import type { Gap } from "../../core/usage/gaps";
import { statOf } from "../platform/files";
import { type Cursor, pathInKey, problemOf, sourceKey } from "../sources/cursor";
import { currentStamp } from "../sources/read";

/** A cursor, with whom the responses after it belong to. */
export interface Bookmark extends Cursor {
  agent?: string;
  identity?: Identity;
}

export type Identity = Pick<Heading, "session" | "project" | "branch"> & { isSubagent: boolean; version?: string };

export interface SavedBookmarks {
  open: Record<string, Bookmark>;
  /** Of each other source, a digest of its name and its state when it was scanned. */
  settled: number[];
}

const WORTH_RESUMING = { changedWithin: 2 * DAY, fromBytes: 64 * 1024 };

/** A database's stamp changes with every session in it, so there the session's own time is used. */
const stateOf = (source: Source, stamp: () => string): string =>
  source.changedAt ? String(source.changedAt) : stamp();

const digest = (source: Source, state: string): number =>
  (hash(sourceKey(source)) % 2 ** 26) * 2 ** 27 + (hash(state) % 2 ** 27);

export class Bookmarks {
  /** Holds only the sources that were asked about, so those that have gone are forgotten. */
  readonly saved: SavedBookmarks = { open: {}, settled: [] };
  readonly #settled: Set<number>;

  constructor(private readonly earlier?: SavedBookmarks) {
    this.#settled = new Set(earlier?.settled);
  }

  /** Nothing if the source has nothing new. Otherwise where to go on from, if not from its start. */
  pending(agent: Agent, source: Source): { bookmark?: Bookmark } | undefined {
    if (!this.earlier) return {};
    const state = stateOf(source, () => currentStamp(agent, source));
    if (!state) return undefined;
    const settled = digest(source, state);
    if (this.#settled.has(settled)) return void this.saved.settled.push(settled);

    const bookmark = this.earlier.open[sourceKey(source)];
    const isCurrent =
      bookmark &&
      bookmark.stamp !== "failed" &&
      state === (source.changedAt ? String(bookmark.changedAt) : bookmark.stamp);
    return isCurrent ? this.set(source, bookmark) : { bookmark };
  }

  set(source: Source, bookmark: Bookmark): undefined {
    const mayGrow =
      (bookmark.log?.offset ?? 0) > WORTH_RESUMING.fromBytes &&
      Date.now() - bookmark.changedAt < WORTH_RESUMING.changedWithin;
    if (mayGrow || problemOf(bookmark)) this.saved.open[sourceKey(source)] = bookmark;
    else
      this.saved.settled.push(
        digest(
          source,
          stateOf(source, () => bookmark.stamp),
        ),
      );
  }

  /** The sources that were not read whole. */
  gaps(): Gap[] {
    return Object.entries(this.saved.open).flatMap(([key, bookmark]) => {
      const { agent = "", identity, error } = bookmark;
      const changedAt = problemOf(bookmark) && statOf(pathInKey(key))?.mtimeMs;
      return changedAt
        ? { agent, session: identity?.session, until: Math.round(changedAt), isWithinSource: !error }
        : [];
    });
  }

  problems(): Problem[] {
    return Object.entries(this.saved.open).flatMap(([key, bookmark]) => {
      const message = problemOf(bookmark);
      return message ? { path: pathInKey(key), message } : [];
    });
  }
}
