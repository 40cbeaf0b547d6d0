// Replays the field sessions, and pairs what was known at each moment with what came of it.

import { groupBy } from "../../src/core/collections";
import { type Context, contextOf } from "../../src/core/context/context";
import { pool, type Sizes, sizesOf } from "../../src/core/context/growth";
import { applyToVitals, emptyVitals } from "../../src/core/session/vitals";
import { resolveSettings } from "../../src/core/settings/schema";
import { eventsOf, type FieldSession, fieldSessions, openFieldSession } from "./field-sessions";

export interface Point extends FieldSession {
  context: Context;
  /** The session's sizes so far: of prompts, or of steps that edited files. */
  past: number[];
  /** Of the repository's sessions that had ended before this one began. */
  history?: Sizes;
  /** How many prompts or tasks ahead. */
  count: number;
  /** What they added to the context. */
  truth: number;
}

type Moment = Pick<Point, "context" | "past">;

interface TodoMoment extends Moment {
  list: string;
  open: number;
}

export interface Replay {
  session: FieldSession;
  began: number;
  ended: number;
  /** Just before each prompt, and at the end. */
  prompts: Moment[];
  /** Whenever the todo list, or the number of its open items, changed. */
  todos: TodoMoment[];
}

export const HORIZONS = [1, 3, 5];
const REMEMBERED_SESSIONS = 50;

async function replay(session: FieldSession): Promise<Replay> {
  const whole = await openFieldSession(session);
  const vitals = emptyVitals();
  // Other sessions' sightings of the window would tell the future.
  const soFar = { ...whole, vitals, sideVitals: [], windowRules: { ...whole.windowRules, recent: [] } };
  const moment = (past: number[]): Moment => ({
    context: contextOf(soFar, resolveSettings({}).settings),
    past: [...past],
  });
  const [prompts, todos]: [Moment[], TodoMoment[]] = [[], []];
  let began = 0;
  for (const event of await eventsOf(session)) {
    if (event.kind === "prompt" && !event.thread) prompts.push(moment(vitals.gauge.growth));
    applyToVitals(vitals, event);
    began ||= vitals.lastPromptAt;
    const list = vitals.todos.map(({ title }) => title).join("\n");
    const open = vitals.todos.filter(({ status }) => status !== "done").length;
    if (list === todos.at(-1)?.list && open === todos.at(-1)?.open) continue;
    const steps = vitals.steps.recent.filter(({ edits }) => edits).map(({ tokens }) => tokens.mid);
    todos.push({ ...moment(steps), list, open });
  }
  prompts.push(moment(vitals.gauge.growth));
  return { session, began, ended: vitals.activity.lastEventAt, prompts, todos };
}

export async function replayField(): Promise<Replay[]> {
  const replays: Replay[] = [];
  for (const session of fieldSessions()) replays.push(await replay(session));
  return replays.sort((a, b) => a.ended - b.ended);
}

/** Known only between two reported figures with no compaction between them. */
function added({ context: before }: Moment, after: Moment | undefined): number | undefined {
  const isKnown =
    before.basis === "reported" &&
    after?.context.basis === "reported" &&
    after.context.compactions === before.compactions;
  return isKnown ? after.context.tokens - before.tokens : undefined;
}

export function promptPoints(replays: Replay[], { countsEmpty }: { countsEmpty: boolean }): Point[] {
  const byRepository = groupBy(replays, ({ session }) => session.repository);
  return replays.flatMap(({ session, began, prompts }) => {
    const earlier = byRepository.get(session.repository)?.filter(({ ended }) => ended < began) ?? [];
    const sizes = earlier.map((each) => sizesOf(each.prompts.at(-1)?.past ?? [])).filter(({ count }) => count);
    const history = pool(sizes.slice(-REMEMBERED_SESSIONS));
    const moments = prompts.filter((moment, index) => countsEmpty || added(moment, prompts[index + 1]) !== 0);
    return moments.flatMap((moment, index) =>
      HORIZONS.flatMap((count) => {
        const truth = added(moment, moments[index + count]);
        return truth === undefined ? [] : { ...session, ...moment, history, count, truth };
      }),
    );
  });
}

/** A task is an item of the agent's todo list, and the truth is what it took to finish all the open ones. */
export function taskPoints(replays: Replay[]): Point[] {
  return replays.flatMap(({ session, todos }) =>
    todos.flatMap((moment, index) => {
      const end = todos.slice(index + 1).find(({ list, open }) => list !== moment.list || !open);
      const truth = moment.open && end?.list === moment.list ? added(moment, end) : undefined;
      return truth === undefined ? [] : { ...session, ...moment, count: moment.open, truth };
    }),
  );
}
