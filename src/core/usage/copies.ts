// Which copy of a response counts. The answer depends on the set of copies alone, so they may arrive in any order.
import { groupBy } from "../collections";
import { RANK } from "../events";
import { compareOutput, promptTokens } from "../tokens";
import {
  compareStatements,
  compareText,
  completedFrom,
  type Entry,
  isInConversation,
  isSpend,
  witnessOf,
} from "./entry";

type Order = (a: Entry, b: Entry) => number;

const greatest = (entries: Entry[], order: Order): Entry => entries.reduce((a, b) => (order(b, a) > 0 ? b : a));

/**
 * The highest output is the final count. Among equals, a session's own later line corrects its earlier one, and of two
 * sessions the earlier is the one that paid.
 */
export function compareTruth(a: Entry, b: Entry): number {
  const [first, second] = [a.heading.session, b.heading.session];
  const byOrigin = first === second ? a.time - b.time : b.time - a.time || compareText(second, first);
  return compareOutput(a, b) || a.rank - b.rank || byOrigin || promptTokens(a) - promptTokens(b);
}

const compareEditions: Order = (a, b) =>
  a.heading.reader - b.heading.reader ||
  a.edition - b.edition ||
  compareTruth(a, b) ||
  compareStatements(a, b) ||
  a.heading.seen.changedAt - b.heading.seen.changedAt;

/** Of one source's entries, its last word on each response. */
export function lastWords(entries: Entry[]): Map<string, Entry> {
  const latest = new Map<string, Entry>();
  for (const entry of entries) {
    const known = latest.get(entry.key);
    if (!known || compareEditions(entry, known) > 0) latest.set(entry.key, entry);
  }
  return latest;
}

const compareCopies: Order = (a, b) => compareTruth(a, b) || compareStatements(a, b);

/** A session that has moved is shown by two files, and the one that changed last names its project. */
const compareInSession: Order = (a, b) =>
  compareTruth(a, b) || a.heading.seen.changedAt - b.heading.seen.changedAt || compareStatements(a, b);

/** A copy keeps the id of its response's first line, or its time. */
const differInOrigin = (a: Entry, b: Entry): boolean =>
  Boolean(a.origin && b.origin) && a.origin !== b.origin && a.time !== b.time;

const putsAside = (one: Entry, other: Entry): boolean =>
  !differInOrigin(one, other) &&
  (one.state === "replaced"
    ? one.heading.reader >= other.heading.reader
    : one.heading.reader > other.heading.reader && one.rank >= other.rank);

/** The first copy of each response. One with no origin takes that of a copy, and so stands for no other response. */
function oneOfEach(copies: Entry[], differ: (a: Entry, b: Entry) => boolean): Entry[] {
  const firsts: Entry[] = [];
  for (const copy of copies) {
    const index = firsts.findIndex((first) => !differ(first, copy));
    const first = firsts[index];
    if (!first) firsts.push(copy);
    else if (copy.origin && !first.origin) firsts[index] = { ...first, origin: copy.origin };
  }
  return firsts;
}

/** A transcript that has moved is another source, and version 1 named none, so sources correct each other by session. */
function countedInSession(latest: Entry[]): Entry[] {
  const truestFirst = latest.filter(isSpend).sort((a, b) => compareInSession(b, a));
  const standing = truestFirst.filter((copy) => !latest.some((each) => putsAside(each, copy)));
  return oneOfEach(standing, differInOrigin).map((copy) => truestFirst.reduce(completedFrom, copy));
}

/** A session that has moved back says nothing new of a response, but must say it later than the file that it left. */
export function restatedAfterMove(read: Entry, copies: Entry[]): Entry | undefined {
  const inSession = copies.filter(({ heading }) => heading.session === read.heading.session);
  const own = lastWords(inSession.filter(({ heading }) => witnessOf(heading) === witnessOf(read.heading))).get(
    read.key,
  );
  const counted = countedCopy(inSession);
  if (!own || !counted || !read.heading.project || counted.heading.project === read.heading.project) return undefined;
  const isLater = compareStatements(own, read) === 0 && compareInSession(read, counted) > 0;
  return isLater ? { ...read, edition: own.edition } : undefined;
}

/** A copy keeps its response's time or its counts. With neither in common, a gateway gave two responses one id. */
const areDistinct = (a: Entry, b: Entry): boolean =>
  differInOrigin(a, b) ||
  ([a, b].every((each) => each.rank === RANK.final && isInConversation(each)) &&
    a.time !== b.time &&
    (a.output !== b.output || promptTokens(a) !== promptTokens(b)));

/** One for each response under the key, the truest first. None where every copy is withdrawn or replaced. */
export function countedCopies(copies: Entry[]): Entry[] {
  if (copies.length < 2) return copies.filter(isSpend);
  const byWitness = groupBy(copies, ({ heading }) => witnessOf(heading));
  const latest = [...byWitness.values()].map((editions) => greatest(editions, compareEditions));
  const bySession = groupBy(latest, ({ heading }) => heading.session);
  const standing = [...bySession.values()].flatMap(countedInSession);
  return oneOfEach(
    standing.sort((a, b) => compareCopies(b, a)),
    areDistinct,
  );
}

export const countedCopy = (copies: Entry[]): Entry | undefined => countedCopies(copies)[0];
