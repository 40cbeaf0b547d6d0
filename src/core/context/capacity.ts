// Whether the remaining work fits.
import { isInputError } from "../errors";
import type { Range } from "../estimate/range";
import { type LeftOut, type Plan, planOfSize, remaining, type Task } from "../plan/task";
import { tasksFromTodos } from "../plan/todos";
import { planWaves } from "../plan/waves";
import { type Session, tasksLeftOf } from "../session/session";
import { type Context, ceilingOf } from "./context";
import { type TaskCost, taskCostOf } from "./forecast";
import type { FreshStart } from "./habits";

export interface Wave {
  tasks: Task[];
  adds: Range;
  /** The likeliest context once it has run, if the context is known. */
  contextAfter: number | null;
  /** It does not fit in the session that the wave before it ran in. */
  newSession: boolean;
}

export interface Capacity {
  /** The tasks of a plan, or as many as the user typed, weigh in the verdict by their number. Small todo items do not. */
  origin: "plan" | "todos";
  path?: string;
  /** The user typed their number for this session. */
  isTyped: boolean;
  isChosen: boolean;
  setAside?: Plan["setAside"];
  /** Those that are neither finished nor look done. */
  tasks: number;
  finished: number;
  looksDone: Task[];
  leftOut: LeftOut[];
  waves: Wave[];
  /** Why no waves could be planned. */
  error?: string;
  need: Range;
  /** With none, `need` is a rule of thumb. */
  stepsSeen: number;
  /** Null where the context is unknown. */
  fits: "here" | "fresh-session" | "nowhere" | null;
  /** Where they fit nowhere, how many of them one session holds. */
  splitAfter?: number;
  freshRoom: number | null;
}

export interface Work {
  /** Stands in for the session's own. */
  plan?: Plan;
  session?: Session;
}

export function capacityOf(
  { plan: given, session }: Work,
  context: Context | null,
  fresh: FreshStart | null,
  waveSize: number,
): Capacity | null {
  const typed = given || !session ? undefined : tasksLeftOf(session);
  const own = session?.plan;
  const named = typed === undefined ? (given ?? (own?.isChosen ? own : undefined)) : planOfSize(typed);
  // What the unread part of a transcript did to its plan is not known.
  if (session?.partial && !named) return null;
  const plan = named ?? (own && !own.setAside && remaining(own.tasks).length ? own : undefined);
  const all = plan?.tasks ?? tasksFromTodos(session?.vitals.todos ?? []);
  const open = remaining(all);
  if (!open.length && !named) return null;

  const { groups, error } = groupTasks(all, waveSize);
  const cost = taskCostOf(session);
  const wavesInAll = (plan && groups.length) || Math.ceil(open.length / waveSize);
  const needOf = (tasks: number): Range => cost.of(tasks, Math.ceil((tasks * wavesInAll) / (open.length || 1)));
  const need = needOf(open.length);
  const freshRoom = context && (fresh?.room ?? context.window);
  const mostRoom = (fresh?.isRoomier === false ? context?.room : freshRoom) ?? 0;
  const fits = context && (need.mid <= context.room ? "here" : need.mid <= mostRoom ? "fresh-session" : "nowhere");
  return {
    origin: plan ? "plan" : "todos",
    path: plan?.path,
    isTyped: typed !== undefined,
    isChosen: plan?.isChosen === true,
    setAside: plan?.setAside,
    tasks: open.length,
    finished: all.filter(({ done }) => done).length,
    looksDone: all.filter(({ looksDone }) => looksDone),
    leftOut: plan?.leftOut ?? [],
    waves: sized(groups, cost, context, freshRoom),
    error,
    need,
    stepsSeen: cost.stepsSeen,
    fits,
    splitAfter: fits === "nowhere" ? open.findIndex((_, before) => needOf(before + 1).mid > mostRoom) : undefined,
    freshRoom,
  };
}

function groupTasks(tasks: Task[], size: number): { groups: Task[][]; error?: string } {
  // With only a number of tasks there is nothing to order, so the waves are simply full.
  if (tasks.every(({ title }) => !title)) {
    return {
      groups: Array.from({ length: Math.ceil(tasks.length / size) }, (_, wave) =>
        tasks.slice(wave * size, (wave + 1) * size),
      ),
    };
  }
  try {
    return { groups: planWaves(tasks, size) };
  } catch (error) {
    if (isInputError(error)) return { groups: [], error: error.message };
    throw error;
  }
}

function sized(groups: Task[][], cost: TaskCost, context: Context | null, fresh: number | null): Wave[] {
  const ceiling = context && ceilingOf(context);
  let here = { tasks: 0, waves: 0, room: context?.room ?? 0 };
  return groups.map((tasks) => {
    const newSession = fresh !== null && cost.of(here.tasks + tasks.length, here.waves + 1).mid > here.room;
    if (newSession) here = { tasks: 0, waves: 0, room: fresh };
    here.tasks += tasks.length;
    here.waves++;
    const contextAfter = ceiling && ceiling - here.room + cost.of(here.tasks, here.waves).mid;
    return { tasks, adds: cost.of(tasks.length, 1), contextAfter, newSession };
  });
}
