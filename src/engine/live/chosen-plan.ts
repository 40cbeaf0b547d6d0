// The plan that the user chooses in a window. It belongs to the session on show, and waits for one if there is none.
import { fingerprint } from "../../core/hash";
import type { Plan } from "../../core/plan/task";
import type { Follower } from "../sessions/follower";
import { PlanFile } from "../sessions/plan-file";
import type { Project } from "../sessions/project";
import { recordChoice } from "../sources/observations";

export class ChosenPlan {
  #file?: PlanFile;
  readonly #cacheName: string;

  constructor(private readonly project: Project) {
    this.#cacheName = `chosen-plan-${fingerprint(project.roots.join())}`;
    const { path, chosenAt } = project.machine.store.readCache<Partial<PlanFile>>(this.#cacheName) ?? {};
    if (path) this.#file = new PlanFile(project.machine, path, chosenAt);
  }

  /** A choice that no session has taken up yet. */
  get waiting(): Plan | undefined {
    const plan = this.#file?.plan;
    return plan?.tasks.length ? plan : undefined;
  }

  /** With no plan, an earlier choice is taken back. */
  choose(plan: Plan | undefined, shown: Follower | undefined): void {
    const { machine, clock } = this.project;
    const chosenAt = clock();
    const file = plan?.path ? new PlanFile(machine, plan.path, chosenAt).assume(plan) : undefined;
    if (shown && (file || shown.session().plan?.isChosen)) {
      const { agent, source } = shown.found;
      const choice = { kind: "plan-chosen", path: file?.path } as const;
      recordChoice(machine.store, agent.name, source.session, choice, chosenAt);
    }
    this.#file = shown ? undefined : file;
    machine.store.writeCache(this.#cacheName, { path: this.#file?.path, chosenAt });
  }

  /** Returns whether anything changed. */
  async refresh(findShown: () => Follower | undefined): Promise<boolean> {
    const hasChanged = (await this.#file?.refresh()) ?? false;
    const shown = this.#file && findShown();
    if (!shown) return hasChanged;
    this.choose(this.waiting, shown);
    await shown.refresh();
    return true;
  }
}
