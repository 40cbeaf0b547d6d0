// One small file with what the machine's sessions have shown of their models' windows.
import { count, list, optional, text, time } from "../../agents/kit/json";
import { isTelling, type SharedSighting, tellingSightings } from "../../core/session/sightings";
import type { Store } from "../platform/store";

/** Not a cache: a hook may be of another build than the editor that scanned the history. */
const sightingsPath = (store: Store): string => store.path("observed", "windows.json");

export const readSightings = (store: Store): SharedSighting[] =>
  list(store.readJson(sightingsPath(store))).map((each) => ({
    agent: text(each.agent),
    provider: text(each.provider),
    model: text(each.model),
    tokens: count(each.tokens),
    time: time(each.time),
    version: optional(each.version),
    project: optional(each.project),
    compacted: each.compacted ? true : undefined,
  }));

export function shareSightings(store: Store, sightings: SharedSighting[]): void {
  if (!sightings.some(isTelling)) return;
  const known = readSightings(store);
  const merged = tellingSightings([...sightings, ...known]);
  if (merged.some((each) => !known.includes(each))) store.writeDisposable(sightingsPath(store), merged);
}
