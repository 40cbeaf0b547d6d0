// One small file with what the machine's sessions have shown of their models' windows.
import { count, type Json, list, optional, text, time } from "../../agents/kit/json";
import { isTelling, type SharedSighting, tellingSightings } from "../../core/session/sightings";
import { stampOf, statOf } from "../platform/files";
import type { Store } from "../platform/store";

const sightingOf = (each: Json): SharedSighting => ({
  agent: text(each.agent),
  provider: text(each.provider),
  model: text(each.model),
  tokens: count(each.tokens),
  time: time(each.time),
  version: optional(each.version),
  project: optional(each.project),
  heldTokens: count(each.heldTokens) || undefined,
  compacted: each.compacted ? true : undefined,
});

export class SightingsFile {
  readonly #path: string;
  #last = { stamp: "", sightings: [] as SharedSighting[] };

  constructor(private readonly store: Store) {
    // Not a cache: a hook may be of another build than the editor that scanned the history.
    this.#path = store.path("observed", "windows.json");
  }

  /** It is parsed again only when it has changed. */
  read(): SharedSighting[] {
    const stamp = stampOf(statOf(this.#path));
    if (stamp !== this.#last.stamp)
      this.#last = { stamp, sightings: list(this.store.readJson(this.#path)).map(sightingOf) };
    return this.#last.sightings;
  }

  share(sightings: SharedSighting[]): void {
    if (!sightings.some(isTelling)) return;
    const known = this.read();
    const merged = tellingSightings([...sightings, ...known]);
    if (merged.some((each) => !known.includes(each))) this.store.writeDisposable(this.#path, merged);
  }
}
