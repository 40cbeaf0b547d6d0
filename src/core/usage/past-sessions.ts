// The sessions that the ledger knows of. Their transcripts may be gone.
import type { Account } from "./tally";

export interface PastSession {
  agent: string;
  id: string;
  project: string;
  /** The start of the last quarter hour with any use. */
  lastUsedAt: number;
}

/** What is known of a past session's transcript. With no path, none was found. */
export interface Transcript {
  path?: string;
  title?: string;
}

/** By id. */
export function pastSessions(accounts: Account[]): Map<string, PastSession> {
  const sessions = new Map<string, PastSession>();
  for (const { agent, session: id, project, buckets } of accounts) {
    if (!id) continue;
    const session = sessions.get(id) ?? { agent, id, project, lastUsedAt: 0 };
    for (const { start } of buckets) session.lastUsedAt = Math.max(session.lastUsedAt, start);
    sessions.set(id, session);
  }
  return sessions;
}
