// The words for each ground of a decision: a sentence, and a few words for a status line.

import type { Capacity } from "../core/context/capacity";
import type { Context } from "../core/context/context";
import type { Cost } from "../core/cost/options";
import { plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Reason } from "../core/verdict/verdict";
import { contextPercent } from "./context";
import { cacheLoss, money, moneyInFull, paysBack } from "./cost";
import { range, short } from "./format";
import { limitLabel, limitSentence, paceSentence } from "./limits";
import { taskCount } from "./waves";

const ABOUT_THE_WINDOW: Reason["code"][] = ["over-mark", "near-compaction", "next-prompt-cut"];

export function reasonText(reason: Reason, check: Check): string {
  const { context } = check;
  const text = sentenceFor(reason, check);
  if (!context?.largerWindow || !ABOUT_THE_WINDOW.includes(reason.code)) return text;
  return `If the window is ${short(context.window)}, ${text.charAt(0).toLowerCase()}${text.slice(1)}`;
}

function sentenceFor(reason: Reason, check: Check): string {
  // A reason is given only where the facts that it rests on are known.
  const [context, capacity, cost] = [check.context as Context, check.capacity as Capacity, check.cost as Cost];
  const used = (): string => `${contextPercent(context)} of the context is used`;
  switch (reason.code) {
    case "context":
      return `${used()}.`;
    case "over-mark":
      return overMark(context, reason.mark);
    case "over-ceiling":
      return `The context has passed your ceiling of ${short(check.contextCeiling)} tokens${reason.verdict === "caution" ? ", but a fresh session would hold about as much" : ""}.`;
    case "lower-bound":
      return `${used()}. The log leaves out tool results, so it may be far more.`;
    case "near-compaction":
      if (context.compactedEarly)
        return `Only ${short(context.room)} tokens are left before the size at which the agent last compacted by itself.`;
      return context.room > 0
        ? `Only ${short(context.room)} tokens are left before the agent compacts by itself.`
        : "The agent is due to compact by itself.";
    case "next-prompt-cut":
      return `The agent will probably compact by itself during the next prompt: ${short(context.room)} tokens are left.`;
    case "many-tasks":
      return `${used()}, with ${capacity.tasks} tasks left.`;
    case "needs-fresh-session":
      return `${need(capacity)}, probably more than the ${short(context.room)} that is ${context.compactsAt ? "left before the agent compacts" : "free here"}.`;
    case "fits-nowhere":
      return `${need(capacity)}, more than one session holds. ${split(capacity)}`;
    case "payback":
      return `Each request re-reads ${short(context.tokens)} tokens, for ${moneyInFull(cost.nextRequest.warm, cost)}. ${wayOutPays(check, cost)}`;
    case "cold-cache":
      return `${cacheLoss(check.cache)} ${coldComparison(cost)}`;
    case "limit":
      return limitSentence(reason.limit, check.now);
    case "pace":
      return paceSentence(reason.limit, check.now, check.sessionKey);
    case "no-evidence":
      return "There is no session and no budget to judge by.";
  }
}

function overMark(context: Context, mark: number): string {
  const shown = contextPercent(context);
  if (shown === `${mark}%`) return `The context has just passed the ${mark}% mark.`;
  return `${shown} of the context is used, ${context.range && !context.lowerBound ? "probably " : ""}over the ${mark}% mark.`;
}

const need = ({ tasks, origin, need: tokens, stepsSeen }: Capacity): string =>
  `${stepsSeen ? "The" : "By a rule of thumb, the"} ${taskCount(tasks, origin)} left ${tasks === 1 ? "needs" : "need"} ${range(tokens)}`;

const split = ({ splitAfter, origin }: Capacity): string =>
  splitAfter ? `Split the work after about ${taskCount(splitAfter, origin)}.` : "Split the work into smaller tasks.";

function wayOutPays({ move, cache }: Check, cost: Cost): string {
  const option = cost.options[move === "compact" ? move : "restart"];
  const proviso = cache.state === "warm" ? "" : ", allowing for a cold cache";
  return `${move === "compact" ? "Compacting" : "A restart"} costs ${money(option.first, cost)} and ${paysBack(option)}${proviso}.`;
}

export function coldComparison(cost: Cost): string {
  const { continue: goOn, restart } = cost.options;
  const later = restart.payback && goOn.first.low === goOn.first.high ? `, which ${paysBack(restart)}` : "";
  return `Going on costs ${moneyInFull(goOn.first, cost)}; a restart ${money(restart.first, cost)}${later}.`;
}

/** Nothing where the figures beside it say enough. */
export function reasonInBrief(reason: Reason, { cache, cost, capacity, move }: Check): string | undefined {
  switch (reason.code) {
    case "over-ceiling":
      return "over your ceiling";
    case "near-compaction":
    case "next-prompt-cut":
      return "auto-compacts soon";
    case "many-tasks":
      return `${plural(capacity?.tasks ?? 0, "task")} left`;
    case "needs-fresh-session":
    case "fits-nowhere":
      return `tasks ${capacity?.stepsSeen ? "unlikely to" : "may not"} fit`;
    case "payback":
      return cost ? paysBack(cost.options[move]).replace("about ", "≈") : undefined;
    case "cold-cache":
      return cache.state === "cold" ? "cache is cold" : "cache may be cold";
    case "pace":
      return `${limitLabel(reason.limit).toLowerCase()} filling fast`;
    default:
      return undefined;
  }
}
