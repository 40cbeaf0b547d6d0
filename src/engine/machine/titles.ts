// The titles of past sessions. The ledger holds no text, so they are kept in the cache.
import type { SessionNamer } from "../../core/limits/budget";
import { sessionKey } from "../../core/session/session";
import type { PastSession, Transcript } from "../../core/usage/past-sessions";
import { statOf } from "../platform/files";
import type { Store } from "../platform/store";
import type { Machine } from "./machine";

interface KnownTitle extends Transcript, Pick<PastSession, "lastUsedAt"> {
  /** When the transcript had last changed. Without it, the title is read again only after more use. */
  changedAt?: number;
}

/** By session key. */
export type Titles = Record<string, KnownTitle>;

/** A hook reads those of the latest sessions, so they are kept apart from all that have been asked for. */
const CACHES = { latest: "titles", all: "titles-all" };
type Which = keyof typeof CACHES;

export const readTitles = (store: Store, which: Which = "latest"): Titles => store.readCache(CACHES[which]) ?? {};

export const writeTitles = (store: Store, titles: Titles, which: Which = "latest"): void =>
  store.writeCache(CACHES[which], titles);

export function isCurrent(known: KnownTitle | undefined, { lastUsedAt }: PastSession): boolean {
  if (known?.lastUsedAt !== lastUsedAt) return false;
  if (!known.path) return true;
  const changedAt = statOf(known.path)?.mtimeMs;
  return changedAt !== undefined && changedAt === (known.changedAt ?? changedAt);
}

export const sessionNamer =
  ({ agents, store }: Machine): SessionNamer =>
  ({ agent, session }) => {
    const key = sessionKey(agent, session);
    const agentLabel = agents.find(({ name }) => name === agent)?.label ?? agent;
    return { key, agentLabel, title: readTitles(store)[key]?.title };
  };
