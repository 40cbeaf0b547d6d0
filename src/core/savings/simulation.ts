// Replays a session, asks the verdict at each prompt, and does as it says. The work is taken to go the same way afterwards.

import type { Session } from "../session/session";
import type { Vitals } from "../session/vitals";
import type { Settings } from "../settings/schema";
import { type Check, runCheck } from "../verdict/check";
import { orNominal, type PriceBook, paidForKept, type Request } from "./requests";
import type { TracedRequest } from "./trace";

export interface SimulatedRequest extends Request {
  /** The tokens that the moves so far would have left behind. */
  cut: number;
  /** In dollars. At a move it is less the move's own cost, and so is often negative. */
  saved: number;
  isMove?: true;
  /** What a new session would have cost in its place. Known at a prompt. */
  freshStart?: number;
}

export interface Setting {
  /** As it ended, which gives its agent and the rules of its window. */
  session: Session;
  settings: Settings;
  pricesOf: PriceBook;
}

export function simulate(requests: Request[], traced: TracedRequest[], setting: Setting): SimulatedRequest[] {
  let cut = 0;
  return requests.map((request, place) => {
    const { kept } = request;
    cut = Math.min(cut, kept);
    const check = kept && request.id ? checkBefore(traced[place] as TracedRequest, cut, setting) : undefined;
    const { move = "continue", cost } = check ?? {};
    const freshStart = cost?.options.restart.first.mid;
    const left = cost ? Math.round(kept - cost.options[move].context.mid) : 0;
    if (!cost || move === "continue" || left <= cut)
      return { ...request, freshStart, cut, saved: paidForKept(request, cut) };

    // A compaction reads the context once more, and would have found the cache as this request did.
    const reading = paidForKept(request, kept) - paidForKept(request, cut);
    const misjudged = move === "compact" ? reading - cost.options.continue.first.mid : 0;
    cut = left;
    const saved = paidForKept(request, kept) - cost.options[move].first.mid - misjudged;
    return { ...request, freshStart, cut, saved, isMove: true };
  });
}

/** It goes by this session alone: what is known of other sessions and of limits is of today, not of then. */
function checkBefore({ prompt, response }: TracedRequest, cut: number, setting: Setting): Check | undefined {
  if (!prompt) return undefined;
  const session: Session = {
    ...setting.session,
    vitals: lighterBy(cut, prompt.vitals),
    sideVitals: [],
    plan: undefined,
    prices: orNominal(setting.pricesOf(response, response.time)),
  };
  const shared = { now: prompt.time, settings: setting.settings, limitReadings: [], habits: {} };
  return runCheck({ session, isBetweenTurns: true }, shared);
}

function lighterBy(cut: number, vitals: Vitals): Vitals {
  const { latest } = vitals.gauge;
  return { ...vitals, gauge: { ...vitals.gauge, latest: latest && { ...latest, tokens: latest.tokens - cut } } };
}
