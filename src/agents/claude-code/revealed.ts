// What a hook or the status line can tell of the window, from its input and from the environment that it inherits.
import type { EventBody, EventOf } from "../../core/events";
import type { HomeFolder } from "../kit/agent";
import { amount, count, type Json } from "../kit/json";
import { contextTokens } from "./usage";

/** Those that hold only a number or a switch. What the others do shows in the size that the agent reports. */
export const RECORDED_VARIABLES = [
  "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE",
  "CLAUDE_CODE_AUTO_COMPACT_WINDOW",
  "CLAUDE_CODE_DISABLE_1M_CONTEXT",
  "CLAUDE_CODE_MAX_CONTEXT_TOKENS",
  "CLAUDE_CODE_MAX_OUTPUT_TOKENS",
  "DISABLE_AUTO_COMPACT",
  "DISABLE_COMPACT",
  // It tells one run from the next, which may have other flags.
  "CLAUDE_PID",
];
const LONGEST_VALUE = 16;
const ROUND_STEPS = [1_000_000, 100_000, 50_000, 10_000, 1000];

/** Inside a subagent, the window is that of the subagent's model. */
export function revealedIn({ context_window: figures, agent_id }: Json, { env }: HomeFolder): EventBody[] {
  if (agent_id) return [];
  const whole = count(figures?.context_window_size);
  const values = RECORDED_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name].slice(0, LONGEST_VALUE)]] : []));
  const variables: EventBody = { kind: "variables", values: Object.fromEntries(values) };
  return whole ? [variables, { kind: "window", tokens: whole }, ...rangeIn(figures, whole)] : [variables];
}

/** The percentage is rounded, and stops at 100. */
function rangeIn(figures: Json | undefined, whole: number): EventBody[] {
  const percent = amount(figures?.used_percentage);
  const hundredfold = 100 * contextTokens(figures?.current_usage);
  if (!hundredfold || percent < 1 || percent >= 100) return [];
  const least = Math.floor(hundredfold / (percent + 0.5));
  const most = Math.min(whole, Math.ceil(hundredfold / (percent - 0.5)));
  return least <= most ? [{ kind: "window-range", least, most, whole }] : [];
}

/** Nothing if the range bears out the compact window that was expected. People choose round numbers. */
export function unexpectedWindow(
  { least, most, whole }: EventOf<"window-range">,
  compactWindow = whole,
): number | undefined {
  const expected = Math.min(whole, compactWindow);
  if (expected >= least && expected <= most) return undefined;
  return ROUND_STEPS.map((step) => most - (most % step)).find((size) => size >= least) ?? most;
}
