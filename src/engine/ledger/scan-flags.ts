// V8's settings for a process that scans. They hold for all its threads, so the editor's process is left alone.

const FLAGS = [
  // With memory to spare, V8 lets garbage pile up to twice what a scan needs.
  "--semi-space-growth-factor=1",
  "--heap-growing-percent=25",
  // Helper threads spend more on waiting for each other than a small young generation takes to collect.
  "--no-parallel-scavenge",
  // The shapes of parsed lines would die at each full collection, and the compiled readers with them.
  "--retain-maps-for-n-gc=20",
  // So many collections would throw away the start-up code before it is saved for the next run.
  "--no-flush-bytecode",
  // A scan is over too soon for the slowest compiler's thorough work to pay. Before Node 24 there is no quicker one.
  Number.parseInt(process.versions.v8, 10) >= 13 ? "--no-turbofan" : "--no-turbo-inlining",
].join(" ");

const ARE_SET = "leeway-scan-flags";

export function setScanFlags(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS);
  process.getBuiltinModule("node:worker_threads").setEnvironmentData(ARE_SET, true);
}

/** For a new thread to call: starting it has put the whole process's growth factor back to 2, which costs 30 MB. */
export function restoreScanFlags(): void {
  if (process.getBuiltinModule("node:worker_threads").getEnvironmentData(ARE_SET)) setScanFlags();
}
