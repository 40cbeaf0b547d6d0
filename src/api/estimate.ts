import { contextOf } from "../core/context/context";
import { inputError } from "../core/errors";
import { estimateBounds } from "../core/estimate/estimate";
import { familyOf } from "../core/estimate/family";
import { addRanges, noRange, type Range, roundOutward } from "../core/estimate/range";
import { modelOf } from "../core/session/session";
import { LARGEST_RECORD, namedFile, readText } from "../engine/platform/files";
import type { Estimate, EstimateQuestion } from "./contract";
import type { Scope } from "./scope";

export async function estimate(
  scope: Scope,
  { parts, countAs, skipsBinary = false }: EstimateQuestion,
): Promise<Estimate> {
  const session = countAs === "session" ? (await scope.currentSession("exact"))?.session() : undefined;
  const model = typeof countAs === "object" ? countAs.model : session && modelOf(session);
  const bounds: Range[] = [];
  let skipped = 0;
  for (const part of parts) {
    const text = "text" in part ? part.text : await textOf(part.path, skipsBinary && parts.length > 1);
    if (text === undefined) skipped++;
    else bounds.push(estimateBounds(text, familyOf(model)));
  }
  if (skipped && !bounds.length) throw inputError("None of them is a text file");
  const total = bounds.reduce(addRanges, noRange());
  const room = session && contextOf(session, scope.project.machine.settings).room;
  return {
    tokens: roundOutward(total),
    parts: bounds.map(roundOutward),
    model,
    ...(skipped > 0 && { skipped }),
    shareOfRoom: room ? (100 * total.mid) / room : undefined,
  };
}

const textOf = (path: string, maySkip: boolean): Promise<string | undefined> =>
  namedFile(path, () => {
    const text = readText(path, LARGEST_RECORD);
    if (!text.includes("\0")) return text;
    if (maySkip) return undefined;
    throw inputError("it is not a text file");
  });
