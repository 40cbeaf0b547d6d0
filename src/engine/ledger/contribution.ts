// What a scan's helper adds to the ledger by itself: the sources that the ledger has never held, which need no correction.
import { unique } from "../../core/collections";
import type { Appraise } from "../../core/usage/appraisal";
import { type Entry, sessionOf } from "../../core/usage/entry";
import { countedAmong } from "../../core/usage/responses";
import { type Account, type RunningTotal, Tally } from "../../core/usage/tally";
import type { Store } from "../platform/store";
import { blocksOf } from "./blocks";
import { type Outline, saveOutline } from "./outline";
import { publishSegment, type Segment } from "./segments";

/** A published segment, and its tally as if there were no other. */
export interface Contribution {
  segment: Segment;
  outline: Outline;
  sessions: string[];
  accounts: Account[];
  totals: RunningTotal[];
}

export function contribute(store: Store, appraise: Appraise, entries: Entry[]): Contribution {
  const blocks = blocksOf(entries);
  const content = publishSegment(store, blocks);
  const tally = new Tally([], [], appraise);
  for (const entry of countedAmong(entries)) tally.add(entry, 1);
  return {
    segment: content.segment,
    outline: saveOutline(store, content),
    sessions: unique(blocks.map(sessionOf)),
    accounts: tally.accounts(),
    totals: tally.totals(),
  };
}
