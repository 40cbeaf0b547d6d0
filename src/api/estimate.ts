import { sum } from "../core/collections";
import { contextOf } from "../core/context/context";
import { inputError } from "../core/errors";
import { estimateTokens } from "../core/estimate/estimate";
import { familyOf } from "../core/estimate/family";
import { rangeAround } from "../core/estimate/range";
import { modelOf } from "../core/session/session";
import { LARGEST_RECORD, namedFile, readText } from "../engine/platform/files";
import type { Estimate, EstimateQuestion } from "./contract";
import type { Scope } from "./scope";

export async function estimate(scope: Scope, { parts, countAs }: EstimateQuestion): Promise<Estimate> {
  const session = countAs === "session" ? (await scope.currentSession("exact"))?.session() : undefined;
  const model = typeof countAs === "object" ? countAs.model : session && modelOf(session);
  const counts: number[] = [];
  for (const part of parts)
    counts.push(estimateTokens("text" in part ? part.text : await textOf(part.path), familyOf(model)));
  const total = sum(counts, (tokens) => tokens);
  const room = session && contextOf(session, scope.project.machine.settings.contextWindow).room;
  return {
    tokens: rangeAround(total),
    parts: counts.map((tokens) => rangeAround(tokens)),
    model,
    shareOfRoom: room ? (100 * total) / room : undefined,
  };
}

const textOf = (path: string): Promise<string> =>
  namedFile(path, () => {
    const text = readText(path, LARGEST_RECORD);
    if (text.includes("\0")) throw inputError("it is not a text file");
    return text;
  });
