import { mapRange, type Range, roundOutward } from "../estimate/range";
import { isWorking } from "../session/activity";
import type { Session } from "../session/session";
import type { Context } from "./context";
import { contextAfter, promptGrowth, promptsThatFit, type Sizes, taskGrowth, totalOfNext } from "./growth";

export interface Forecast {
  promptsLeft: Range;
  perPrompt: Range;
  /** How many of this session's prompts the forecast rests on. */
  promptsSeen: number;
  /** The context after each of the next few prompts. */
  cone: Range[];
}

/** What a number of tasks would add to the context. */
export interface TaskCost {
  of(tasks: number, waves: number): Range;
  /** The finished steps that it rests on. With none it is a rule of thumb, which gives caution at most. */
  stepsSeen: number;
}

const CONE_PROMPTS = 5;
const FEWEST_STEPS = 4;
const WAVE_RULE_OF_THUMB: Range = { low: 10_000, mid: 15_000, high: 20_000 };

/** The growth under prompts whose turn is over. */
export function finishedGrowth({ vitals: { gauge, activity } }: Session, now: number): number[] {
  return isWorking(activity, now) ? gauge.growth.slice(0, -1) : gauge.growth;
}

export function forecastOf(session: Session, context: Context, history: Sizes | undefined, now: number): Forecast {
  const seen = finishedGrowth(session, now).filter((tokens) => tokens > 0);
  const growth = promptGrowth(seen, history);
  return {
    promptsLeft: promptsThatFit(context.room, growth),
    perPrompt: roundOutward(totalOfNext(1, growth)),
    promptsSeen: seen.length,
    cone: Array.from({ length: CONE_PROMPTS }, (_, index) => contextAfter(index + 1, growth, context)),
  };
}

export function taskCostOf(session: Session | undefined): TaskCost {
  const steps = session?.vitals.steps.recent.filter(({ edits }) => edits) ?? [];
  if (steps.length < FEWEST_STEPS)
    return { stepsSeen: 0, of: (_, waves) => mapRange(WAVE_RULE_OF_THUMB, (tokens) => tokens * waves) };
  const growth = taskGrowth(steps.map(({ tokens }) => tokens.mid));
  return { stepsSeen: steps.length, of: (tasks) => roundOutward(totalOfNext(tasks, growth)) };
}
