// Which folders some window of an editor has open. A window renews its marks, so one that was killed leaves none for long.
import { dirname } from "node:path";
import { MINUTE } from "../../core/calendar";
import { fingerprint } from "../../core/hash";
import type { Store } from "../platform/store";

const RENEWED_EVERY = MINUTE;
const HOLDS_FOR = 3 * RENEWED_EVERY;

const markOf = (folder: string): string => `open-${fingerprint(folder)}`;

const ageOf = (store: Store, folder: string): number =>
  Math.abs(Date.now() - (store.readCache<number>(markOf(folder)) ?? 0));

export function markOpen(store: Store, folders: string[]): void {
  for (const folder of folders) if (ageOf(store, folder) > RENEWED_EVERY) store.writeCache(markOf(folder), Date.now());
}

export const isOpenInSomeWindow = (store: Store, folder: string): boolean =>
  ageOf(store, folder) < HOLDS_FOR || (folder !== dirname(folder) && isOpenInSomeWindow(store, dirname(folder)));
