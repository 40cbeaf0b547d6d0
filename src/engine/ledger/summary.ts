// The ledger added up, with how far each source has been read.
import type { AgentLimitReading, Answers } from "../../core/limits/readings";
import type { OwnPrice } from "../../core/pricing/own-prices";
import { type PackedAccounts, packAccounts, unpackAccounts } from "../../core/usage/packed-accounts";
import type { Account, RunningTotal } from "../../core/usage/tally";
import type { Store } from "../platform/store";
import type { SavedBookmarks } from "./bookmarks";
import type { Segment } from "./segments";

/** A cache. It is saved only after the rows that it speaks of, so losing it or replaying it is harmless. */
export interface Summary {
  accounts: Account[];
  limitReadings: AgentLimitReading[];
  totals: RunningTotal[];
  /** The user's own prices that the accounts were counted with. */
  prices: OwnPrice[];
  segments: Segment[];
  /** The segments of version 1 whose rows are in the ledger. */
  takenOver: Segment[];
  /** Those with a log that does not stand alone. */
  forkFolders: string[];
  bookmarks?: SavedBookmarks;
  /** By sign-in. */
  answers: Record<string, Answers>;
}

export const uncountedWith = (prices: OwnPrice[]): Pick<Summary, "accounts" | "totals" | "prices" | "segments"> => ({
  accounts: [],
  totals: [],
  prices,
  segments: [],
});

export const emptySummary = (): Summary => ({
  answers: {},
  ...uncountedWith([]),
  limitReadings: [],
  takenOver: [],
  forkFolders: [],
});

export function readSummary(store: Store): Summary | undefined {
  const saved = store.readCache<Omit<Summary, "accounts"> & { accounts: PackedAccounts }>("summary");
  return saved && { ...saved, accounts: unpackAccounts(saved.accounts) };
}

export const writeSummary = (store: Store, summary: Summary): void =>
  store.writeCache("summary", { ...summary, accounts: packAccounts(summary.accounts) });
