import { once } from "node:events";
import { optional, text } from "../../agents/kit/json";
import { estimateFile } from "../../api/estimate";
import { sum } from "../../core/collections";
import { inputError } from "../../core/errors";
import { estimateText, estimateTokens } from "../../core/estimate/estimate";
import { familyOf } from "../../core/estimate/family";
import { rangeAround } from "../../core/estimate/range";
import { LARGEST_RECORD, MEBIBYTE } from "../../engine/platform/files";
import { LineSplitter } from "../../engine/sources/lines";
import { parseLine } from "../../engine/sources/records";
import { range } from "../../present/format";
import { textTable } from "../../present/terminal";
import type { Invocation } from "./invocation";

export async function estimateCommand(invocation: Invocation): Promise<void> {
  const model = invocation.text("model");
  const { operands } = invocation;
  if (invocation.flag("jsonl")) {
    if (operands.length) throw inputError("--jsonl reads standard input, and takes no file");
    return estimateLines(model);
  }
  const counts: [path: string, tokens: number][] = [];
  for (const path of operands.length ? operands : ["-"]) {
    counts.push([
      path,
      path === "-" ? estimateTokens(invocation.standardInput(), familyOf(model)) : await estimateFile(path, model),
    ]);
  }
  const total = rangeAround(sum(counts, ([, tokens]) => tokens));
  const files = counts.map(([path, tokens]) => ({ path, ...rangeAround(tokens) }));
  invocation.answer({ ...total, files }, () =>
    files.length > 1
      ? textTable(["File", " Tokens"], [...files.map((file) => [file.path, range(file)]), ["Total", range(total)]])
      : `${range(total)} tokens`,
  );
}

async function estimateLines(defaultModel: string | undefined): Promise<void> {
  let [number, output] = [0, ""];
  const line = (bytes: Buffer): void => {
    const record = parseLine(bytes.toString());
    number++;
    if (record === null) return;
    if (typeof record?.text !== "string")
      throw inputError(`Line ${number} of standard input is not a JSON object with a "text" string`);
    output += `${JSON.stringify(estimateText(text(record.text), optional(record.model) ?? defaultModel))}\n`;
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
