import { type MessagePort, workerData } from "node:worker_threads";
import { AGENTS } from "../../agents";
import { errorCode } from "../../core/errors";
import { hash } from "../../core/hash";
import type { Appraise } from "../../core/usage/appraisal";
import type { SourceReading } from "../../core/usage/corrections";
import { sourceOf } from "../../core/usage/entry";
import { Store } from "../platform/store";
import { loadAppraiser } from "./appraiser";
import { packBatch } from "./batch-message";
import { contribute } from "./contribution";
import { type Batch, scan } from "./scan";
import { restoreScanFlags } from "./scan-flags";
import type { Briefing } from "./scan-team";

restoreScanFlags();

const { port, folder, ownPrices, heldSources } = workerData as Briefing & { port: MessagePort };
const store = new Store(folder);
const held = new Set(heldSources);

const isHeld = (reading: SourceReading): boolean => held.has(hash(sourceOf(reading)));

function withContribution(batch: Batch, appraise: Appraise): Batch {
  const entries = batch.readings.flatMap((reading) => (isHeld(reading) ? [] : reading.entries));
  if (!entries.length) return batch;
  try {
    return { ...batch, readings: batch.readings.filter(isHeld), contribution: contribute(store, appraise, entries) };
  } catch (error) {
    // The ledger's own thread counts what cannot be written, and says why.
    if (errorCode(error)) return batch;
    throw error;
  }
}

void loadAppraiser(AGENTS, ownPrices).then((appraise) =>
  port.on("message", ({ jobs, nextJob }: { jobs: string; nextJob: Int32Array }) => {
    scan(AGENTS, JSON.parse(jobs), nextJob, (batch) => port.postMessage(packBatch(withContribution(batch, appraise))));
    port.postMessage("");
  }),
);
