import { type Range, rangeAround, roundOutward } from "../estimate/range";
import { isWorking } from "../session/activity";
import { fixedPromptOf, lastActiveAt, type Session } from "../session/session";
import type { Context } from "./context";
import { contextAfter, promptGrowth, promptsThatFit, type Sizes, taskGrowth, totalOfNext } from "./growth";

export interface Forecast {
  promptsLeft: Range;
  perPrompt: Range;
  /** How many of this session's prompts the forecast rests on. */
  promptsSeen: number;
  /** The context after each of the next few prompts. */
  cone: Range[];
  /** Whether the cache has expired, so that everything must be read again. */
  isCold: boolean;
  options: MoveOption[];
}

export interface MoveOption {
  move: "continue" | "compact" | "restart";
  /** Context that goes into each further response. */
  carried: Range;
  room: Range;
  oneOff: Range | null;
}

/** What a number of tasks would add to the context. */
export interface TaskCost {
  of(tasks: number, waves: number): Range;
  /** The finished steps that it rests on. With none it is a rule of thumb, which never changes the verdict. */
  stepsSeen: number;
}

const CONE_PROMPTS = 5;
const FEWEST_STEPS = 4;
const WAVE_RULE_OF_THUMB: Range = { low: 10_000, mid: 15_000, high: 20_000 };
export const HANDOFF_TOKENS = 1500;
/** What a compaction typically leaves beside the fixed prompt: its summary and the files that it puts back. */
const KEPT_BY_COMPACTION = 12_000;
const COMPACTION_SUMMARY = 3000;

const each = (range: Range, change: (value: number) => number): Range => ({
  low: change(range.low),
  mid: change(range.mid),
  high: change(range.high),
});

/** The growth under prompts whose turn is over. */
export function finishedGrowth({ vitals: { gauge, activity } }: Session, now: number): number[] {
  return isWorking(activity, now) ? gauge.growth.slice(0, -1) : gauge.growth;
}

export function forecastOf(session: Session, context: Context, history: Sizes | undefined, now: number): Forecast {
  const seen = finishedGrowth(session, now).filter((tokens) => tokens > 0);
  const growth = promptGrowth(seen, history);
  const isCold = now - lastActiveAt(session) > (session.vitals.activity.cacheLifetimeMs ?? Number.POSITIVE_INFINITY);
  return {
    promptsLeft: promptsThatFit(context.room, growth),
    perPrompt: roundOutward(totalOfNext(1, growth)),
    promptsSeen: seen.length,
    cone: Array.from({ length: CONE_PROMPTS }, (_, index) => contextAfter(index + 1, growth, context)),
    isCold,
    options: optionsOf(session, context, isCold),
  };
}

export const freshRoom = (session: Session, context: Context): number =>
  Math.max(0, (context.compactsAt ?? context.window) - fixedPromptOf(session) - HANDOFF_TOKENS);

function optionsOf(session: Session, context: Context, isCold: boolean): MoveOption[] {
  const roomBeside = (tokens: number): number => Math.max(0, (context.compactsAt ?? context.window) - tokens);
  const option = (move: MoveOption["move"], carried: Range, oneOff: Range | null): MoveOption => {
    const room = { low: roomBeside(carried.high), mid: roomBeside(carried.mid), high: roomBeside(carried.low) };
    return { move, carried, room, oneOff };
  };
  const present = context.range ?? { low: context.tokens, mid: context.tokens, high: context.tokens };
  const fixed = fixedPromptOf(session);
  const compacted = Math.min(context.tokens, fixed + (session.vitals.gauge.keptTokens ?? KEPT_BY_COMPACTION));
  const readToCompact = isCold ? context.tokens + compacted : Math.max(0, compacted - fixed);
  const restarted = rangeAround(fixed + HANDOFF_TOKENS);
  return [
    option("continue", present, isCold ? present : null),
    option("compact", rangeAround(compacted), rangeAround(COMPACTION_SUMMARY + readToCompact)),
    option("restart", restarted, restarted),
  ];
}

export function taskCostOf(session: Session | undefined): TaskCost {
  const steps = session?.vitals.steps.recent.filter(({ edits }) => edits) ?? [];
  if (steps.length < FEWEST_STEPS)
    return { stepsSeen: 0, of: (_, waves) => each(WAVE_RULE_OF_THUMB, (tokens) => tokens * waves) };
  const growth = taskGrowth(steps.map(({ tokens }) => tokens.mid));
  return { stepsSeen: steps.length, of: (tasks) => roundOutward(totalOfNext(tasks, growth)) };
}
