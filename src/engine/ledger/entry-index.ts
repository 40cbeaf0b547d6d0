// Finds the entries of a response, a source or a session, reading only the blocks that may hold them.
import { hash } from "../../core/hash";
import { type Entry, type Heading, sessionOf, sourceOf } from "../../core/usage/entry";
import { type Block, entriesOf } from "./blocks";
import { HashTable } from "./hash-table";
import { type BlockOutline, blocksIn, type Outline, outlineOfBlock } from "./outline";
import { readBlock, type Segment } from "./segments";

type Place = { path: string; offset: number; length: number } | { unsaved: Block };

function entriesAt(place: Place): Entry[] {
  const block = "unsaved" in place ? place.unsaved : readBlock(place.path, place.offset, place.length);
  return block ? entriesOf(block) : [];
}

export class EntryIndex {
  readonly #places: Place[] = [];
  readonly #byKey = new HashTable();
  readonly #bySource = new HashTable();
  readonly #bySession = new HashTable();
  readonly #sessionsWithSums = new Set<number>();

  addSegment({ path }: Segment, outline: Outline): void {
    for (const [block, keys] of blocksIn(outline))
      this.#addPlace({ path, offset: block.offset, length: block.length }, block, keys);
  }

  /** For entries that could not be written, and must still count once. */
  addUnsaved(block: Block): void {
    const keys = Uint32Array.from(block.rows, ([key]) => hash(key));
    this.#addPlace({ unsaved: block }, outlineOfBlock(block), keys);
  }

  /** Whatever has the key of one of these entries, from any source and any agent. */
  withKeysOf(entries: Entry[]): Entry[] {
    const places = new Set<number>();
    const keys = new Set<string>();
    for (const { key } of entries) if (this.#byKey.find(hash(key), places)) keys.add(key);
    return this.#entriesIn(places, ({ key }) => keys.has(key));
  }

  fromSource(origin: Pick<Heading, "agent" | "source">): Entry[] {
    const places = new Set<number>();
    this.#bySource.find(hash(sourceOf(origin)), places);
    return this.#entriesIn(places, ({ heading }) => heading.source === origin.source && heading.agent === origin.agent);
  }

  /** All the entries of a session, or none if it has no sum. */
  ofSessionWithSum(session: string): Entry[] {
    const places = new Set<number>();
    if (this.#sessionsWithSums.has(hash(session))) this.#bySession.find(hash(session), places);
    return this.#entriesIn(places, ({ heading }) => sessionOf(heading) === session);
  }

  /** Of a segment that has not been added, the entries whose keys may be known already. */
  repeatedIn({ path }: Segment, outline: Outline): Entry[] {
    const isKnown = (key: number): boolean => this.#byKey.find(key);
    return [...blocksIn(outline)].flatMap(([{ offset, length }, keys]) =>
      keys.some(isKnown) ? entriesAt({ path, offset, length }).filter(({ key }) => isKnown(hash(key))) : [],
    );
  }

  sourceHashes(): number[] {
    return this.#bySource.hashes();
  }

  #entriesIn(places: Set<number>, isWanted: (entry: Entry) => boolean): Entry[] {
    return [...places].flatMap((number) => entriesAt(this.#places[number] as Place).filter(isWanted));
  }

  #addPlace(place: Place, { source, session, holdsSum }: BlockOutline, keys: Uint32Array): void {
    const number = this.#places.push(place) - 1;
    this.#bySource.add(source, number);
    this.#bySession.add(session, number);
    if (holdsSum) this.#sessionsWithSums.add(session);
    for (const key of keys) this.#byKey.add(key, number);
  }
}
