// Responses added up by owner and quarter hour. Every time zone's days begin on a quarter hour.
import { QUARTER_HOUR } from "../limits/limits";
import type { Entry, Heading } from "./entry";

/** Whole numbers only, so that taking a response out again leaves no rounding behind. */
export type Bucket = [
  start: number,
  responses: number,
  input: number,
  cacheRead: number,
  cacheWrite: number,
  output: number,
  lowerBounds: number,
  unpriced: number,
  nanodollars: number,
];

export interface Account extends Pick<Heading, "agent" | "session" | "project" | "model"> {
  buckets: Bucket[];
}

/** In dollars, or undefined for a model with no known price. */
export type Pricer = (entry: Entry) => number | undefined;

const accountKey = ({ agent, session, project, model }: Omit<Account, "buckets">): string =>
  `${agent}\n${session}\n${project}\n${model}`;

export class Tally {
  readonly #accounts: Map<string, Account>;
  #latest?: { heading: Heading; account: Account };

  constructor(
    accounts: Account[],
    private readonly price: Pricer,
  ) {
    this.#accounts = new Map(accounts.map((account) => [accountKey(account), account]));
  }

  /** A `sign` of -1 takes the entry out again. */
  add(entry: Entry, sign: 1 | -1): void {
    const { buckets } = this.#accountOf(entry.heading);
    const start = entry.time - (entry.time % QUARTER_HOUR);
    let bucket = buckets.findLast((known) => known[0] === start);
    if (!bucket) {
      bucket = [start, 0, 0, 0, 0, 0, 0, 0, 0];
      buckets.push(bucket);
    }
    const cost = entry.reportedCost ?? this.price(entry);
    const { input, cacheRead, cacheWrite, output } = entry;
    const [lowerBounds, unpriced] = [Number(entry.lowerBound), Number(cost === undefined)];
    const amounts = [0, 1, input, cacheRead, cacheWrite, output, lowerBounds, unpriced, Math.round((cost ?? 0) * 1e9)];
    for (let part = 1; part < amounts.length; part++) (bucket[part] as number) += sign * (amounts[part] as number);
  }

  accounts(): Account[] {
    const accounts = [...this.#accounts.values()].map((account) => ({
      ...account,
      buckets: account.buckets.filter(([, responses]) => responses > 0),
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
