// Reading the sessions and counting their pieces is slow, so the counts are kept. They hold no text.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { fingerprint } from "../../src/core/hash";
import { sharedPath } from "../shared-data";
import type { Samples } from "./samples";

const CACHE = ".cache/estimator-samples";
const COUNTING_CODE = [
  "src/core/estimate/features.ts",
  "scripts/estimator/samples.ts",
  "scripts/estimator/field-steps.ts",
];

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

export async function cachedSamples(fieldFolder: string): Promise<Samples> {
  const inputs = [...COUNTING_CODE, ...[fieldFolder, sharedPath("data/token-counts"), "src/agents"].flatMap(filesIn)];
  const key = fingerprint(inputs.map((path) => `${path} ${statSync(path).mtimeMs}`).join());
  const cached = existsSync(CACHE) ? deserialize(gunzipSync(readFileSync(CACHE))) : undefined;
  if (cached?.key === key) return cached.samples;
  const samples = await (await import("./samples")).loadSamples(fieldFolder);
  mkdirSync(dirname(CACHE), { recursive: true });
  writeFileSync(CACHE, gzipSync(serialize({ key, samples }), { level: 1 }));
  return samples;
}
