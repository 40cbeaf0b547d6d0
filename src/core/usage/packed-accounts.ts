// Accounts as JSON in a third of the space, for the cache and for another thread. Each name is there once.
import { type Account, type Bucket, OWNERS } from "./tally";

export interface PackedAccounts {
  names: string[];
  /** For each account, the places of its names and the count of its buckets, then each bucket's figures. */
  numbers: number[];
}

export function packAccounts(accounts: Account[]): PackedAccounts {
  const places = new Map<string, number>();
  const numbers: number[] = [];
  for (const account of accounts) {
    for (const owner of OWNERS) {
      const name = account[owner];
      if (!places.has(name)) places.set(name, places.size);
      numbers.push(places.get(name) as number);
    }
    numbers.push(account.buckets.length);
    for (const bucket of account.buckets) {
      const { start, responses, input, cacheRead, cacheWrite, output } = bucket;
      numbers.push(start, responses, input, cacheRead, cacheWrite, output);
      numbers.push(bucket.lowerBounds, bucket.unpriced, bucket.lowCosts, bucket.estimatedCosts, bucket.nanodollars);
    }
  }
  return { names: [...places.keys()], numbers };
}

export function unpackAccounts({ names, numbers }: PackedAccounts): Account[] {
  let place = 0;
  // All are whole already. Rounding makes V8 keep the small ones unboxed, in a third of the memory.
  const next = (): number => Math.round(numbers[place++] as number);
  const name = (): string => names[next()] as string;
  const bucket = (): Bucket => ({
    start: next(),
    responses: next(),
    input: next(),
    cacheRead: next(),
    cacheWrite: next(),
    output: next(),
    lowerBounds: next(),
    unpriced: next(),
    lowCosts: next(),
    estimatedCosts: next(),
    nanodollars: next(),
  });
  const accounts: Account[] = [];
  while (place < numbers.length)
    accounts.push({
      agent: name(),
      session: name(),
      project: name(),
      branch: name(),
      model: name(),
      buckets: Array.from({ length: next() }, bucket),
    });
  return accounts;
}
