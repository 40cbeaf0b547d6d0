// A secret that was recognised in one place is found again where nothing marks it out.
import { type Detection, isSecret } from "./detection";

type Known = Pick<Detection, "kind" | "evidence">;

/** Longer values are kept in pieces, which bounds the work at each character of a text. */
const PIECE = 48;
const SHORTEST = 4;
const ROOT = 0;
const CHARACTER_CODES = 0x10000;
/** Such a value may by chance be a part of a longer word or number. */
const SHORT_AND_PLAIN = /^(?:[A-Za-z]{1,9}|\d{1,9})$/;
const BEFORE_A_FIELD = /^[^&;]{6,48}(?=[&;]\w{2,40}=)/;

const edge = (node: number, text: string, place: number): number => node * CHARACTER_CODES + text.charCodeAt(place);
const isInWord = (text: string, place: number): boolean => /[A-Za-z\d]/.test(text.charAt(place));

/** The values are kept in a trie, so a search takes no longer when there are many. */
export class KnownSecrets {
  readonly #edges = new Map<number, number>();
  readonly #ends = new Map<number, Known>();

  learn(text: string, detections: Detection[]): void {
    for (const { kind, evidence, start, end } of detections.filter(isSecret)) {
      const value = text.slice(start, end);
      // What looks like a further field is redacted with the value, but may really have been one.
      this.#add(BEFORE_A_FIELD.exec(value)?.[0] ?? "", { kind, evidence });
      for (let from = 0; from < value.length; from += PIECE) {
        const piece = value.slice(Math.max(0, Math.min(from, value.length - PIECE)), from + PIECE);
        // The mark that ends a value may have been the sentence's.
        for (const form of [piece, piece.replace(/[!?]$/, "")]) this.#add(form, { kind, evidence });
      }
    }
  }

  find(text: string): Detection[] {
    const detections: Detection[] = [];
    for (let start = 0; this.#edges.size && start < text.length; start++) {
      const found = this.#longestAt(text, start);
      if (found) detections.push(found);
    }
    return detections;
  }

  #add(value: string, known: Known): void {
    if (value.length < SHORTEST) return;
    let node = ROOT;
    for (let place = 0; place < value.length; place++) {
      const key = edge(node, value, place);
      node = this.#edges.get(key) ?? this.#edges.size + 1;
      this.#edges.set(key, node);
    }
    if (this.#ends.get(node)?.evidence !== "strong") this.#ends.set(node, known);
  }

  #longestAt(text: string, start: number): Detection | undefined {
    let found: Detection | undefined;
    let node = this.#edges.get(edge(ROOT, text, start));
    for (let end = start + 1; node !== undefined; node = this.#edges.get(edge(node, text, end++))) {
      // A label may have been cut in the middle of a value.
      const isCut = text[end] === "…" && end - start >= SHORTEST;
      const known = this.#ends.get(node) ?? (isCut ? ({ kind: "credential", evidence: "weak" } as const) : undefined);
      if (!known) continue;
      const isPartOfWord = isInWord(text, start - 1) || isInWord(text, end);
      if (!isPartOfWord || !SHORT_AND_PLAIN.test(text.slice(start, end)))
        found = { ...known, class: "secret", start, end };
    }
    return found;
  }
}
