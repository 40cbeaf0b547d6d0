import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../src/core/collections";
import { sharedPath } from "../shared-data";
import { leeway, printTable, put, SCRATCH, timeTogether } from "./rig";

export function benchEstimator(): void {
  const texts = readFileSync(sharedPath("data/token-counts/transcripts.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line): string => JSON.parse(line).text);
  const large = texts.join("\n").repeat(Math.ceil(50e6 / sum(texts, (text) => text.length)));
  const file = put(join(SCRATCH, "large.txt"), large);
  const { time } = timeTogether({ time: { command: leeway("estimate", file, "--model", "opus") } }, 3);
  printTable(
    ["Estimator", " Speed"],
    [
      [
        "leeway estimate on 50 MB, start-up and reading included",
        `${(Buffer.byteLength(large) / 1000 / time).toFixed(0)} MB/s`,
      ],
    ],
  );
}
