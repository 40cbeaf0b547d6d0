// Responses added up by owner and quarter hour. Every time zone's days begin on a quarter hour.
import { QUARTER_HOUR } from "../budget/limits";
import type { Usage } from "../usage";
import { type Owner, ownerKey, type Row } from "./entries";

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

export interface Account extends Owner {
  buckets: Bucket[];
}

export type Pricer = (model: string, time: number, usage: Usage, longCacheWrite: number) => number | undefined;

export class Tally {
  readonly #accounts: Map<string, Account>;

  constructor(
    accounts: Account[],
    private readonly price: Pricer,
  ) {
    this.#accounts = new Map(accounts.map((account) => [ownerKey(account), account]));
  }

  /** A `sign` of -1 takes the rows out again. */
  add(owner: Owner, rows: Row[], sign: 1 | -1): void {
    const { agent, session, project, model } = owner;
    const account = this.#accounts.get(ownerKey(owner)) ?? { agent, session, project, model, buckets: [] };
    this.#accounts.set(ownerKey(owner), account);
    for (const [, time, input, cacheRead, cacheWrite, output, longCacheWrite, , lowerBound, reportedCost] of rows) {
      const start = time - (time % QUARTER_HOUR);
      let bucket = account.buckets.findLast((known) => known[0] === start);
      if (!bucket) {
        bucket = [start, 0, 0, 0, 0, 0, 0, 0, 0];
        account.buckets.push(bucket);
      }
      const cost = reportedCost ?? this.price(model, time, { input, cacheRead, cacheWrite, output }, longCacheWrite);
      const amounts = [
        0,
        1,
        input,
        cacheRead,
        cacheWrite,
        output,
        lowerBound,
        cost === undefined ? 1 : 0,
        Math.round((cost ?? 0) * 1e9),
      ];
      for (let part = 1; part < amounts.length; part++) (bucket[part] as number) += sign * (amounts[part] as number);
    }
  }

  accounts(): Account[] {
    const accounts = [...this.#accounts.values()].map((account) => ({
      ...account,
      buckets: account.buckets.filter(([, responses]) => responses > 0),
    }));
    return accounts.filter(({ buckets }) => buckets.length);
  }
}
