import { on, once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Agent } from "../../agents/kit/agent";
import type { OwnPrice } from "../../core/pricing/own-prices";
import { MEBIBYTE, statOf } from "../platform/files";
import { unpackBatch } from "./batch-message";
import { type Batch, type Job, scan } from "./scan";

/** For less than this, a thread takes longer to start than it saves. A file costs about as much as `perFile` bytes. */
const WORK_FOR_A_THREAD = { bytes: 32 * MEBIBYTE, perFile: MEBIBYTE / 5 };
/** Each takes about 30 MB. */
const MOST_THREADS = 3;
/** Each helper holds a copy of the jobs, so they are given a round at a time. */
const ROUND = 2500;

/** What a helper must know to write its own part of the ledger. */
export interface Briefing {
  folder: string;
  ownPrices: OwnPrice[];
  /** The hashes of the sources that the ledger has entries from. */
  heldSources: number[];
}

type Deliver = (batch: Batch, jobs: Job[]) => void;

const newCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

function threadsFor(jobs: Job[]): number {
  const most = Math.min(MOST_THREADS, availableParallelism(), jobs.length);
  let work = jobs.length * WORK_FOR_A_THREAD.perFile;
  for (const { source, bookmark } of jobs) {
    if (work >= most * WORK_FOR_A_THREAD.bytes) break;
    // A database's size says nothing of one session in it.
    const unread = source.changedAt ? 0 : (statOf(source.path)?.size ?? 0) - (bookmark?.log?.offset ?? 0);
    // One file keeps only one thread busy, however large it is.
    work += Math.min(Math.max(0, unread), WORK_FOR_A_THREAD.bytes);
  }
  return Math.min(most, Math.floor(work / WORK_FOR_A_THREAD.bytes));
}

function startHelper(briefing: Briefing): { port: MessagePort; worker: Worker } {
  const { port1: port, port2 } = new MessageChannel();
  const worker = new Worker(join(__dirname, "scan-worker.js"), {
    workerData: { ...briefing, port: port2 },
    transferList: [port2],
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  return { port, worker };
}

/** Scans on this thread and, for a large history, on others too. It empties `jobs` as it goes. */
export async function scanTogether(
  agents: Agent[],
  jobs: Job[],
  brief: () => Briefing,
  deliver: Deliver,
): Promise<void> {
  const helpers = Array.from({ length: threadsFor(jobs) - 1 }, () => startHelper(brief()));
  const failures = helpers.map(({ worker }) => once(worker, "error").then(([error]) => Promise.reject(error)));
  const ports = helpers.map(({ port }) => port);
  try {
    while (jobs.length) await Promise.race([...failures, scanRound(agents, jobs.splice(0, ROUND), ports, deliver)]);
  } finally {
    for (const port of ports) port.close();
    await Promise.all(helpers.map(({ worker }) => worker.terminate()));
  }
}

async function scanRound(agents: Agent[], jobs: Job[], ports: MessagePort[], deliver: Deliver): Promise<void> {
  const nextJob = newCounter();
  const busy = new Set(ports);
  const take = (port: MessagePort, message: string): void => {
    if (message) deliver(unpackBatch(message), jobs);
    else busy.delete(port);
  };
  const takeWaiting = (port: MessagePort): void => {
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) take(port, next.message);
  };
  const takeTheRest = async (port: MessagePort): Promise<void> => {
    for await (const [message] of on(port, "message")) {
      take(port, message);
      if (!busy.has(port)) return;
    }
  };

  for (const port of ports) port.postMessage({ jobs: JSON.stringify(jobs), nextJob });
  scan(agents, jobs, nextJob, (batch) => {
    deliver(batch, jobs);
    ports.forEach(takeWaiting);
  });
  await Promise.all([...busy].map(takeTheRest));
}
