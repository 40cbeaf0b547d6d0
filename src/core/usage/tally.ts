// Responses added up by owner and quarter hour. Every time zone's days begin on a quarter hour.

import { startOfQuarter } from "../calendar";
import type { Usage } from "../tokens";
import { totalTokens } from "../tokens";
import type { Entry, Heading } from "./entry";

/** Whole numbers only, so that taking a response out again leaves no rounding behind. */
export interface Bucket extends Omit<Usage, "lowerBound"> {
  start: number;
  responses: number;
  lowerBounds: number;
  unpriced: number;
  nanodollars: number;
}

export const emptyBucket = (start: number): Bucket => ({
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

/** What the agent says that a session had used of one model, up to a time. */
export interface RunningTotal extends Omit<Account, "buckets">, Omit<Usage, "lowerBound"> {
  key: string;
  time: number;
  nanodollars: number;
}

/** In dollars, or nothing where the price is not known. */
export type ResponseCost = (entry: Entry) => number | undefined;

const inNanodollars = (dollars: number): number => Math.round(dollars * 1e9);

const accountKey = ({ agent, session, project, model }: Omit<Account, "buckets">): string =>
  `${agent}\n${session}\n${project}\n${model}`;

export class Tally {
  readonly #accounts: Map<string, Account>;
  readonly #totals: Map<string, RunningTotal>;
  #latest?: { heading: Heading; account: Account };

  constructor(
    accounts: Account[],
    totals: RunningTotal[],
    private readonly costOf: ResponseCost,
  ) {
    this.#accounts = new Map(accounts.map((account) => [accountKey(account), account]));
    this.#totals = new Map(totals.map((total) => [total.key, total]));
  }

  /** A `sign` of -1 takes the entry out again. */
  add(entry: Entry, sign: 1 | -1): void {
    if (entry.heading.conversation === "total") return this.#addTotal(entry, sign);
    const { buckets } = this.#accountOf(entry.heading);
    const start = startOfQuarter(entry.time);
    let bucket = buckets.findLast((known) => known.start === start);
    if (!bucket) {
      bucket = emptyBucket(start);
      buckets.push(bucket);
    }
    const cost = this.costOf(entry);
    if (entry.heading.conversation !== "remainder") bucket.responses += sign;
    bucket.input += sign * entry.input;
    bucket.cacheRead += sign * entry.cacheRead;
    bucket.cacheWrite += sign * entry.cacheWrite;
    bucket.output += sign * entry.output;
    if (entry.lowerBound) bucket.lowerBounds += sign;
    if (cost === undefined) bucket.unpriced += entry.heading.conversation === "remainder" ? 0 : sign;
    else bucket.nanodollars += sign * inNanodollars(cost);
  }

  accounts(): Account[] {
    const accounts = [...this.#accounts.values()].map((account) => ({
      ...account,
      buckets: account.buckets.filter((bucket) => bucket.responses + bucket.lowerBounds + totalTokens(bucket) > 0),
    }));
    return accounts.filter(({ buckets }) => buckets.length);
  }

  totals(): RunningTotal[] {
    return [...this.#totals.values()];
  }

  #addTotal({ heading, key, time, input, cacheRead, cacheWrite, output, reportedCost }: Entry, sign: 1 | -1): void {
    const { agent, session, project, model } = heading;
    const used = { input, cacheRead, cacheWrite, output, nanodollars: inNanodollars(reportedCost ?? 0) };
    if (sign < 0) this.#totals.delete(key);
    else this.#totals.set(key, { agent, session, project, model, key, time, ...used });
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
