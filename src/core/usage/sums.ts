// An agent may take responses out of its file and leave their sum. The ledger may hold them from any source.
import { groupBy } from "../collections";
import { countedCopy, lastWords } from "./copies";
import { type Entry, replacedEntry } from "./entry";

export const isSum = (entry: Entry): entry is Entry & { sumsSince: number } => entry.sumsSince !== null;

/** What must be added to all the entries of one session, so that no response counts beside its sum. */
export function replacedBySums(session: Entry[]): Entry[] {
  const counted = [...groupBy(session, ({ key }) => key).values()].flatMap((copies) => countedCopy(copies) ?? []);
  return counted.filter(isSum).flatMap((sum) => {
    const besideSum = lastWords(session.filter(({ heading }) => heading.source === sum.heading.source));
    return counted.flatMap(({ key, time, heading }) => {
      const known = besideSum.get(key);
      const isStillShown = known?.state === null;
      if (key === sum.key || isStillShown || time <= sum.sumsSince || time > sum.time) return [];
      const reader = Math.max(sum.heading.reader, heading.reader);
      return { ...replacedEntry(key, sum), heading: { ...sum.heading, reader }, edition: (known?.edition ?? 0) + 1 };
    });
  });
}
