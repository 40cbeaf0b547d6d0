// What the user's other sessions say about this one's next prompts, and about a session that would replace it.

import { addRanges, mapRange, type Range } from "../estimate/range";
import { hash } from "../hash";
import type { Session } from "../session/session";
import { type Context, ceilingOf, LARGEST_USUAL_FIXED_PROMPT } from "./context";
import { finishedGrowth } from "./forecast";
import { pool, type Sizes, sizesOf } from "./growth";

/** What one session has shown. It is kept for a while after the session has ended. */
export interface Habit {
  agent: string;
  /** A hash of the folder, whose instruction files and tools are part of the fixed prompt. */
  project: number;
  growth: Sizes;
  fixedPrompt?: number;
  /** What it took in before its first edit, beside the fixed prompt. */
  reading?: number;
}

/** By the sessions' keys, the oldest first. */
export type Habits = Record<string, Habit>;

/** What a new session would hold once it has found its feet. */
export interface FreshStart {
  fixedPrompt: Range;
  /** The handoff, and the files that are read again. */
  reading: Range;
  /** How many of the user's sessions `reading` rests on. With none it is that of sessions at large. */
  sessionsSeen: number;
  tokens: Range;
  room: number;
  /** It has enough more room than this session to be worth a move. */
  isRoomier: boolean;
}

/** Published sessions read a median of 22K before their first edit, and a handoff adds to that. The spread is a guess. */
const TYPICAL_READING: Range = { low: 14_000, mid: 25_000, high: 42_000 };
const FEWEST_SESSIONS = 5;
/** Instruction files and tools change, so only the latest sessions count. */
const LATEST_FIXED_PROMPTS = 5;
/** An agent with a small window reads less. */
const MOST_READING_SHARE = 0.25;
const WORTHWHILE_ROOM = { tokens: 15_000, shareOfWindow: 0.1 };

export function habitOf(session: Session, now: number): Habit {
  const { gauge, progress, cwd = "" } = session.vitals;
  const { fixedPrompt } = gauge;
  const atFirstEdit = progress.contextAtFirstEdit;
  return {
    agent: session.agent.name,
    project: hash(cwd),
    growth: sizesOf(finishedGrowth(session, now)),
    fixedPrompt,
    reading: atFirstEdit && fixedPrompt !== undefined ? Math.max(0, atFirstEdit - fixedPrompt) : undefined,
  };
}

export const habitsBeside = ({ key }: Session, habits: Habits): Habit[] =>
  Object.entries(habits).flatMap(([other, habit]) => (other === key ? [] : habit));

export const growthIn = (habits: Habit[]): Sizes => pool(habits.map(({ growth }) => growth));

export function freshStartOf(session: Session, context: Context, others: Habit[], now: number): FreshStart {
  const own = habitOf(session, now);
  const sameAgent = [...others.filter(({ agent }) => agent === own.agent), own];
  const readings = sameAgent.flatMap(({ reading }) => reading ?? []);
  const isLearnt = readings.length >= FEWEST_SESSIONS;
  const ceiling = ceilingOf(context);
  const reading = mapRange(isLearnt ? quartiles(readings) : TYPICAL_READING, (tokens) =>
    Math.min(tokens, MOST_READING_SHARE * ceiling),
  );
  const fixedPrompt = fixedPromptAmong(sameAgent, own, session.agent.typicalFixedPrompt);
  const tokens = addRanges(fixedPrompt, reading);
  const room = Math.max(0, ceiling - tokens.mid);
  const worthwhile = Math.min(WORTHWHILE_ROOM.tokens, WORTHWHILE_ROOM.shareOfWindow * ceiling);
  return {
    fixedPrompt,
    reading,
    sessionsSeen: isLearnt ? readings.length : 0,
    tokens,
    room,
    isRoomier: room - context.room >= worthwhile,
  };
}

/** A first request can also hold a resumed conversation that the log does not show, so the lowest figure is the likeliest. */
function fixedPromptAmong(habits: Habit[], own: Habit, typical: number): Range {
  const measuredIn = (some: Habit[]): number[] => some.flatMap(({ fixedPrompt }) => fixedPrompt ?? []);
  const here = measuredIn(habits.filter(({ project }) => project === own.project));
  const seen = [here, measuredIn(habits)].find(({ length }) => length) ?? [typical];
  // The usual limit counts as the oldest session, so a larger fixed prompt must recur.
  const lowest = Math.min(...[LARGEST_USUAL_FIXED_PROMPT, ...seen].slice(-LATEST_FIXED_PROMPTS));
  return { low: lowest, mid: lowest, high: quartiles(seen.slice(-LATEST_FIXED_PROMPTS)).high };
}

function quartiles(values: number[]): Range {
  const sorted = values.toSorted((a, b) => a - b);
  return mapRange({ low: 0.25, mid: 0.5, high: 0.75 }, (share) => sorted[Math.floor(share * (sorted.length - 1))] ?? 0);
}
