import { type MessagePort, workerData } from "node:worker_threads";
import { scan } from "./scan";

const { port, nextJob } = workerData as { port: MessagePort; nextJob: Int32Array };

// Text crosses threads faster than objects do.
port.once("message", (jobs: string) => {
  scan(JSON.parse(jobs), nextJob, (batch) => port.postMessage(JSON.stringify(batch)));
  port.postMessage("");
});
