import { contextOf } from "../core/context/context";
import { inputError } from "../core/errors";
import { estimateBounds } from "../core/estimate/estimate";
import { familyOf } from "../core/estimate/family";
import { addRanges, noRange, type Range, roundOutward } from "../core/estimate/range";
import { modelOf } from "../core/session/session";
import { LARGEST_RECORD, namedFile, readText } from "../engine/platform/files";
import type { Estimate, EstimateQuestion } from "./contract";
import type { Scope } from "./scope";

export async function estimate(scope: Scope, { parts, countAs }: EstimateQuestion): Promise<Estimate> {
  const session = countAs === "session" ? (await scope.currentSession("exact"))?.session() : undefined;
  const model = typeof countAs === "object" ? countAs.model : session && modelOf(session);
  const bounds: Range[] = [];
  for (const part of parts)
    bounds.push(estimateBounds("text" in part ? part.text : await textOf(part.path), familyOf(model)));
  const total = bounds.reduce(addRanges, noRange());
  const room = session && contextOf(session, scope.project.machine.settings).room;
  return {
    tokens: roundOutward(total),
    parts: bounds.map(roundOutward),
    model,
    shareOfRoom: room ? (100 * total.mid) / room : undefined,
  };
}

const textOf = (path: string): Promise<string> =>
  namedFile(path, () => {
    const text = readText(path, LARGEST_RECORD);
    if (text.includes("\0")) throw inputError("it is not a text file");
    return text;
  });
