// A remainder is what an agent's total adds to the responses that a reading showed. The ledger may know more of those,
// from a database that can no longer be read, and that much less remains.
import { RANK } from "../events";
import { type Entry, hasTokens, isInConversation } from "./entry";

const PARTS = ["input", "cacheRead", "cacheWrite", "output"] as const;

/** `kept` are the held rows that go on counting though the reading lacks them, or shows less of them. */
export function withRemaindersNetOf(kept: Entry[], read: Entry[], held: Map<string, Entry>): Entry[] {
  const responses = kept.filter(isInConversation);
  if (!responses.length) return read;
  const readByKey = new Map(read.map((entry) => [entry.key, entry]));
  const remainders = read
    .filter((entry) => [entry, held.get(entry.key)].some((each) => each?.heading.conversation === "remainder"))
    .map((entry) => ({ ...entry }))
    .sort((a, b) => a.time - b.time);

  for (const response of responses) {
    const [next, ...others] = remainders.filter((each) => isSameModel(each, response) && each.time >= response.time);
    const remainder = next && [next, ...others].find((each) => hasTokens(readByKey.get(each.key) ?? each));
    if (!next || !remainder || (next !== remainder && !next.lowerBound)) continue;
    const shown = readByKey.get(response.key);
    for (const part of PARTS) remainder[part] = Math.max(0, remainder[part] - (response[part] - (shown?.[part] ?? 0)));
    remainder.heading = { ...remainder.heading, conversation: "remainder" };
    // The response's own run ended with no total, and the next run's may not include it.
    if (next !== remainder) remainder.lowerBound = true;
  }
  // A mark is dated at the latest call that lacks its input. It stands unless the ledger has that call.
  for (const mark of remainders)
    if (mark.lowerBound && !responses.some((each) => isSameModel(each, mark) && each.time === mark.time))
      mark.rank = RANK.final;

  for (const remainder of remainders) readByKey.set(remainder.key, remainder);
  return [...readByKey.values()];
}

const isSameModel = (a: Entry, b: Entry): boolean => a.heading.model === b.heading.model;
