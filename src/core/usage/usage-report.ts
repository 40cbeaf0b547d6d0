// Spend added up over a period, in groups. The tab, the export and the command line all show this.
import { dayKey, startOfWeek } from "../calendar";
import { budgetTokens, type Usage } from "../tokens";
import { compareText } from "./entry";
import { type Period, spanOf } from "./period";
import { type Account, addBucket, type Bucket, emptyBucket } from "./tally";

export const GROUPINGS = ["day", "week", "month", "project", "agent", "model", "branch", "session"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const MEASURES = ["tokens", "dollars"] as const;
export type Measure = (typeof MEASURES)[number];

/** The key of spend whose project, model, branch or session is not known. */
export const UNKNOWN = "unknown";

/** A week goes by its Monday. */
export const TIME_KEYS = {
  day: dayKey,
  week: (time: number) => dayKey(startOfWeek(time)),
  month: (time: number) => dayKey(time).slice(0, "YYYY-MM".length),
};
export type TimeUnit = keyof typeof TIME_KEYS;

export const isTimeUnit = (grouping: Grouping): grouping is TimeUnit => grouping in TIME_KEYS;

export interface Spend {
  usage: Usage;
  /** What counts against the user's own limits. */
  budgetTokens: number;
  responses: number;
  /** API list price in dollars, of the responses that have one. Null if none has. */
  cost: number | null;
  /** Some spend is left out of the cost, or may have had a higher rate. */
  costLowerBound: boolean;
  /** Some of the cost is at standard rates, where the true ones may have been higher or lower. */
  costEstimated: boolean;
  unpricedResponses: number;
  /** The start of the last quarter hour with any use. */
  lastUsedAt: number;
}

export interface Filter extends Period {
  /** Only the spend that has all these keys. */
  within?: Partial<Record<Grouping, string>>;
}

export interface Arrangement {
  by: Grouping;
  thenBy?: Grouping;
  /** What decides which group is the largest. The default is tokens. */
  measure?: Measure;
}

export interface UsageRow extends Spend {
  /** The keys as one text. */
  key: string;
  /** One for each grouping. */
  keys: string[];
}

export interface UsageReport extends Omit<Spend, "usage">, Omit<Arrangement, "measure">, Period {
  totals: Usage;
  rows: UsageRow[];
}

export const groupingsOf = ({ by, thenBy }: Arrangement): Grouping[] => (thenBy ? [by, thenBy] : [by]);

export const amountOf = (spend: Spend, measure: Measure): number =>
  measure === "dollars" ? (spend.cost ?? 0) : spend.budgetTokens;

export function spendOf(sum: Bucket): Spend {
  const { input, cacheRead, cacheWrite, output, responses, unpriced, nanodollars } = sum;
  const usage: Usage = { input, cacheRead, cacheWrite, output };
  if (sum.lowerBounds) usage.lowerBound = true;
  return {
    usage,
    budgetTokens: budgetTokens(usage),
    responses,
    cost: unpriced < responses || nanodollars ? nanodollars / 1e9 : null,
    costLowerBound: sum.lowCosts > 0,
    costEstimated: sum.estimatedCosts > 0,
    unpricedResponses: unpriced,
    lastUsedAt: sum.start,
  };
}

type KeyOf = (account: Account, bucket: Bucket) => string;

function keyReader(grouping: Grouping): KeyOf {
  if (!isTimeUnit(grouping)) return (account) => account[grouping] || UNKNOWN;
  // Many sessions share a quarter hour, and dates are slow.
  const keys = new Map<number, string>();
  return (_, { start }) => {
    if (!keys.has(start)) keys.set(start, TIME_KEYS[grouping](start));
    return keys.get(start) as string;
  };
}

function eachBucket(accounts: Account[], filter: Filter, visit: (account: Account, bucket: Bucket) => void): void {
  const { from, to } = spanOf(filter);
  const conditions = GROUPINGS.flatMap((grouping) => {
    const key = filter.within?.[grouping];
    return key === undefined ? [] : { key, keyOf: keyReader(grouping) };
  });
  const isWithin = (account: Account, bucket: Bucket): boolean => {
    for (const { key, keyOf } of conditions) if (keyOf(account, bucket) !== key) return false;
    return true;
  };
  for (const account of accounts)
    for (const bucket of account.buckets)
      if (bucket.start >= from && bucket.start < to && isWithin(account, bucket)) visit(account, bucket);
}

export function totalSpend(accounts: Account[], filter: Filter): Spend {
  const total = emptyBucket(0);
  eachBucket(accounts, filter, (_, bucket) => addBucket(total, bucket));
  return spendOf(total);
}

/** Days, weeks and months come in time order, and all else by size. Rows that share their first key stay together, and `among` chooses those keys. */
export function usageReport(accounts: Account[], question: Arrangement & Filter, among?: Set<string>): UsageReport {
  const { by, thenBy, since, until, measure = "tokens" } = question;
  const { usage: totals, ...all } = totalSpend(accounts, question);
  const groups = groupsOf(accounts, question, among);
  const sorted = (rows: UsageRow[], grouping: Grouping): UsageRow[] => rows.sort(orderOf(grouping, measure));
  const wholes = sorted(
    Array.from(groups, ([key, { sum }]) => rowOf([key], sum)),
    by,
  );
  const partsOf = (key: string): UsageRow[] =>
    Array.from(groups.get(key)?.parts ?? [], ([part, sum]) => rowOf([key, part], sum));
  const rows = thenBy ? wholes.flatMap(({ key }) => sorted(partsOf(key), thenBy)) : wholes;
  return { by, thenBy, since, until, totals, ...all, rows };
}

interface Group {
  sum: Bucket;
  /** By the second grouping. */
  parts?: Map<string, Bucket>;
}

function groupsOf(accounts: Account[], question: Arrangement & Filter, among?: Set<string>): Map<string, Group> {
  const [keyOf, partOf] = groupingsOf(question).map(keyReader) as [KeyOf, KeyOf?];
  const groups = new Map<string, Group>();
  eachBucket(accounts, question, (account, bucket) => {
    const key = keyOf(account, bucket);
    if (among && !among.has(key)) return;
    const group = groups.get(key) ?? { sum: emptyBucket(0), parts: partOf && new Map() };
    groups.set(key, group);
    addBucket(group.sum, bucket);
    const part = partOf?.(account, bucket);
    if (part) group.parts?.set(part, addBucket(group.parts.get(part) ?? emptyBucket(0), bucket));
  });
  return groups;
}

const rowOf = (keys: string[], sum: Bucket): UsageRow => Object.assign({ key: keys.join(" · "), keys }, spendOf(sum));

/** Of rows that differ in their last key. */
const orderOf =
  (grouping: Grouping, measure: Measure) =>
  (a: UsageRow, b: UsageRow): number =>
    (isTimeUnit(grouping) ? 0 : amountOf(b, measure) - amountOf(a, measure) || b.budgetTokens - a.budgetTokens) ||
    compareText(a.key, b.key);
