import { once } from "node:events";
import { optional } from "../agents/kit/json";
import { inputError } from "../core/errors";
import { estimateText } from "../core/estimate/estimate";
import { LARGEST_RECORD, MEBIBYTE } from "../engine/platform/files";
import { LineSplitter } from "../engine/sources/lines";
import { parseLine } from "../engine/sources/records";

/** One range for each `{model, text}` line of standard input, as it arrives. */
export async function estimateLines(defaultModel: string | undefined): Promise<void> {
  let [number, output] = [0, ""];
  const line = (bytes: Buffer): void => {
    const record = parseLine(bytes.toString());
    number++;
    if (record === null) return;
    if (typeof record?.text !== "string")
      throw inputError(`Line ${number} of standard input is not a JSON object with a "text" string`);
    output += `${JSON.stringify(estimateText(record.text, optional(record.model) ?? defaultModel))}\n`;
  };
  const oversized = (): never => {
    throw inputError(
      `Line ${number + 1} of standard input is longer than the limit of ${LARGEST_RECORD / MEBIBYTE} MiB`,
    );
  };
  const splitter = new LineSplitter({ line, oversized });
  try {
    for await (const chunk of process.stdin) {
      splitter.push(chunk);
      const hasRoom = process.stdout.write(output);
      output = "";
      if (!hasRoom) await once(process.stdout, "drain");
    }
    splitter.push(Buffer.from("\n"));
  } finally {
    process.stdout.write(output);
  }
}
