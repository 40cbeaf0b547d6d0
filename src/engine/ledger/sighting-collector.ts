import type { EventOf } from "../../core/events";
import { isTelling, type SharedSighting, tellingSightings } from "../../core/session/sightings";
import type { Entry } from "../../core/usage/entry";

/** Notes in passing what one reading of a source shows of its models' windows. */
export class SightingCollector {
  readonly #sightings: SharedSighting[] = [];
  #latest?: Entry;
  /** The agent's release at the time of the latest response. */
  #version?: string;

  response(entry: Entry, version: string | undefined): void {
    const latest = this.#latest;
    if (entry.heading.conversation !== "main") return;
    // A context grows until it is cut, so only the last figure of each climb can tell anything.
    if (latest && (entry.context < latest.context || entry.heading !== latest.heading)) this.#note(latest);
    this.#latest = entry;
    this.#version = version;
  }

  automaticCompaction({ time, heldTokens }: EventOf<"compaction">): void {
    if (this.#latest) {
      this.#note(this.#latest);
      this.#note(this.#latest, { time, compacted: true, heldTokens });
    }
    this.#latest = undefined;
  }

  finish(): SharedSighting[] {
    if (this.#latest) this.#note(this.#latest);
    return tellingSightings(this.#sightings);
  }

  #note({ heading: { agent, provider, model, project }, context, time }: Entry, more?: Partial<SharedSighting>): void {
    const sighting = { agent, provider, model, project, tokens: context, time, version: this.#version, ...more };
    if (isTelling(sighting)) this.#sightings.push(sighting);
  }
}
