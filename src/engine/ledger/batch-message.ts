// A batch on its way between threads. Text crosses faster than objects do, and blocks are the shortest text.
import type { SourceReading } from "../../core/usage/corrections";
import { type Block, blocksOf, entriesOf } from "./blocks";
import type { Batch } from "./scan";

interface Message extends Omit<Batch, "readings"> {
  readings: [Omit<SourceReading, "entries">, Block[]][];
}

export function packBatch(batch: Batch): string {
  const readings: Message["readings"] = batch.readings.map(({ entries, ...reading }) => [reading, blocksOf(entries)]);
  return JSON.stringify({ ...batch, readings } satisfies Message);
}

export function unpackBatch(text: string): Batch {
  const message: Message = JSON.parse(text);
  const readings = message.readings.map(([reading, blocks]) =>
    Object.assign(reading, { entries: blocks.flatMap(entriesOf) }),
  );
  return { ...message, readings };
}
