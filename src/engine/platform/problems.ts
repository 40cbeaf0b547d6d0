import { causeOf, type Problem } from "../../core/errors";
import { stampOf, statOf } from "./files";

/** Unlike a stamp, it also changes with a file's permissions. */
function stateOf(path: string): string {
  const stats = statOf(path);
  return `${stampOf(stats)} ${stats?.ctimeMs}`;
}

/** Nothing reads a deleted file again, so nothing else would end its problem. */
const untilDeleted = (path: string): (() => boolean) => (statOf(path) ? () => !statOf(path) : () => false);

/** What is wrong at present, by path. A problem stays until the same path is read without one, or is found mended. */
export class Problems {
  readonly #known = new Map<string, { message: string; isMended(): boolean }>();

  /** `isMended` is asked whenever the problems are listed. */
  set(path: string, message: string | undefined, isMended?: () => boolean): void {
    if (message) this.#known.set(path, { message, isMended: isMended ?? untilDeleted(path) });
    else this.#known.delete(path);
  }

  /** For what a rare look found, which says nothing about the path once that has changed. */
  setUntilChanged(path: string, message: string): void {
    const state = stateOf(path);
    this.set(path, message, () => stateOf(path) !== state);
  }

  /** Ends a path's problem if its message opens so, and leaves any other. */
  end(path: string, opening: string): void {
    if (this.#known.get(path)?.message.startsWith(opening)) this.#known.delete(path);
  }

  /** Runs `action`, and turns its failure into a problem so that everything else goes on. */
  guard<T>(path: string, consequence: string, action: () => T): T | undefined {
    try {
      const result = action();
      this.end(path, consequence);
      return result;
    } catch (error) {
      this.set(path, `${consequence}: ${causeOf(error)}.`);
      return undefined;
    }
  }

  has(path: string): boolean {
    return this.#known.has(path);
  }

  list(): Problem[] {
    for (const [path, { isMended }] of this.#known) if (isMended()) this.#known.delete(path);
    return [...this.#known].map(([path, { message }]) => ({ path, message }));
  }
}
