import { type Range, rangeAround, roundOutward } from "../estimate/range";
import { RECENT } from "../session/checkpoint";
import { fixedPromptOf, isWorking, lastActiveAt, type Session } from "../session/session";
import type { Context } from "./context";
import { promptGrowth, promptsThatFit, type Sizes, taskGrowth, totalOfNext } from "./growth";

export interface Forecast {
  promptsLeft: Range;
  perPrompt: Range;
  /** How many of this session's prompts the forecast rests on. */
  promptsSeen: number;
  /** The context after each of the next few prompts. */
  cone: Range[];
  options: Option[];
}

export interface Option {
  name: "Go on" | "Compact" | "Restart";
  /** Context that goes into each further response. */
  carried: Range;
  room: Range;
  oneOff: Range | null;
  oneOffCause: string;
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
export function finishedGrowth({ transcript }: Session, now: number): number[] {
  const growth = transcript.conversation.gauge.growth.slice(-RECENT.prompts);
  return isWorking(transcript.main, now) ? growth.slice(0, -1) : growth;
}

export function forecastOf(session: Session, context: Context, history: Sizes | undefined, now: number): Forecast {
  const seen = finishedGrowth(session, now).filter((tokens) => tokens > 0);
  const growth = promptGrowth(seen, history);
  const after = (prompts: number): Range =>
    each(totalOfNext(prompts, growth), (added) => Math.round(context.tokens + added));
  return {
    promptsLeft: promptsThatFit(context.room, growth),
    perPrompt: roundOutward(totalOfNext(1, growth)),
    promptsSeen: seen.length,
    cone: Array.from({ length: CONE_PROMPTS }, (_, index) => after(index + 1)),
    options: optionsOf(session, context, now),
  };
}

export const freshRoom = (session: Session, context: Context): number =>
  Math.max(0, (context.compactsAt ?? context.window) - fixedPromptOf(session) - HANDOFF_TOKENS);

function optionsOf(session: Session, context: Context, now: number): Option[] {
  const ceiling = context.compactsAt ?? context.window;
  const option = (name: Option["name"], carried: Range, oneOff: Range | null, oneOffCause: string): Option => {
    const room = each({ low: carried.high, mid: carried.mid, high: carried.low }, (tokens) =>
      Math.max(0, ceiling - tokens),
    );
    return { name, carried, room, oneOff, oneOffCause };
  };
  const present = context.range ?? { low: context.tokens, mid: context.tokens, high: context.tokens };
  const fixed = fixedPromptOf(session);
  const kept = session.transcript.conversation.gauge.keptTokens ?? KEPT_BY_COMPACTION;
  const isCold = now - lastActiveAt(session) > (session.transcript.main.cacheLifetimeMs ?? Number.POSITIVE_INFINITY);
  const compacted = Math.min(context.tokens, fixed + kept);
  const restarted = rangeAround(fixed + HANDOFF_TOKENS);
  return [
    option(
      "Go on",
      present,
      isCold ? present : null,
      isCold ? "the cache has expired, so everything is read again" : "nothing",
    ),
    option(
      "Compact",
      rangeAround(compacted),
      rangeAround(COMPACTION_SUMMARY + (isCold ? context.tokens + compacted : Math.max(0, compacted - fixed))),
      isCold ? "everything is read again to write the summary" : "the summary is written, then read",
    ),
    option("Restart", restarted, restarted, "the fixed prompt and the handoff"),
  ];
}

export function taskCostOf(session: Session | undefined): TaskCost {
  const steps = session?.transcript.conversation.steps.closed.slice(-RECENT.steps).filter(({ edits }) => edits) ?? [];
  if (steps.length < FEWEST_STEPS)
    return { stepsSeen: 0, of: (_, waves) => each(WAVE_RULE_OF_THUMB, (tokens) => tokens * waves) };
  const growth = taskGrowth(steps.map(({ tokens }) => tokens.mid));
  return { stepsSeen: steps.length, of: (tasks) => roundOutward(totalOfNext(tasks, growth)) };
}
