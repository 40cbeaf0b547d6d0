import { type MessagePort, workerData } from "node:worker_threads";
import { scan } from "./scan";

const port = workerData as MessagePort;

// Text crosses threads faster than objects do.
port.on("message", ({ jobs, nextJob }: { jobs: string; nextJob: Int32Array }) => {
  scan(JSON.parse(jobs), nextJob, (batch) => port.postMessage(JSON.stringify(batch)));
  port.postMessage("");
});
