import { groupBy } from "../collections";
import { countedCopies } from "./copies";
import type { Entry } from "./entry";

/** Entries by response. A key is unique only for its agent. */
export class Copies {
  readonly #byAgent = new Map<string, Map<string, Entry[]>>();

  constructor(entries: Entry[]) {
    for (const [agent, own] of groupBy(entries, ({ heading }) => heading.agent))
      this.#byAgent.set(
        agent,
        groupBy(own, ({ key }) => key),
      );
  }

  of({ key, heading }: Entry): Entry[] {
    return this.#byAgent.get(heading.agent)?.get(key) ?? [];
  }

  byResponse(): Entry[][] {
    return [...this.#byAgent.values()].flatMap((byKey) => [...byKey.values()]);
  }
}

/** Those that would count if the ledger held no others. */
export const countedAmong = (entries: Entry[]): Entry[] => new Copies(entries).byResponse().flatMap(countedCopies);
