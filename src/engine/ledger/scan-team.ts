import { on, once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Agent } from "../../agents/kit/agent";
import { unpackBatch } from "./batch-message";
import { type Batch, type Job, scan } from "./scan";

/** Below this, a second thread takes longer to start than it saves. */
const FEWEST_JOBS_TO_SHARE = 300;
/** The second thread holds a copy of the jobs, so it is given them a round at a time. */
const ROUND = 5000;

type Deliver = (batch: Batch, jobs: Job[]) => void;

const newCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/**
 * Scans on this thread and, for a large history, on one more. A third would cost more memory than it saves time.
 * It empties `jobs` as it goes.
 */
export async function scanTogether(agents: Agent[], jobs: Job[], deliver: Deliver): Promise<void> {
  if (jobs.length < FEWEST_JOBS_TO_SHARE || availableParallelism() < 2)
    return scan(agents, jobs, newCounter(), (batch) => deliver(batch, jobs));

  const { port1: port, port2 } = new MessageChannel();
  const worker = new Worker(join(__dirname, "scan-worker.js"), {
    workerData: port2,
    transferList: [port2],
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  const failure = once(worker, "error").then(([error]) => Promise.reject(error));
  try {
    while (jobs.length) await Promise.race([failure, scanRound(agents, jobs.splice(0, ROUND), port, deliver)]);
  } finally {
    port.close();
    await worker.terminate();
  }
}

async function scanRound(agents: Agent[], jobs: Job[], port: MessagePort, deliver: Deliver): Promise<void> {
  const nextJob = newCounter();
  let isDone = false;
  const take = (message: string): void => {
    if (message) deliver(unpackBatch(message), jobs);
    else isDone = true;
  };
  const takeWaiting = (): void => {
    for (let waiting = receiveMessageOnPort(port); waiting; waiting = receiveMessageOnPort(port)) take(waiting.message);
  };

  port.postMessage({ jobs: JSON.stringify(jobs), nextJob });
  scan(agents, jobs, nextJob, (batch) => {
    deliver(batch, jobs);
    takeWaiting();
  });
  if (isDone) return;
  for await (const [message] of on(port, "message")) {
    take(message);
    if (isDone) return;
  }
}
