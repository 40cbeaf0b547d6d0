// Responses added up by owner and quarter hour. Every time zone's days begin on a quarter hour.

import { QUARTER_HOUR } from "../calendar";
import type { Prices } from "../pricing/prices";
import { costOf } from "../pricing/prices";
import type { Usage } from "../tokens";
import { promptTokens, totalTokens } from "../tokens";
import type { Entry, Heading } from "./entry";

/** Whole numbers only, so that taking a response out again leaves no rounding behind. */
export interface Bucket extends Omit<Usage, "lowerBound"> {
  start: number;
  responses: number;
  lowerBounds: number;
  unpriced: number;
  nanodollars: number;
}

const emptyBucket = (start: number): Bucket => ({
  start,
  responses: 0,
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  lowerBounds: 0,
  unpriced: 0,
  nanodollars: 0,
});

export interface Account extends Pick<Heading, "agent" | "session" | "project" | "model"> {
  buckets: Bucket[];
}

export type PriceList = (model: string, time: number, promptSize: number) => Prices | undefined;

const accountKey = ({ agent, session, project, model }: Omit<Account, "buckets">): string =>
  `${agent}\n${session}\n${project}\n${model}`;

export class Tally {
  readonly #accounts: Map<string, Account>;
  #latest?: { heading: Heading; account: Account };

  constructor(
    accounts: Account[],
    private readonly priceList: PriceList,
  ) {
    this.#accounts = new Map(accounts.map((account) => [accountKey(account), account]));
  }

  /** A `sign` of -1 takes the entry out again. */
  add(entry: Entry, sign: 1 | -1): void {
    const { buckets } = this.#accountOf(entry.heading);
    const start = entry.time - (entry.time % QUARTER_HOUR);
    let bucket = buckets.findLast((known) => known.start === start);
    if (!bucket) {
      bucket = emptyBucket(start);
      buckets.push(bucket);
    }
    const prices = this.priceList(entry.heading.model, entry.time, promptTokens(entry));
    const cost = entry.reportedCost ?? (prices && costOf(entry, prices));
    if (entry.heading.conversation !== "remainder") bucket.responses += sign;
    bucket.input += sign * entry.input;
    bucket.cacheRead += sign * entry.cacheRead;
    bucket.cacheWrite += sign * entry.cacheWrite;
    bucket.output += sign * entry.output;
    if (entry.lowerBound) bucket.lowerBounds += sign;
    if (cost === undefined) bucket.unpriced += entry.heading.conversation === "remainder" ? 0 : sign;
    else bucket.nanodollars += sign * Math.round(cost * 1e9);
  }

  accounts(): Account[] {
    const accounts = [...this.#accounts.values()].map((account) => ({
      ...account,
      buckets: account.buckets.filter((bucket) => bucket.responses + bucket.lowerBounds + totalTokens(bucket) > 0),
    }));
    return accounts.filter(({ buckets }) => buckets.length);
  }

  #accountOf(heading: Heading): Account {
    if (this.#latest?.heading !== heading) {
      const { agent, session, project, model } = heading;
      const account = this.#accounts.get(accountKey(heading)) ?? { agent, session, project, model, buckets: [] };
      this.#accounts.set(accountKey(heading), account);
      this.#latest = { heading, account };
    }
    return this.#latest.account;
  }
}
