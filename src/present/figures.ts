// The phrases for a context and a limit, shared by the verdict, the report, the status bar and the sidebar.
import { dayKey } from "../core/calendar";
import type { Capacity } from "../core/context/capacity";
import { type Context, percentOf } from "../core/context/context";
import type { Range } from "../core/estimate/range";
import type { Limit, UseSoFar } from "../core/limits/limits";
import { plural } from "../core/text";
import { moment, percent, range, short } from "./format";

export function contextPercent(context: Context): string {
  if (!context.range) return percent(context.percent);
  if (context.lowerBound) return `≥${percent(context.percent)}`;
  return `≈${Math.floor(percentOf(context.range.low, context))}–${Math.ceil(percentOf(context.range.high, context))}%`;
}

export function contextAmount(context: Context): string {
  const { range: estimate, lowerBound, tokens, window } = context;
  return `${!estimate ? short(tokens) : lowerBound ? `≥${short(tokens)}` : range(estimate)} of ${short(window)}`;
}

export function promptsLeft(prompts: Range): string {
  if (prompts.high === 0) return "not one more prompt fits";
  return prompts.low >= 100
    ? "over 100 prompts left"
    : `${range(prompts)} ${prompts.high === 1 ? "prompt" : "prompts"} left`;
}

export function resetOf({ resetsAt, resetText }: Limit, now: number): string | undefined {
  const when = resetText ?? (resetsAt === undefined ? undefined : moment(resetsAt, now));
  return when && `resets ${when}`;
}

export function limitDetail(limit: Limit, now: number): string {
  return [
    limit.unit === "tokens" && `${short(limit.used)} of ${short(limit.limit)}`,
    limit.source,
    limit.staleSince === undefined ? resetOf(limit, now) : `from ${dayKey(limit.staleSince)}, so not counted`,
    limit.reachedAt !== undefined && `at this pace, full ${moment(limit.reachedAt, now)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export const useDetail = ({ fiveHours, today, week }: UseSoFar): string =>
  `${short(fiveHours)} in 5 hours · ${short(today)} today · ${short(week)} this week`;

export const taskCount = (tasks: number, origin: "plan" | "todos"): string =>
  plural(tasks, origin === "plan" ? "task" : "todo item");

export function capacityInBrief(
  { tasks, finished, origin, waves, need, fits, error }: Capacity,
  context: Context | null,
): string {
  if (!tasks) return `all ${taskCount(finished, origin)} finished`;
  const byRuleOfThumb =
    context && `${need.mid <= context.room ? "should fit" : "may not fit"} here, by a rule of thumb`;
  const isTight = fits === "here" && need.high > (context?.room ?? 0);
  const outlook = error
    ? [error]
    : [plural(waves.length, "wave"), range(need), isTight ? "a tight fit" : fits ? `fits ${fits}` : byRuleOfThumb];
  return [`${taskCount(tasks, origin)} left`, ...outlook].filter(Boolean).join(" · ");
}
