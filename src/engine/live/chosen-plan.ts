import { readPlan } from "../../api/scope";
import type { Plan } from "../../core/plan/task";
import { stampOf, statOf } from "../platform/files";

/** A plan file that the user picked, followed as its tasks are ticked. */
export class ChosenPlan {
  #stamp: string;

  constructor(
    readonly path: string,
    public current: Plan | undefined,
  ) {
    this.#stamp = stampOf(statOf(path));
  }

  /** Returns whether the file has changed. */
  async refresh(): Promise<boolean> {
    const stamp = stampOf(statOf(this.path));
    if (stamp === this.#stamp) return false;
    this.#stamp = stamp;
    this.current = await readPlan(this.path).catch(() => undefined);
    return true;
  }
}
