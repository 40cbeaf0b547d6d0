// Responses added up by owner and quarter hour. Every time zone's days begin on a quarter hour.

import { startOfQuarter } from "../calendar";
import { groupBy } from "../collections";
import type { Usage } from "../tokens";
import { totalTokens } from "../tokens";
import type { Appraise } from "./appraisal";
import type { Entry, Heading } from "./entry";

/** Whole numbers only, so that taking a response out again leaves no rounding behind. */
export interface Bucket extends Omit<Usage, "lowerBound"> {
  start: number;
  responses: number;
  /** How many of its entries lack tokens, lack a price, may have cost more, and may have cost more or less. */
  lowerBounds: number;
  unpriced: number;
  lowCosts: number;
  estimatedCosts: number;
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
  lowCosts: 0,
  estimatedCosts: 0,
  nanodollars: 0,
});

/** Adds to `sum`, whose `start` is that of its latest part. */
export function addBucket(sum: Bucket, part: Bucket): Bucket {
  sum.start = Math.max(sum.start, part.start);
  sum.responses += part.responses;
  sum.input += part.input;
  sum.cacheRead += part.cacheRead;
  sum.cacheWrite += part.cacheWrite;
  sum.output += part.output;
  sum.lowerBounds += part.lowerBounds;
  sum.unpriced += part.unpriced;
  sum.lowCosts += part.lowCosts;
  sum.estimatedCosts += part.estimatedCosts;
  sum.nanodollars += part.nanodollars;
  return sum;
}

const fallingShort = (bucket: Bucket): Bucket => ({
  ...bucket,
  lowerBounds: bucket.lowerBounds + 1,
  lowCosts: bucket.lowCosts + 1,
});

/** For spend of which only the time is known. */
export const shortBucketAt = (time: number): Bucket => fallingShort(emptyBucket(startOfQuarter(time)));

export const OWNERS = ["agent", "session", "project", "branch", "model"] as const;

type Owner = Pick<Heading, (typeof OWNERS)[number]>;

export interface Account extends Owner {
  buckets: Bucket[];
}

/** Marks its tokens and its cost as lower bounds, up to a time. */
export const shortUntil = (account: Account, until: number): Account => ({
  ...account,
  buckets: account.buckets.map((bucket) => (bucket.start <= until ? fallingShort(bucket) : bucket)),
});

/** What the agent says that a session had used of one model, up to a time. */
export interface RunningTotal extends Omit<Account, "buckets">, Omit<Usage, "lowerBound"> {
  key: string;
  time: number;
  /** Zero where the agent does not know the price. */
  nanodollars: number;
}

const inNanodollars = (dollars: number): number => Math.round(dollars * 1e9);

const isEmpty = (bucket: Bucket): boolean =>
  bucket.responses + bucket.lowerBounds + bucket.lowCosts + bucket.nanodollars + totalTokens(bucket) <= 0;

function bucketOf(account: Account, start: number): Bucket {
  let bucket = account.buckets.findLast((known) => known.start === start);
  if (!bucket) {
    bucket = emptyBucket(start);
    // Most accounts have one or two, and `push` would leave room for seventeen.
    account.buckets = account.buckets.concat(bucket);
  }
  return bucket;
}

export class Tally {
  /** By session, since a key made of all their names would take more memory than they do. */
  readonly #accounts: Map<string, Account[]>;
  readonly #totals: Map<string, RunningTotal>;
  #latest?: { owner: Owner; account: Account };

  constructor(
    accounts: Account[],
    totals: RunningTotal[],
    private readonly appraise: Appraise,
  ) {
    this.#accounts = groupBy(accounts, ({ session }) => session);
    this.#totals = new Map(totals.map((total) => [total.key, total]));
  }

  /** A `sign` of -1 takes the entry out again. */
  add(entry: Entry, sign: 1 | -1): void {
    if (entry.heading.conversation === "total") return this.#addTotal(entry, sign);
    const bucket = bucketOf(this.#accountOf(entry.heading), startOfQuarter(entry.time));
    const { dollars, lacksTokens, isCostLow, isCostEstimated } = this.appraise(entry);
    const responses = entry.heading.conversation === "remainder" ? 0 : sign;
    bucket.responses += responses;
    bucket.input += sign * entry.input;
    bucket.cacheRead += sign * entry.cacheRead;
    bucket.cacheWrite += sign * entry.cacheWrite;
    bucket.output += sign * entry.output;
    if (lacksTokens) bucket.lowerBounds += sign;
    if (isCostLow) bucket.lowCosts += sign;
    if (isCostEstimated) bucket.estimatedCosts += sign;
    if (dollars === undefined) bucket.unpriced += responses;
    else bucket.nanodollars += sign * inNanodollars(dollars);
  }

  addTally(accounts: Account[], totals: RunningTotal[]): void {
    for (const account of accounts)
      for (const bucket of account.buckets) addBucket(bucketOf(this.#accountOf(account), bucket.start), bucket);
    for (const total of totals) this.#totals.set(total.key, total);
  }

  accounts(): Account[] {
    const accounts = [...this.#accounts.values()].flat();
    for (const account of accounts)
      if (account.buckets.some(isEmpty)) account.buckets = account.buckets.filter((bucket) => !isEmpty(bucket));
    return accounts.filter(({ buckets }) => buckets.length);
  }

  totals(): RunningTotal[] {
    return [...this.#totals.values()];
  }

  #addTotal({ heading, key, time, input, cacheRead, cacheWrite, output, reportedCost }: Entry, sign: 1 | -1): void {
    const { agent, session, project, branch, model } = heading;
    const used = { input, cacheRead, cacheWrite, output, nanodollars: inNanodollars(reportedCost ?? 0) };
    if (sign < 0) this.#totals.delete(key);
    else this.#totals.set(key, { agent, session, project, branch, model, key, time, ...used });
  }

  #accountOf(owner: Owner): Account {
    if (this.#latest?.owner !== owner) {
      const { agent, session, project, branch, model } = owner;
      const ofSession = this.#accounts.get(session) ?? [];
      let account = ofSession.find((known) => OWNERS.every((name) => known[name] === owner[name]));
      if (!account) {
        account = { agent, session, project, branch, model, buckets: [] };
        this.#accounts.set(session, ofSession.concat(account));
      }
      this.#latest = { owner, account };
    }
    return this.#latest.account;
  }
}
