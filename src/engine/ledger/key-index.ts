import { hash } from "../../core/hash";

const MOST_PLACES = 2 ** 20;

/**
 * Which places may hold a key. It keeps only hashes, eight bytes each, where a Map of a large history would take
 * a hundred megabytes. Two keys may share a hash: that costs a needless look into a segment, and nothing else.
 */
export class KeyIndex {
  /** A hash and a place in one number, found by linear probing. Zero is empty. */
  #slots = new Float64Array(2 ** 16);
  #size = 0;

  add(key: string, place: number): void {
    if (++this.#size > 0.7 * this.#slots.length) {
      const filled = this.#slots;
      this.#slots = new Float64Array(2 * filled.length);
      for (const entry of filled) if (entry) this.#put(entry);
    }
    this.#put(hash(key) * MOST_PLACES + place + 1);
  }

  /** Adds the key's places to `places`, and returns whether it has any. */
  find(key: string, places: Set<number>): boolean {
    const wanted = hash(key);
    let isFound = false;
    for (let slot = this.#wrap(wanted); this.#slots[slot]; slot = this.#wrap(slot + 1)) {
      const place = (this.#slots[slot] as number) - wanted * MOST_PLACES - 1;
      if (place < 0 || place >= MOST_PLACES) continue;
      places.add(place);
      isFound = true;
    }
    return isFound;
  }

  #put(entry: number): void {
    let slot = this.#wrap(entry / MOST_PLACES);
    while (this.#slots[slot]) slot = this.#wrap(slot + 1);
    this.#slots[slot] = entry;
  }

  #wrap(slot: number): number {
    return slot & (this.#slots.length - 1);
  }
}
