// The words for the cache, and for what each move costs.

import { MINUTE } from "../core/calendar";
import type { Cache } from "../core/cost/cache";
import type { Cost, Move, Option } from "../core/cost/options";
import { exactly, type Range } from "../core/estimate/range";
import { plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import { isCostly } from "../core/verdict/verdict";
import { ago, clock, dollars, dotted, duration, range, short } from "./format";
import { type Section, section } from "./sections";

const CENT = 0.01;

export function money(amount: Range | number, { unit }: Cost): string {
  const { low, high } = typeof amount === "number" ? exactly(amount) : amount;
  if (unit === "dollars" && high < CENT) return "under $0.01";
  const write = (value: number): string =>
    unit === "dollars" ? dollars(value).slice(1) : String(Number(value.toFixed(value < 10 ? 1 : 0)));
  const figures = write(low) === write(high) ? write(low) : `${write(low)}–${write(high)}`;
  return unit === "dollars" ? `≈$${figures}` : `≈${figures}×`;
}

/** For the first figure of a text, which must say what it is a multiple of. */
export const moneyInFull = (amount: Range | number, cost: Cost): string =>
  `${money(amount, cost)}${cost.unit === "dollars" ? "" : " a fresh session’s request"}`;

export const paysBack = ({ payback }: Option): string =>
  payback === null
    ? "never pays back"
    : payback
      ? `pays back in about ${plural(payback, "request")}`
      : "pays back at once";

export function cacheLoss({ state, cause }: Cache): string {
  if (state === "unknown") return "The cache may be cold.";
  return cause === "model" ? "The cache is for another model." : "The cache has expired.";
}

export function cacheState({ cache: { state, expiresAt, cause }, working, now }: Check): string | undefined {
  if (expiresAt === null) return undefined;
  if (state === "warm") return working ? "warm" : `warm until ${clock(expiresAt)}`;
  if (state === "unknown") return "may be cold";
  if (cause === "pause") return `expired ${ago(expiresAt, now)}`;
  return `cold after ${cause === "model" ? "a change of model" : "a compaction"}`;
}

/** When the cache of a large, waiting session will expire. */
export const cacheDeadline = (check: Check): number | null =>
  check.cache.state === "warm" && !check.working && isCostly(check) ? check.cache.expiresAt : null;

export const timeLeft = (deadline: number, now: number): string => duration(Math.max(MINUTE, deadline - now));

const OPTION_NAMES: Record<Move, string> = { continue: "Go on", compact: "Compact", restart: "Start afresh" };

const size = (tokens: Range): string => (tokens.low === tokens.high ? short(tokens.mid) : range(tokens));

export function costSection(check: Check): Section {
  const { cost, fresh, compaction } = check;
  if (!cost || !fresh) return section("Cost", []);
  const line = (move: Move): [string, string] => {
    const option = cost.options[move];
    const { context, first, perRequest } = option;
    const once = first.mid === perRequest ? "" : `${money(first, cost)} once, then `;
    const prices = `${once}${money(perRequest, cost)} a request`;
    return [OPTION_NAMES[move], dotted([prices, `carries ${size(context)}`, move !== "continue" && paysBack(option)])];
  };
  const source = fresh.sessionsSeen ? `${plural(fresh.sessionsSeen, "session")} of yours` : "published sessions";
  return section("Go on, compact or start afresh", [
    ["Cache", cacheState(check)],
    line("continue"),
    ...(compaction ? [line("compact")] : []),
    line("restart"),
    [
      "Choice",
      compaction &&
        check.move === "restart" &&
        "Leeway prefers compacting only in the middle of unfinished work, on a warm cache.",
    ],
    [
      "Basis",
      `A new session holds a fixed prompt of ${size(fresh.fixedPrompt)} and reads ${range(fresh.reading)} first, judging by ${source}.`,
    ],
    [
      "Prices",
      cost.unit === "dollars"
        ? "API prices for the context, without the reply. A subscription is not billed so, but its limits drain in step."
        : "This model has no known price, so each figure is a multiple of a fresh session’s request, at the usual cache discount.",
    ],
  ]);
}
