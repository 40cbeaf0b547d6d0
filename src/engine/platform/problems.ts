import { causeOf, type Problem } from "../../core/errors";

/** What is wrong at present, by path. A problem stays until the same path is read without one. */
export class Problems {
  readonly #messages = new Map<string, string>();

  set(path: string, message: string | undefined): void {
    if (message) this.#messages.set(path, message);
    else this.#messages.delete(path);
  }

  /** Runs `action`, and turns its failure into a problem so that everything else goes on. */
  guard<T>(path: string, consequence: string, action: () => T): T | undefined {
    try {
      const result = action();
      if (this.#messages.get(path)?.startsWith(consequence)) this.#messages.delete(path);
      return result;
    } catch (error) {
      this.set(path, `${consequence}: ${causeOf(error)}.`);
      return undefined;
    }
  }

  has(path: string): boolean {
    return this.#messages.has(path);
  }

  list(): Problem[] {
    return [...this.#messages].map(([path, message]) => ({ path, message }));
  }
}
