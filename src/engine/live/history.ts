import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { MINUTE, SECOND } from "../../core/calendar";
import { causeOf, type Problem } from "../../core/errors";
import { hasOwnLimits } from "../../core/limits/limits";
import type { HistoryFacts } from "../../core/usage/overview";
import { Problems } from "../platform/problems";
import type { Project } from "../sessions/project";
import type { HistoryMessage } from "./history-worker";

/**
 * The pause between updates. After activity, they may take at most `duty` of the time, however large the history. Every
 * active session is followed, so an idle update finds only what was spent outside any session.
 */
const PACE = {
  usual: { afterActivity: 15 * SECOND, duty: 0.02, whenIdle: 15 * MINUTE },
  withOwnLimits: { afterActivity: 2 * SECOND, duty: 0.1, whenIdle: MINUTE },
};
const FEWEST_SOURCES_TO_SHOW_PROGRESS = 50;

/** Keeps the ledger up to date in the background. */
export class HistoryKeeper {
  facts: HistoryFacts | null = null;
  updatedAt: number | null = null;
  scanning: { done: number; total: number } | null = null;
  problems: Problem[] = [];
  #found = new Problems();
  #worker?: Worker;
  #last = { endedAt: Number.NEGATIVE_INFINITY, took: 0 };
  #hasActivity = false;

  constructor(
    private readonly project: Project,
    private readonly onChange: () => void,
  ) {}

  /** Starts an update if one is due. */
  tick(sawActivity: boolean): void {
    this.#hasActivity ||= sawActivity;
    this.#dropOutdatedProblems();
    const { afterActivity, duty, whenIdle } = hasOwnLimits(this.project.machine.settings)
      ? PACE.withOwnLimits
      : PACE.usual;
    const pause = this.#hasActivity ? Math.min(whenIdle, Math.max(afterActivity, this.#last.took / duty)) : whenIdle;
    if (!this.#worker && Date.now() - this.#last.endedAt >= pause) this.#update();
  }

  /** Resolves once all that has been spent so far is counted. A first scan is too long to wait for. */
  async updateNow(): Promise<void> {
    if (!this.facts) return;
    await this.#workerEnded();
    if (!this.#worker) this.#update();
    await this.#workerEnded();
  }

  #workerEnded(): Promise<unknown> {
    return new Promise((resolve) => (this.#worker ? this.#worker.once("exit", resolve) : resolve(undefined)));
  }

  stop(): void {
    void this.#worker?.terminate();
  }

  /** A file that has changed may have been mended. If it was not, the update that this brings on will say so. */
  #dropOutdatedProblems(): void {
    const standing = this.#found.list();
    if (standing.length === this.problems.length) return;
    this.problems = standing;
    this.#hasActivity = true;
    this.onChange();
  }

  #setProblems(problems: Problem[]): void {
    this.problems = problems;
    this.#found = new Problems();
    for (const { path, message } of problems) this.#found.setUntilChanged(path, message);
  }

  #update(): void {
    const { machine, clock } = this.project;
    const startedAt = Date.now();
    this.#hasActivity = false;
    this.#worker = new Worker(join(__dirname, "engine-worker.js"), {
      workerData: { options: machine.options, now: clock() },
    });
    this.#worker.on("message", (message: HistoryMessage) => {
      if ("facts" in message) {
        this.facts = message.facts;
        this.updatedAt = Date.now();
        this.#setProblems(message.problems);
        this.scanning = null;
      } else if (message.total >= FEWEST_SOURCES_TO_SHOW_PROGRESS) this.scanning = message;
      this.onChange();
    });
    this.#worker.on("error", (error) => {
      // No change to the folder shows this to be mended. Only an update that succeeds does.
      this.#found.set(machine.store.folder, `History could not be updated: ${causeOf(error)}.`);
    });
    this.#worker.on("exit", () => {
      // The first scan is long for reasons that do not recur.
      this.#last = { endedAt: Date.now(), took: Number.isFinite(this.#last.endedAt) ? Date.now() - startedAt : 0 };
      this.#worker = undefined;
      this.scanning = null;
    });
  }
}
