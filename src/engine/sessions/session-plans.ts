// The plans that bear on one session, kept current, and the one of them that counts.

import { resolve } from "node:path";
import { withProgress } from "../../core/plan/progress";
import { type Plan, remaining } from "../../core/plan/task";
import type { PlanTracking, SessionPlan } from "../../core/plan/tracking";
import type { Vitals } from "../../core/session/vitals";
import type { Machine } from "../machine/machine";
import { PlanFile } from "./plan-file";

type Role = "chosen" | "own" | "read";

export class SessionPlans {
  readonly #files: Partial<Record<Role, PlanFile>> = {};

  constructor(private readonly machine: Machine) {}

  get hasNews(): boolean {
    return Object.values(this.#files).some((file) => file?.hasNews);
  }

  /** Returns whether a file has changed. */
  async refresh({ own, read }: PlanTracking, chosen: Vitals["chosenPlan"], cwd = ""): Promise<boolean> {
    const changes = [
      await this.#follow("chosen", chosen?.path, chosen?.time),
      await this.#follow("own", own?.path && resolve(cwd, own.path)),
      await this.#follow("read", read?.path && resolve(cwd, read.path)),
    ];
    return changes.includes(true);
  }

  current({ own, read }: PlanTracking): Plan | undefined {
    const files = this.#files;
    const chosen = files.chosen?.plan;
    if (chosen?.tasks.length) {
      const work = chosen.path === files.own?.path ? own : chosen.path === files.read?.path ? read : undefined;
      return work ? { ...withProgress(chosen, work), setAside: undefined } : chosen;
    }
    const plans = [this.#found("own", own), this.#found("read", read)].filter((plan) => plan !== undefined);
    return plans.find(({ tasks, setAside }) => !setAside && remaining(tasks).length) ?? plans[0];
  }

  /** The file has the ticks that were made since the transcript showed it. */
  #found(role: Role, work: SessionPlan | undefined): Plan | undefined {
    const file = this.#files[role];
    const plan = file?.plan ?? (work?.content && { ...work.content, path: file?.path });
    return work && plan?.tasks.length ? withProgress(plan, work, role === "read") : undefined;
  }

  async #follow(role: Role, path: string | undefined, chosenAt?: number): Promise<boolean> {
    const file = this.#files[role];
    if (path !== file?.path || chosenAt !== file?.chosenAt)
      this.#files[role] = path ? new PlanFile(this.machine, path, chosenAt) : undefined;
    return (await this.#files[role]?.refresh()) ?? false;
  }
}
