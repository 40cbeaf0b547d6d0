// The ledger's unit: what one source said of one paid response. docs/storage.md says how it is stored.
import type { Usage } from "../tokens";

/** What the responses of one stretch of a source have in common. An empty string is unknown, or the usual. */
export interface Heading {
  agent: string;
  /** The file, or the session's part of a database. Empty for what version 1 of the ledger held. */
  source: string;
  /** The revision of the agent's reader, or 0 for version 1 of the ledger. */
  reader: number;
  session: string;
  project: string;
  branch: string;
  conversation: "main" | "subagent" | "aside" | "";
  model: string;
  provider: string;
  tier: string;
  region: string;
  seen: SourceState;
}

/** A source as it was when it was read. */
export interface SourceState {
  changedAt: number;
  /** How far a log had grown. It is 0 for a source that is rewritten whole. */
  bytes: number;
}

export interface Entry extends Omit<Usage, "lowerBound"> {
  heading: Heading;
  key: string;
  time: number;
  longCacheWrite: number;
  searches: number;
  /** The size of the request, or 0 where that is unknown. */
  context: number;
  rank: number;
  lowerBound: boolean;
  reportedCost: number | null;
  /** How often this source's word on the response has been corrected. */
  edition: number;
  /** A dropped response was paid for, though its source no longer shows it. A withdrawn one does not count. */
  state: "dropped" | "withdrawn" | null;
}

export const sourceOf = ({ agent, source }: Pick<Heading, "agent" | "source">): string => `${agent}\n${source}`;

const headingKeys = new WeakMap<Heading, string>();

/** Equal for headings that say the same of their responses, whenever they were read. */
export function headingKey(heading: Heading): string {
  const known = headingKeys.get(heading);
  if (known) return known;
  const { reader, session, project, branch, conversation, model, provider, tier, region } = heading;
  const key = [sourceOf(heading), reader, session, project, branch, conversation, model, provider, tier, region].join(
    "\n",
  );
  headingKeys.set(heading, key);
  return key;
}

export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** An arbitrary but fixed order, in which two entries are equal only if they say the same of their response. */
export const compareStatements = (a: Entry, b: Entry): number =>
  a.time - b.time ||
  a.input - b.input ||
  a.cacheRead - b.cacheRead ||
  a.cacheWrite - b.cacheWrite ||
  a.output - b.output ||
  a.longCacheWrite - b.longCacheWrite ||
  a.searches - b.searches ||
  a.context - b.context ||
  a.rank - b.rank ||
  Number(a.lowerBound) - Number(b.lowerBound) ||
  (a.reportedCost ?? -1) - (b.reportedCost ?? -1) ||
  compareText(b.state ?? "", a.state ?? "") ||
  compareText(headingKey(a.heading), headingKey(b.heading));
