// What Leeway could not read may have held spend, so the totals that it would have been part of are lower bounds.
import { groupBy } from "../collections";
import { sessionOf } from "./entry";
import { type Account, shortBucketAt, shortUntil } from "./tally";

export interface Gap {
  /** Empty where any agent's spend may be missing. */
  agent: string;
  session?: string;
  /** Nothing that is missing is later than this. */
  until: number;
  /** The source was read to its end, but for some lines. */
  isWithinSource?: boolean;
}

export function withGaps(accounts: Account[], gaps: Gap[]): Account[] {
  if (!gaps.length) return accounts;
  const bySession = groupBy(accounts, sessionOf);
  const unplaced: Gap[] = [];
  for (const gap of gaps) {
    const { agent, session = "", until, isWithinSource } = gap;
    const key = sessionOf({ agent, session });
    const own = session ? bySession.get(key) : undefined;
    if (!own) unplaced.push(gap);
    else bySession.set(key, shortened(own, isWithinSource ? undefined : until));
  }
  const byAgent = groupBy(unplaced, ({ agent }) => agent);
  const anyonesReach = reachOf(byAgent.get("") ?? []);
  return [
    ...[...bySession.values()].flat().map((account) => shortUntil(account, anyonesReach)),
    ...[...byAgent].flatMap(([agent, own]) => unknownSpend(agent, own, accounts)),
  ];
}

/** A session that could not be read to its end may have gone on until `until`. */
function shortened(session: Account[], until: number | undefined): Account[] {
  const later = until === undefined ? [] : [shortBucketAt(until)];
  return session.map((account) => shortUntil({ ...account, buckets: [...account.buckets, ...later] }, Infinity));
}

const reachOf = (gaps: Gap[]): number =>
  gaps.reduce((latest, { until, isWithinSource }) => (isWithinSource ? latest : Math.max(latest, until)), 0);

/** Spend of no known session may lie in any earlier period, and in any project or model of its agent. */
function unknownSpend(agent: string, gaps: Gap[], accounts: Account[]): Account[] {
  const reach = reachOf(gaps);
  const marks = accounts.map((account) => ({
    ...(account.agent === agent ? account : { project: "", branch: "", model: "" }),
    buckets: account.buckets.flatMap(({ start }) => (start <= reach ? shortBucketAt(start) : [])),
  }));
  const latest = { project: "", branch: "", model: "", buckets: gaps.map(({ until }) => shortBucketAt(until)) };
  return [...marks, latest].map((each) => ({ ...each, agent, session: "" }));
}
