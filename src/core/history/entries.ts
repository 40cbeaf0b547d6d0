// The ledger's unit: one paid response. See docs/storage.md for how it is stored.
import type { EventOf } from "../events";

export interface Owner {
  agent: string;
  session: string;
  project: string;
  model: string;
}

export type Row = [
  key: string,
  time: number,
  input: number,
  cacheRead: number,
  cacheWrite: number,
  output: number,
  longCacheWrite: number,
  rank: number,
  lowerBound: 0 | 1,
  reportedCost: number | null,
];

export interface Group extends Owner {
  rows: Row[];
}

export interface Entry {
  owner: Owner;
  row: Row;
}

const USUAL_RANK = 2;

export function rowOf({ key, time, usage, longCacheWrite = 0, rank = USUAL_RANK, cost }: EventOf<"response">): Row {
  const { input, cacheRead, cacheWrite, output, lowerBound } = usage;
  return [key, time, input, cacheRead, cacheWrite, output, longCacheWrite, rank, lowerBound ? 1 : 0, cost ?? null];
}

export const ownerKey = ({ agent, session, project, model }: Owner): string =>
  `${agent}\n${session}\n${project}\n${model}`;

/**
 * Whether `a` is a truer copy of a response than `b`. The highest output is the final count. Among equals, a session's
 * own later line corrects its earlier one, and of two sessions the earlier is the one that paid.
 */
export function supersedes(a: Entry, b: Entry): boolean {
  const [, timeA, inputA, readA, writeA, outputA, , rankA] = a.row;
  const [, timeB, inputB, readB, writeB, outputB, , rankB] = b.row;
  if (outputA !== outputB) return outputA > outputB;
  if (rankA !== rankB) return rankA > rankB;
  if (a.owner.session !== b.owner.session) return timeA === timeB ? a.owner.session < b.owner.session : timeA < timeB;
  return timeA === timeB ? inputA + readA + writeA > inputB + readB + writeB : timeA > timeB;
}

/** Entries with each response once. */
export class EntrySet {
  readonly #byAgent = new Map<string, Map<string, Entry>>();
  size = 0;

  get(agent: string, key: string): Entry | undefined {
    return this.#byAgent.get(agent)?.get(key);
  }

  add(entry: Entry): void {
    const { agent } = entry.owner;
    const entries = this.#byAgent.get(agent) ?? (this.#byAgent.set(agent, new Map()).get(agent) as Map<string, Entry>);
    const known = entries.get(entry.row[0]);
    if (!known) this.size++;
    if (!known || supersedes(entry, known)) entries.set(entry.row[0], entry);
  }

  groups(): Group[] {
    const groups = new Map<Owner, Group>();
    for (const entries of this.#byAgent.values()) {
      for (const { owner, row } of entries.values()) {
        const { agent, session, project, model } = owner;
        if (!groups.get(owner)?.rows.push(row)) groups.set(owner, { agent, session, project, model, rows: [row] });
      }
    }
    return [...groups.values()];
  }
}
