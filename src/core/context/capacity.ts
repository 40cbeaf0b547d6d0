// Whether the remaining work fits.
import { isInputError } from "../errors";
import type { Range } from "../estimate/range";
import { type Plan, type Task, unfinished } from "../plan/task";
import { tasksFromTodos } from "../plan/todos";
import { planWaves } from "../plan/waves";
import type { Session } from "../session/session";
import type { Context } from "./context";
import { freshRoom, type TaskCost, taskCostOf } from "./forecast";

export interface Wave {
  tasks: Task[];
  adds: Range;
  /** The likeliest context once it has run, if the context is known. */
  contextAfter: number | null;
  /** It does not fit in the session that the wave before it ran in. */
  newSession: boolean;
}

export interface Capacity {
  /** A plan's tasks weigh in the verdict by their number. The agent's own small todo items do not. */
  origin: "plan" | "todos";
  path?: string;
  tasks: number;
  finished: number;
  waves: Wave[];
  /** Why no waves could be planned. */
  error?: string;
  need: Range;
  stepsSeen: number;
  /** Null where `need` is only a rule of thumb or the context is unknown. */
  fits: "here" | "fresh-session" | "nowhere" | null;
  freshRoom: number | null;
}

export function capacityOf(
  given: Plan | undefined,
  session: Session | undefined,
  context: Context | null,
  waveSize: number,
): Capacity | null {
  // What the unread part of a transcript did to its plan is not known.
  if (session?.partial && !given) return null;
  const plan = given ?? (unfinished(session?.plan?.tasks ?? []).length ? session?.plan : undefined);
  const all = plan?.tasks ?? tasksFromTodos(session?.vitals.todos ?? []);
  const open = unfinished(all);
  if (!open.length && !given) return null;

  const { groups, error } = groupTasks(all, waveSize);
  const cost = taskCostOf(session);
  const need = cost.of(open.length, groups.length || Math.ceil(open.length / waveSize));
  const fresh = context && (session ? freshRoom(session, context) : context.window);
  const fit = (room: number, freshRoom: number): Capacity["fits"] =>
    need.mid <= room ? "here" : need.mid <= freshRoom ? "fresh-session" : "nowhere";
  return {
    origin: plan ? "plan" : "todos",
    path: plan?.path,
    tasks: open.length,
    finished: all.length - open.length,
    waves: sized(groups, cost, context, fresh),
    error,
    need,
    stepsSeen: cost.stepsSeen,
    fits: context && fresh !== null && cost.stepsSeen ? fit(context.room, fresh) : null,
    freshRoom: fresh,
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
  const ceiling = context && (context.compactsAt ?? context.window);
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
