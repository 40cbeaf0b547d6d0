// The ledger's unit: what one source said of one paid response. docs/storage.md says how it is stored.
import type { Usage } from "../usage";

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

/** Equal for headings that say the same of their responses, whenever they were read. */
export function headingKey(heading: Heading): string {
  const { reader, session, project, branch, conversation, model, provider, tier, region } = heading;
  return [sourceOf(heading), reader, session, project, branch, conversation, model, provider, tier, region].join("\n");
}

/** All that an entry says of its response. */
export function statementOf({ heading, edition: _, ...figures }: Entry): string {
  return `${headingKey(heading)}\n${JSON.stringify(figures, Object.keys(figures).sort())}`;
}
