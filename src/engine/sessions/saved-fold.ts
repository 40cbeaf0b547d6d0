// Where the reading of a source can go on from, in a later process.
import type { Source } from "../../agents/kit/agent";
import { fingerprint } from "../../core/hash";
import { type PackedDetail, packDetail, unpackDetail } from "../../core/session/detail";
import type { SourceFold } from "../../core/session/fold";
import type { Vitals } from "../../core/session/vitals";
import { MEBIBYTE } from "../platform/files";
import type { Store } from "../platform/store";
import { type Cursor, sourceKey } from "../sources/cursor";

interface Saved {
  key: string;
  cursor: Cursor;
  vitals: Vitals;
  detail?: PackedDetail;
}

/** A detail is large and has the names of steps, so it is saved only where that spares a reading that would be felt. */
const DETAIL = { fromBytes: 4 * MEBIBYTE, everyBytes: MEBIBYTE / 2 };

const nameOf = (kind: "vitals" | "detail", source: Source): string => `${kind}-${fingerprint(sourceKey(source))}`;

export class SavedFold {
  /** How far the saved detail reaches. */
  #offset = 0;

  constructor(private readonly store: Store) {}

  read(source: Source, withDetail: boolean): { cursor: Cursor; fold: SourceFold } | undefined {
    const saved = this.store.readCache<Saved>(nameOf(withDetail ? "detail" : "vitals", source));
    if (saved?.key !== sourceKey(source)) return undefined;
    const { cursor, vitals, detail } = saved;
    this.#offset = cursor.log?.offset ?? 0;
    return { cursor, fold: { vitals, detail: detail && unpackDetail(detail, vitals.awaitedCalls) } };
  }

  writeVitals(source: Source, cursor: Cursor, { vitals }: SourceFold): void {
    this.store.writeCache(nameOf("vitals", source), { key: sourceKey(source), cursor, vitals } satisfies Saved);
  }

  writeDetailIfWorthIt(source: Source, cursor: Cursor, { vitals, detail }: SourceFold): void {
    const offset = cursor.log?.offset ?? 0;
    if (!detail || offset < DETAIL.fromBytes || Math.abs(offset - this.#offset) < DETAIL.everyBytes) return;
    this.#offset = offset;
    const saved: Saved = { key: sourceKey(source), cursor, vitals, detail: packDetail(detail, vitals.awaitedCalls) };
    this.store.writeCache(nameOf("detail", source), saved);
  }
}
