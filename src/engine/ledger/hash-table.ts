/**
 * Numbers by hash, any number to each. It takes eight bytes a pair, where a Map of a large history would take a hundred
 * megabytes.
 */
export class HashTable {
  /** A hash, then its value plus one, found by linear probing. A value of zero is an empty slot. */
  #slots = new Uint32Array(2 ** 14);
  #size = 0;

  add(hash: number, value: number): void {
    this.#size++;
    if (this.#size > 0.35 * this.#slots.length) this.#grow();
    let slot = this.#wrap(2 * hash);
    while (this.#slots[slot + 1]) slot = this.#wrap(slot + 2);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = value + 1;
  }

  hashes(): number[] {
    const hashes = new Set<number>();
    for (let slot = 0; slot < this.#slots.length; slot += 2)
      if (this.#slots[slot + 1]) hashes.add(this.#slots[slot] as number);
    return [...hashes];
  }

  /** Adds the hash's values to `values`, and returns whether it has any. */
  find(hash: number, values?: Set<number>): boolean {
    let isFound = false;
    for (let slot = this.#wrap(2 * hash); this.#slots[slot + 1]; slot = this.#wrap(slot + 2)) {
      if (this.#slots[slot] !== hash) continue;
      values?.add((this.#slots[slot + 1] as number) - 1);
      isFound = true;
    }
    return isFound;
  }

  #grow(): void {
    const filled = this.#slots;
    this.#slots = new Uint32Array(2 * filled.length);
    this.#size = 1;
    for (let slot = 0; slot < filled.length; slot += 2)
      if (filled[slot + 1]) this.add(filled[slot] as number, (filled[slot + 1] as number) - 1);
  }

  #wrap(slot: number): number {
    return slot & (this.#slots.length - 1);
  }
}
