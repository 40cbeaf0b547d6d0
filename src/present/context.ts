// The words for how full a context is.

import type { Context } from "../core/context/context";
import { percentOf, warnsOnAssumedWindow } from "../core/context/context";
import type { Range } from "../core/estimate/range";
import { plural } from "../core/text";
import { percentBeside, range, short } from "./format";

export function contextPercent(context: Context): string {
  const shown = percentBeside(context.percent, Object.values(context.marks));
  if (!context.range) return shown;
  if (context.lowerBound) return `≥${shown}`;
  const [low, high] = [
    Math.floor(percentOf(context.range.low, context)),
    Math.ceil(percentOf(context.range.high, context)),
  ];
  return low === high ? `≈${low}%` : `≈${low}–${high}%`;
}

const DOUBTS: Partial<Record<Context["windowSource"], string>> = { assumed: " (assumed)", recent: " (inferred)" };

export function contextAmount(context: Context): string {
  const { range: estimate, lowerBound, tokens, window } = context;
  return `${!estimate ? short(tokens) : lowerBound ? `≥${short(tokens)}` : range(estimate)} of ${short(window)}${DOUBTS[context.windowSource] ?? ""}`;
}

export function promptsLeft(prompts: Range): string {
  if (prompts.high === 0) return "no room for another prompt";
  if (prompts.low === 0) return `at most ≈${plural(prompts.high, "prompt")} left`;
  return prompts.low >= 100
    ? "over 100 prompts left"
    : `${range(prompts)} ${prompts.high === 1 ? "prompt" : "prompts"} left`;
}

export const WINDOW_SOURCES: Record<Context["windowSource"], string> = {
  setting: "your setting",
  reported: "reported by the agent",
  configured: "the agent’s settings",
  listed: "the agent’s default for this model",
  catalog: "model catalog",
  assumed: "assumed",
  inferred: "inferred from usage",
  recent: "inferred from a recent session",
};

/** For when a warning rests on a window that may be too small. */
export function assumedWindowNote(context: Context): string {
  if (!warnsOnAssumedWindow(context)) return "";
  const { window, largerWindow } = context;
  const other = largerWindow ? `this session has ${short(largerWindow)}` : "that is wrong";
  return `The window is assumed to be ${short(window)}. If ${other}, set leeway.contextWindow.`;
}

export const windowCorrection = (context: Context): string | null =>
  context.largerWindow && warnsOnAssumedWindow(context) ? `My window is ${short(context.largerWindow)}` : null;

export const CONTEXT_STATUSES: Record<Context["status"], string> = {
  ok: "ok",
  caution: "caution",
  "at-risk": "at risk",
};

export const PARTIAL_NOTE = "Only the start and the end of the transcript have been read so far.";
