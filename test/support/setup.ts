import * as fc from "fast-check";

process.env.TZ = "UTC";
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102), numRuns: Number(process.env.RUNS ?? 60) });
