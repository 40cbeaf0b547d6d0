import { type MessagePort, workerData } from "node:worker_threads";
import { AGENTS } from "../../agents";
import { packBatch } from "./batch-message";
import { scan } from "./scan";
import { restoreScanFlags } from "./scan-flags";

restoreScanFlags();

const port = workerData as MessagePort;

port.on("message", ({ jobs, nextJob }: { jobs: string; nextJob: Int32Array }) => {
  scan(AGENTS, JSON.parse(jobs), nextJob, (batch) => port.postMessage(packBatch(batch)));
  port.postMessage("");
});
