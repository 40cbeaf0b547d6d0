// A window's savings are found on a thread of their own, so that reading old transcripts never delays the live session.

import { once } from "node:events";
import { join } from "node:path";
import { parentPort, Worker } from "node:worker_threads";
import { Machine, type MachineOptions } from "../../engine/machine/machine";
import { Project } from "../../engine/sessions/project";
import type { SavingsView } from "../../present/savings";
import type { SavingsQuestion } from "../contract";

export interface SavingsJob {
  savings: SavingsQuestion;
  options: MachineOptions;
  roots: string[];
  now: number;
}

/** One at a time, since a later question finds most of its sessions in the cache. */
let queue: Promise<unknown> = Promise.resolve();

export function savingsApart({ machine, roots, clock }: Project, savings: SavingsQuestion): Promise<SavingsView> {
  const answer = queue.then(async () => {
    const workerData: SavingsJob = { savings, options: machine.options, roots, now: clock() };
    const [view] = await once(new Worker(join(__dirname, "engine-worker.js"), { workerData }), "message");
    return view as SavingsView;
  });
  queue = answer.catch(() => {});
  return answer;
}

export async function answerSavings({ savings, options, roots, now }: SavingsJob): Promise<void> {
  const project = new Project(new Machine(options), roots, () => now);
  parentPort?.postMessage(await (await import("../savings")).savingsOn(project, savings));
}
