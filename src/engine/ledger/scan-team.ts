import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { type Batch, type Job, scan } from "./scan";

/** Below this, a second thread takes longer to start than it saves. */
const FEWEST_JOBS_TO_SHARE = 300;

/** Scans on this thread and, for a large history, on one more. A third would cost more memory than it saves time. */
export async function scanTogether(jobs: Job[], deliver: (batch: Batch) => void): Promise<void> {
  const nextJob = new Int32Array(new SharedArrayBuffer(4));
  if (jobs.length < FEWEST_JOBS_TO_SHARE || availableParallelism() < 2) return scan(jobs, nextJob, deliver);

  const { port1: port, port2 } = new MessageChannel();
  const worker = new Worker(join(__dirname, "scan-worker.js"), {
    workerData: { port: port2, nextJob },
    transferList: [port2],
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  });
  const failure = once(worker, "error").then(([error]) => Promise.reject(error));
  let isDone = false;
  const take = (message: string): void => {
    if (message) deliver(JSON.parse(message));
    else isDone = true;
  };
  const takeWaiting = (): void => {
    for (let waiting = receiveMessageOnPort(port); waiting; waiting = receiveMessageOnPort(port)) take(waiting.message);
  };
  try {
    port.postMessage(JSON.stringify(jobs));
    scan(jobs, nextJob, (batch) => {
      deliver(batch);
      takeWaiting();
    });
    if (isDone) return;
    await Promise.race([
      failure,
      new Promise<void>((resolve, reject) => {
        port.on("message", (message) => {
          try {
            take(message);
            if (isDone) resolve();
          } catch (error) {
            reject(error);
          }
        });
      }),
    ]);
  } finally {
    port.close();
    worker.unref();
    void worker.terminate();
  }
}
