import { join, resolve } from "node:path";
import { SECOND } from "../../core/calendar";
import { causeOf } from "../../core/errors";
import { fingerprint } from "../../core/hash";
import { parseTracker, type Tracker, type TrackerResult, withTrails } from "../../core/limits/tracker";
import { expandHome } from "../../core/paths";
import { readText, stampOf, statOf } from "../platform/files";
import type { Machine } from "./machine";

const USUAL_PLACES = ["State/token_tracker.json", "state/token_tracker.json"];
/** A file that stays half written for longer than this is damaged. */
const TIME_TO_WRITE = 3 * SECOND;

interface Saved {
  file: string;
  tracker: Tracker;
}

/** token_tracker.json of a project. It is only ever read. */
export class TrackerFile {
  /** Where it may be, the preferred place first. */
  readonly candidates: string[];
  #last?: { stamp: string; result: TrackerResult };

  constructor(
    private readonly machine: Machine,
    roots: string[],
  ) {
    const chosen = expandHome(machine.settings.trackerPath.trim(), machine.homes[0].path);
    this.candidates = chosen
      ? (roots.length ? roots : ["."]).map((root) => resolve(root, chosen))
      : roots.flatMap((root) => USUAL_PLACES.map((place) => join(root, place)));
  }

  get path(): string | undefined {
    return this.candidates.find((candidate) => statOf(candidate));
  }

  /** It turns from a write in progress into a problem as time passes, with no change to the file. */
  get isHalfWritten(): boolean {
    const result = this.#last?.result;
    return result !== undefined && "error" in result && result.halfWritten;
  }

  read(now: number): Tracker | undefined {
    const { path, machine } = this;
    for (const candidate of this.candidates) machine.problems.set(candidate, undefined);
    const stats = path ? statOf(path) : undefined;
    if (!path || !stats) {
      if (machine.settings.trackerPath)
        machine.problems.set(
          this.candidates[0] as string,
          "The tracker file that the trackerPath setting names does not exist.",
        );
      return undefined;
    }
    const cacheName = `tracker-${fingerprint(path)}`;
    // A file that was deleted and made again owes nothing to the earlier one, and may have its inode.
    const file = `${stats.ino} ${stats.birthtimeMs}`;
    const readSaved = (): Saved | undefined => machine.store.readCache(cacheName);
    const ofThisFile = (saved?: Saved): Tracker | undefined => (saved?.file === file ? saved.tracker : undefined);
    if (this.#last?.stamp !== stampOf(stats)) {
      const result = this.#parse(path, stats.mtimeMs);
      this.#last = { stamp: stampOf(stats), result };
      if ("tracker" in result) {
        const saved = readSaved();
        // The trails outlive the file, since a careful writer replaces it each time.
        result.tracker = { ...withTrails(result.tracker, saved?.tracker), path };
        if (ofThisFile(saved)?.changedAt !== stats.mtimeMs)
          machine.store.writeCache(cacheName, { file, tracker: result.tracker });
      }
    }
    const { result } = this.#last;
    if ("tracker" in result) {
      machine.problems.set(path, result.notes.join(" "));
      return result.tracker;
    }
    const lastGood = result.halfWritten ? ofThisFile(readSaved()) : undefined;
    if (!lastGood) machine.problems.set(path, `The tracker’s budget is unknown, because ${result.error}.`);
    else if (now - stats.mtimeMs > TIME_TO_WRITE)
      machine.problems.set(path, `The tracker’s last good reading is shown, because ${result.error}.`);
    return lastGood;
  }

  #parse(path: string, changedAt: number): TrackerResult {
    try {
      return parseTracker(readText(path), changedAt);
    } catch (error) {
      return { error: causeOf(error), halfWritten: false };
    }
  }
}
