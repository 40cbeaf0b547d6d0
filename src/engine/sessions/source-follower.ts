import type { Agent, Source } from "../../agents/kit/agent";
import type { Detail } from "../../core/session/detail";
import { emptyDetail } from "../../core/session/detail";
import type { Onlooker, SourceFold } from "../../core/session/fold";
import type { Vitals } from "../../core/session/vitals";
import { emptyVitals } from "../../core/session/vitals";
import type { Machine } from "../machine/machine";
import { MEBIBYTE, statOf } from "../platform/files";
import type { Cursor } from "../sources/cursor";
import { problemOf, skippedCount } from "../sources/cursor";
import { currentStamp } from "../sources/read";
import { foldSource } from "./annotate";
import { type FirstPrompt, readFirstPrompt } from "./first-prompt";
import { SavedFold } from "./saved-fold";

/** Between slices, other work gets its turn. A hurried reading stops after one. */
const SLICE = 8 * MEBIBYTE;
/** What a hurried reading takes of a long log: its start at first sight, and its end until it has caught up. */
const GLIMPSE = { start: MEBIBYTE / 4, end: MEBIBYTE };

const isPaused = (cursor: Cursor | undefined): boolean => cursor?.stamp === "";

/** Keeps the fold of one source up to date, reading only what is new. */
export class SourceFollower {
  cursor?: Cursor;
  #fold: SourceFold;
  /** The vitals so far with the log's end added, while its middle is unread. They are never saved. */
  #glimpse?: Vitals;
  #firstPrompt?: FirstPrompt;
  #isUnsaved = false;
  readonly #saved: SavedFold;

  /** With an onlooker, the source is read from its start. */
  constructor(
    private readonly machine: Machine,
    private readonly agent: Agent,
    public source: Source,
    private readonly keepsDetail: boolean,
    private readonly onlooker?: Onlooker,
  ) {
    this.#saved = new SavedFold(machine.store);
    const resumed = onlooker ? undefined : this.#saved.read(source, keepsDetail);
    this.cursor = resumed?.cursor;
    this.#fold = resumed?.fold ?? this.#freshFold();
  }

  get vitals(): Vitals {
    return this.#glimpse ?? this.#fold.vitals;
  }

  get detail(): Detail | undefined {
    return this.#fold.detail;
  }

  get isPartial(): boolean {
    return this.#glimpse !== undefined;
  }

  /** It costs one look at the file. */
  get hasNews(): boolean {
    return isPaused(this.cursor) || currentStamp(this.agent, this.source) !== (this.cursor?.stamp ?? "");
  }

  firstPrompt(): string | undefined {
    if (this.vitals.hasNamingPrompt && !this.#firstPrompt?.isSettled)
      this.#firstPrompt = readFirstPrompt(this.agent, this.source);
    return this.#firstPrompt?.text;
  }

  /** Returns whether anything changed. */
  async refresh(isHurried: boolean): Promise<boolean> {
    const before = { ...this.cursor };
    const hasNews = this.hasNews && (await this.#read(isHurried));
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

  save(withVitals: boolean): void {
    const { cursor } = this;
    if (!this.#isUnsaved || !cursor) return;
    this.#isUnsaved = false;
    if (withVitals) this.#saved.writeVitals(this.source, cursor, this.#fold);
    this.#saved.writeDetailIfWorthIt(this.source, cursor, this.#fold);
  }

  #freshFold(): SourceFold {
    const detail = this.keepsDetail ? emptyDetail() : undefined;
    return { vitals: emptyVitals(this.source.cwd), detail, onlooker: this.onlooker };
  }

  async #read(isHurried: boolean): Promise<boolean> {
    let hasNews = isPaused(this.cursor);
    const onEvent = (): void => {
      hasNews = true;
    };
    const restart = (): SourceFold => {
      this.#fold = this.#freshFold();
      this.#firstPrompt = undefined;
      hasNews = true;
      return this.#fold;
    };
    const size = isHurried ? (statOf(this.source.path)?.size ?? 0) : 0;
    const mostBytes = !this.cursor && size > SLICE ? GLIMPSE.start : SLICE;
    this.#glimpse = undefined;
    while (true) {
      const options = { earlier: this.cursor, restart, onEvent, mostBytes };
      this.cursor = await foldSource(this.agent, this.source, this.#fold, options);
      if (!this.cursor || !isPaused(this.cursor)) break;
      if (size - (this.cursor.log?.offset ?? 0) > GLIMPSE.end) {
        this.#glimpse = await this.#glimpseOfEnd(this.cursor);
        break;
      }
      await new Promise(setImmediate);
    }
    if (!this.cursor) this.#fold = this.#freshFold();
    return hasNews;
  }

  async #glimpseOfEnd(cursor: Cursor): Promise<Vitals> {
    const fold = { vitals: structuredClone(this.#fold.vitals) };
    await foldSource(this.agent, this.source, fold, { earlier: structuredClone(cursor), onlyLastBytes: GLIMPSE.end });
    return fold.vitals;
  }
}
