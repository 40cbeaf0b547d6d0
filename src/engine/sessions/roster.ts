// What lets a check mention other sessions' trouble, without listing the machine or reading them all each time.
import type { Source } from "../../agents/kit/agent";
import { MINUTE } from "../../core/calendar";
import { hash } from "../../core/hash";
import { WAITS_FOR } from "../../core/verdict/overview";
import type { Installation, Machine } from "../machine/machine";
import { stampOf, statOf } from "../platform/files";
import { currentStamp } from "../sources/read";
import { activeSessions, likelyPlaces } from "./active";
import type { FoundSession } from "./follower";
import { foundSession } from "./recognise";
import { SessionRegistry } from "./registry";

/** Only a session that wakes in a long-unused place goes unseen for this long. */
const HOLDS_FOR = 5 * MINUTE;

interface Entry {
  /** Its place among the machine's installations. */
  at: number;
  source: Source;
  /** The transcript's stamp when it was last found to need nothing. */
  calm?: string;
}

interface Saved {
  listedAt: number;
  settings: number;
  /** A change to any of these paths calls for a new listing. */
  signs: [path: string, stamp: string][];
  entries: Entry[];
}

export class Roster {
  readonly #saved: Saved;
  readonly #stamps = new Map<string, { entry: Entry; stamp: string }>();
  #isUnsaved = false;

  constructor(
    private readonly machine: Machine,
    now: number,
  ) {
    const settings = hash(JSON.stringify([machine.settings, machine.homes[0].path]));
    const cached = machine.store.readCache<Saved>("roster");
    const earlier = cached?.settings === settings ? cached : undefined;
    const holds =
      earlier &&
      Math.abs(now - earlier.listedAt) < HOLDS_FOR &&
      earlier.signs.every(([path, stamp]) => stampOf(statOf(path)) === stamp);
    this.#saved = holds ? earlier : { listedAt: now, settings, ...this.#list(now, earlier?.entries ?? []) };
    this.#isUnsaved = !holds;
  }

  /** Those that were in trouble when last read, or have changed since. */
  suspects(): FoundSession[] {
    return this.#saved.entries.flatMap((entry) => {
      const at = this.machine.everywhere()[entry.at] as Installation;
      const stamp = currentStamp(at.agent, entry.source);
      if (!stamp || stamp === entry.calm) return [];
      const found = foundSession(at, entry.source);
      this.#stamps.set(found.key, { entry, stamp });
      return found;
    });
  }

  /** These suspects are passed over until they change. */
  clear(keys: string[]): void {
    for (const { entry, stamp } of keys.flatMap((key) => this.#stamps.get(key) ?? [])) entry.calm = stamp;
    if (this.#isUnsaved || keys.length) this.machine.store.writeCache("roster", this.#saved);
  }

  #list(now: number, earlier: Entry[]): Pick<Saved, "signs" | "entries"> {
    const { machine } = this;
    const everywhere = machine.everywhere();
    const installed = machine.installed();
    const active = activeSessions(new SessionRegistry(machine), installed, now - WAITS_FOR);
    const { files, folders } = likelyPlaces(active, installed);
    return {
      signs: [...folders, ...files].map((path) => [path, stampOf(statOf(path))]),
      entries: active.found.map(({ agent, home, source }) => ({
        at: everywhere.findIndex((at) => at.agent === agent && at.home === home),
        source,
        calm: earlier.find((entry) => entry.source.path === source.path && entry.source.session === source.session)
          ?.calm,
      })),
    };
  }
}
