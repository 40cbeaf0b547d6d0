// The titles of recent sessions. The ledger holds no text, so the editor's history keeps them in the cache.
import type { SessionNamer } from "../../core/limits/budget";
import { sessionKey } from "../../core/session/session";
import type { Store } from "../platform/store";
import type { Machine } from "./machine";

/** By session key. */
export type Titles = Record<string, { title?: string; path?: string; lastUsedAt: number }>;

export const readTitles = (store: Store): Titles => store.readCache("titles") ?? {};

export const writeTitles = (store: Store, titles: Titles): void => store.writeCache("titles", titles);

export const sessionNamer =
  ({ agents, store }: Machine): SessionNamer =>
  ({ agent, session }) => {
    const key = sessionKey(agent, session);
    const agentLabel = agents.find(({ name }) => name === agent)?.label ?? agent;
    return { key, agentLabel, title: readTitles(store)[key]?.title };
  };
