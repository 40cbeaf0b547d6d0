import type { Agent, Source } from "../../agents/kit/agent";
import { fingerprint } from "../../core/hash";
import type { Detail } from "../../core/session/detail";
import { emptyDetail } from "../../core/session/detail";
import type { Vitals } from "../../core/session/vitals";
import { emptyVitals } from "../../core/session/vitals";
import type { Machine } from "../machine/machine";
import { MEBIBYTE, statOf } from "../platform/files";
import { isCompressed } from "../sources/bytes";
import type { Cursor, Sink } from "../sources/cursor";
import { problemOf, skippedCount, sourceKey } from "../sources/cursor";
import { currentStamp, readSource } from "../sources/read";
import { AnnotatingFeed, loadPlanParser } from "./annotate";
import { type FirstPrompt, readFirstPrompt } from "./first-prompt";

/** Where reading can go on from. */
interface SavedVitals {
  key: string;
  cursor: Cursor;
  vitals: Vitals;
}

/** Between slices, other work gets its turn. A hurried reading stops after one. */
const SLICE = 8 * MEBIBYTE;
/** What a hurried reading takes of a long log: its start at first sight, and its end until it has caught up. */
const GLIMPSE = { start: MEBIBYTE / 4, end: MEBIBYTE };

const isPaused = (cursor: Cursor | undefined): boolean => cursor?.stamp === "";

/** Keeps the fold of one source up to date, reading only what is new. */
export class SourceFollower {
  cursor?: Cursor;
  #feed: AnnotatingFeed;
  /** The vitals so far with the log's end added, while its middle is unread. They are never saved. */
  #glimpse?: Vitals;
  #firstPrompt?: FirstPrompt;
  #isUnsaved = false;

  /** A detail is not saved, so with one the source is read from its start. */
  constructor(
    private readonly machine: Machine,
    private readonly agent: Agent,
    public source: Source,
    private readonly keepsDetail: boolean,
  ) {
    const saved = keepsDetail ? undefined : machine.store.readCache<SavedVitals>(this.#cacheName);
    const resumed = saved?.key === sourceKey(source) ? saved : undefined;
    this.cursor = resumed?.cursor;
    this.#feed = resumed ? new AnnotatingFeed({ vitals: resumed.vitals }) : this.#freshFeed();
  }

  get vitals(): Vitals {
    return this.#glimpse ?? this.#feed.fold.vitals;
  }

  get detail(): Detail | undefined {
    return this.#feed.fold.detail;
  }

  get isPartial(): boolean {
    return this.#glimpse !== undefined;
  }

  firstPrompt(): string | undefined {
    if (this.vitals.hasNamingPrompt && !this.#firstPrompt?.isSettled)
      this.#firstPrompt = readFirstPrompt(this.agent, this.source);
    return this.#firstPrompt?.text;
  }

  /** Returns whether anything changed. */
  async refresh(isHurried: boolean): Promise<boolean> {
    const before = { ...this.cursor };
    const isCurrent = !isPaused(this.cursor) && currentStamp(this.agent, this.source) === (this.cursor?.stamp ?? "");
    const hasNews = !isCurrent && (await this.#read(isHurried));
    const { cursor } = this;
    this.machine.problems.set(this.source.path, cursor && problemOf(cursor));
    const changed =
      hasNews ||
      cursor?.changedAt !== before.changedAt ||
      cursor?.error !== before.error ||
      skippedCount(cursor) !== skippedCount(before);
    this.#isUnsaved ||= changed;
    return changed;
  }

  saveVitals(): void {
    const { cursor } = this;
    if (!this.#isUnsaved || !cursor) return;
    this.#isUnsaved = false;
    const saved: SavedVitals = { key: sourceKey(this.source), cursor, vitals: this.#feed.fold.vitals };
    this.machine.store.writeCache(this.#cacheName, saved);
  }

  get #cacheName(): string {
    return `vitals-${fingerprint(sourceKey(this.source))}`;
  }

  #freshFeed(): AnnotatingFeed {
    const detail = this.keepsDetail ? emptyDetail() : undefined;
    return new AnnotatingFeed({ vitals: emptyVitals(this.source.cwd), detail });
  }

  async #read(isHurried: boolean): Promise<boolean> {
    let hasNews = isPaused(this.cursor);
    const sink: Sink = {
      usageOnly: false,
      reset: () => {
        this.#feed = this.#freshFeed();
        this.#firstPrompt = undefined;
        hasNews = true;
      },
      event: (event, line) => {
        event.thread ??= this.source.thread;
        this.#feed.push(event, line);
        hasNews = true;
      },
    };
    const size = isHurried ? (statOf(this.source.path)?.size ?? 0) : 0;
    const mostBytes = !this.cursor && size > SLICE ? GLIMPSE.start : SLICE;
    this.#glimpse = undefined;
    // These are read in one go, so all that follows a plan would otherwise wait in memory.
    if (isCompressed(this.source.path) || (!this.cursor && this.source.continues?.length)) await loadPlanParser();
    while (true) {
      this.cursor = readSource(this.agent, this.source, this.cursor, sink, { mostBytes });
      await this.#feed.drain();
      if (!this.cursor || !isPaused(this.cursor)) break;
      if (size - (this.cursor.log?.offset ?? 0) > GLIMPSE.end) {
        this.#glimpse = await this.#glimpseOfEnd(this.cursor);
        break;
      }
      await new Promise(setImmediate);
    }
    if (!this.cursor) this.#feed = this.#freshFeed();
    return hasNews;
  }

  async #glimpseOfEnd(cursor: Cursor): Promise<Vitals> {
    const feed = new AnnotatingFeed({ vitals: structuredClone(this.#feed.fold.vitals) });
    const sink: Sink = { usageOnly: false, reset: () => {}, event: (event, line) => feed.push(event, line) };
    readSource(this.agent, this.source, structuredClone(cursor), sink, { onlyLastBytes: GLIMPSE.end });
    await feed.drain();
    return feed.fold.vitals;
  }
}
