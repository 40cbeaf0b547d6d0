import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { HistoryJob, HistoryMessage } from "./history-worker";

/** V8 collects garbage sooner under a limit. A history of 10 GB needs a tenth of this one. */
const resourceLimits = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 1024 };

/** Runs one job at a time, each on a new thread, so that its memory goes when it is done. */
export class HistoryThread {
  #queue: Promise<unknown> = Promise.resolve();
  #worker?: Worker;
  #isStopped = false;

  /** `job` is called when its turn comes. The promise is rejected with whatever the thread threw. */
  run(job: () => HistoryJob, onMessage: (message: HistoryMessage) => void): Promise<unknown> {
    const ended = this.#queue.then(() => this.#isStopped || this.#start(job(), onMessage));
    this.#queue = ended.catch(() => {});
    return ended;
  }

  stop(): void {
    this.#isStopped = true;
    void this.#worker?.terminate();
  }

  #start(workerData: HistoryJob, onMessage: (message: HistoryMessage) => void): Promise<unknown> {
    const worker = new Worker(join(__dirname, "engine-worker.js"), { workerData, resourceLimits });
    this.#worker = worker;
    return new Promise((resolve, reject) => worker.on("message", onMessage).on("error", reject).on("exit", resolve));
  }
}
