// An agent's own running total of a session's cost also covers requests that it never logs, and models that no list has.
// It takes the place of the list prices of the responses up to its time. Its tokens are never counted, but
// they show whether the log falls short.

import { groupBy, sum } from "../collections";
import { plainName } from "../pricing/model-id";
import { type OwnPrice, ownPricesOf } from "../pricing/own-prices";
import { addedUp, budgetTokens, hasMoreTokens } from "../tokens";
import { sessionOf } from "./entry";
import { type Account, type Bucket, type RunningTotal, shortBucketAt, shortUntil } from "./tally";

/** Some totals of one session, and the accounts that they speak of. */
interface Match {
  totals: RunningTotal[];
  accounts: Account[];
}

export function withRunningTotals(accounts: Account[], totals: RunningTotal[], ownPrices: OwnPrice[]): Account[] {
  if (!totals.length) return accounts;
  const totalsBySession = groupBy(totals, sessionOf);
  return [...groupBy(accounts, sessionOf)].flatMap(([session, own]) => {
    const stated = totalsBySession.get(session);
    return stated ? settleSession({ totals: stated, accounts: own }, ownPrices) : own;
  });
}

function settleSession(session: Match, ownPrices: OwnPrice[]): Account[] {
  const until = Math.max(...session.totals.map(({ time }) => time));
  const byModel = matchByModel(session);
  // The model that answered may not be the one that the agent booked. A total that falls short of the log has missed
  // a run, or the session has gone on since.
  const matches = [byModel, [session]].find((each) => each.every((match) => coversItsLog(match, until)));
  const hasOwnPrice = ({ model }: { model: string }): boolean => Boolean(ownPricesOf(model, ownPrices));
  if (!matches) return withShortfall(session, until);
  return matches.flatMap((match) => {
    const reach = reachOf(match, until);
    const accounts = withShortfall(match, reach);
    const isUsable = match.totals.every(({ nanodollars }) => nanodollars);
    return isUsable && ![...accounts, ...match.totals].some(hasOwnPrice)
      ? settle({ ...match, accounts }, reach)
      : accounts;
  });
}

/** A total does not say when its unlogged requests were made, so all that it covers is a lower bound. */
function withShortfall({ totals, accounts }: Match, until: number): Account[] {
  const covered = bucketsUntil(accounts, until);
  if (!covered.length) return [...accounts, ...totals.map(unloggedAccount)];
  const isShort = hasMoreTokens(addedUp(totals), addedUp(covered));
  return isShort ? accounts.map((account) => shortUntil(account, until)) : accounts;
}

function matchByModel({ totals, accounts }: Match): Match[] {
  const nameOf = ({ model }: { model: string }): string => plainName(model);
  const [stated, logged] = [groupBy(totals, nameOf), groupBy(accounts, nameOf)];
  const names = new Set([...logged.keys(), ...stated.keys()]);
  return [...names].map((name) => ({ totals: stated.get(name) ?? [], accounts: logged.get(name) ?? [] }));
}

const bucketsUntil = (accounts: Account[], until: number): Bucket[] =>
  accounts.flatMap(({ buckets }) => buckets.filter(({ start }) => start <= until));

const coversItsLog = ({ totals, accounts }: Match, until: number): boolean =>
  !hasMoreTokens(addedUp(bucketsUntil(accounts, until)), addedUp(totals));

/** A total is dated by the main conversation, and a subagent may have answered later. Its tokens show how much later. */
function reachOf(match: Match, dated: number): number {
  const starts = match.accounts.flatMap(({ buckets }) => buckets.map(({ start }) => start));
  const later = starts.filter((start) => start > dated).sort((a, b) => a - b);
  let reach = dated;
  for (const start of later) {
    if (!coversItsLog(match, start)) break;
    reach = start;
  }
  return reach;
}

/** Shares the total out over the quarter hours by their list prices, or by their tokens where those are missing. */
function settle({ totals, accounts }: Match, until: number): Account[] {
  const settled = accounts.map((account) => ({ ...account, buckets: account.buckets.map((each) => ({ ...each })) }));
  const covered = bucketsUntil(settled, until);
  const isListed = covered.every(({ unpriced, nanodollars }) => !unpriced && nanodollars);
  const weightOf = (bucket: Bucket): number => (isListed ? bucket.nanodollars : budgetTokens(bucket) + 1);
  let weightLeft = sum(covered, weightOf);
  let left = sum(totals, ({ nanodollars }) => nanodollars);
  for (const bucket of covered) {
    const weight = weightOf(bucket);
    bucket.nanodollars = Math.round(left * (weight / weightLeft));
    Object.assign(bucket, { unpriced: 0, lowCosts: 0, estimatedCosts: 0 });
    left -= bucket.nanodollars;
    weightLeft -= weight;
  }
  return settled;
}

/** For a model that did only errands, such as finding a title. */
function unloggedAccount({ agent, session, project, branch, model, time, nanodollars }: RunningTotal): Account {
  return { agent, session, project, branch, model, buckets: [{ ...shortBucketAt(time), nanodollars }] };
}
