// The ledger's unit: what one source said of one paid response. docs/storage.md says how it is stored.
import { promptTokens, type Usage } from "../tokens";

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
  /** An entry under "total" is no response, but the agent's own running total for its session and model. */
  conversation: "main" | "subagent" | "aside" | "remainder" | "total" | "";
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
  /** Of the last bytes that the log then had. */
  tailHash: number;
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
  /**
   * A dropped response was paid for, though its source no longer shows it. A withdrawn one was this source's mistake.
   * A replaced one counts under another key, whichever of the session's sources gives it.
   */
  state: "dropped" | "withdrawn" | "replaced" | null;
  /** It is the sum of its session's responses since this time. */
  sumsSince: number | null;
  /** Tells it from other responses under its key. It is 0 where the key is unique, or nothing tells. */
  origin: number;
}

export const isSpend = ({ state }: Entry): boolean => state === null || state === "dropped";

export const isFromVersion1 = ({ reader }: Heading): boolean => reader === 0;

export const hasTokens = (entry: Entry): boolean => promptTokens(entry) + entry.output > 0;

export const isInConversation = ({ heading }: Entry): boolean =>
  heading.conversation === "main" || heading.conversation === "subagent";

/** Says that what was recorded under `key` is part of `successor`. */
export const replacedEntry = (key: string, successor: Entry): Entry => ({
  ...successor,
  key,
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  longCacheWrite: 0,
  searches: 0,
  reportedCost: null,
  state: "replaced",
  sumsSince: null,
});

const INHERITED = ["model", "project", "branch", "provider"] as const;

/** A log states these once for many responses, so one that has lost lines may show a response without them. */
export function completedFrom(entry: Entry, other: Entry): Entry {
  const missing = INHERITED.filter((fact) => !entry.heading[fact] && other.heading[fact]);
  if (!missing.length || !isSpend(other)) return entry;
  const heading = { ...entry.heading };
  for (const fact of missing) heading[fact] = other.heading[fact];
  return { ...entry, heading };
}

export const sourceOf = ({ agent, source }: Pick<Heading, "agent" | "source">): string => `${agent}\n${source}`;

export const sessionOf = ({ agent, session }: Pick<Heading, "agent" | "session">): string => `${agent}\n${session}`;

/** Whose later word on a response replaces the earlier. Version 1 named no source, so there each session is one. */
export const witnessOf = (heading: Heading): string => (heading.source ? sourceOf(heading) : `\n${sessionOf(heading)}`);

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
  (a.sumsSince ?? -1) - (b.sumsSince ?? -1) ||
  a.origin - b.origin ||
  compareText(b.state ?? "", a.state ?? "") ||
  compareText(headingKey(a.heading), headingKey(b.heading));
