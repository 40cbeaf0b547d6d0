// How far the plan and the agent's own task list have come. Only a tick says that a task is done.

import { planInPrompt } from "../activity/prompts";
import { groupBy } from "../collections";
import { capacityOf } from "../context/capacity";
import type { TodoItem } from "../events";
import { FRONT_MATTER } from "../plan/front-matter";
import { labelOf, namesTask } from "../plan/labels";
import { type Plan, remaining, type Task } from "../plan/task";
import { applyTodoEvent, tasksFromTodos } from "../plan/todos";
import { isPlanPath, planIn } from "../plan/tracking";
import { commitsIn } from "./commits";
import { isRemark, requestsIn } from "./requests";
import { editedBy, isDeed, isOvertaken, isTurnFinished, type Moment, tookEffect } from "./story";

export interface PlanNotes {
  /** The plan's text with its finished tasks ticked, where the transcript has it. */
  markdown?: string;
  tasks: Task[];
  todos: TodoItem[];
  ticked: string[];
  /** Of the tasks that are open as far as anyone can tell. */
  waves: Task[][];
  origin: "plan" | "todos";
  /** Files were edited, and no task of the plan was ticked, so an open task may be done. */
  isUnticked: boolean;
  /** The work has moved on since the waves' source last changed. */
  isOld: boolean;
  /** The first open task may be done already, or may never have been asked for. */
  isStartInDoubt: boolean;
}

const OLD_AFTER_REQUESTS = 2;

function planAt(moment: Moment): { path?: string; markdown: string } | undefined {
  const markdown = moment.kind === "prompt" && planInPrompt(moment.typed);
  if (markdown) return { markdown };
  return isDeed(moment) && !moment.bySubagent && tookEffect(moment) ? planIn(moment.action) : undefined;
}

const wordsOf = (title: string): string =>
  title
    .toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.join(" ") ?? "";

/** An agent often ticks a plan's tasks only in its own list, under the same title or the same "Task 3". */
function withTicksOf(todos: TodoItem[], tasks: Task[]): Task[] {
  const finished = todos
    .filter(({ status }) => status === "done")
    .map(({ title }) => ({ title, label: labelOf(title) }));
  const byTitle = groupBy(finished, ({ title, label }) => wordsOf(label?.rest || title));
  const calledTasks = new Set(finished.flatMap(({ label }) => (label && namesTask(label) ? label.text : [])));
  // Where titles repeat, each finished item stands for one task.
  return tasks.map((task) => ({
    ...task,
    done: Boolean(byTitle.get(wordsOf(task.title))?.pop()) || calledTasks.has(task.label ?? "") || task.done,
  }));
}

/** A task with no box is marked after its title, which in a table ends with its cell. */
function ticked(written: string, { title }: Task): string {
  if (/\[[ xX]\]/.test(written)) return written.replace(/\[[ xX]\]/, "[x]");
  const cells = written.split("|");
  const at = /^\s*\|/.test(written)
    ? cells.findIndex((cell) => wordsOf(cell).includes(wordsOf(title).slice(0, 12)))
    : cells.length - 1;
  return cells
    .map((cell, index) => (index === at ? cell.replace(/(?: \(done\))?(\s*)$/, " (done)$1") : cell))
    .join("|");
}

/** Tasks are found by their lines, so this comes before redaction, which can join lines. */
function withTicks(markdown: string, tasks: Task[]): string {
  const finished = new Map(tasks.filter(({ done }) => done).map((task) => [task.line, task]));
  const frontMatterLines = FRONT_MATTER.exec(markdown)?.[0].split("\n").length ?? 0;
  let awaitsStatus = false;
  return markdown
    .split("\n")
    .map((written, at) => {
      const task = finished.get(at + 1);
      if (at + 1 >= frontMatterLines) return task ? ticked(written, task) : written;
      if (/^\s*- \w+:/.test(written)) awaitsStatus = Boolean(task);
      return awaitsStatus ? written.replace(/(?<=^[\s-]*status: ).*/, "completed") : written;
    })
    .join("\n");
}

/** A session's plan may be one that it only read, or come from a turn that was taken back. */
export function isInHand(plan: Plan, moments: Moment[], undone: Moment[]): boolean {
  const lastIn = (each: Moment[]): number =>
    each.findLast((moment) => {
      const made = planAt(moment);
      return made && (made.path ? plan.path?.endsWith(made.path) : !plan.path);
    })?.time ?? -1;
  return plan.isChosen || (plan.setAside !== "only-read" && lastIn(undone) <= lastIn(moments));
}

export function planNotes(moments: Moment[], plan: Plan | undefined, isNamed: boolean, waveSize: number): PlanNotes {
  const changes = moments.filter((moment) => moment.kind === "todos" || moment.kind === "todo");
  const todos = changes.reduce(applyTodoEvent, []);
  const listedAt = moments.lastIndexOf(changes.at(-1) as Moment);
  const madeAt = isNamed ? -1 : moments.findLastIndex(planAt);
  // A list from before the plan was made has tasks of its own.
  const tasks = withTicksOf(listedAt > madeAt ? todos : [], plan?.tasks ?? []);
  const isBegun =
    !isNamed && moments.slice(madeAt + 1).some((each) => editedBy(each).some((path) => !isPlanPath(path)));
  // Subagents may do all the editing, in logs of their own.
  const isTickedByList =
    todos.some(({ status }) => status !== "done") && tasks.some(({ done }, at) => done && !plan?.tasks[at]?.done);
  const isUnticked = isBegun && !tasks.some(({ done }) => done);
  // A list that the agent keeps while it works through a plan knows more than the plan does.
  const followsList =
    !tasks.some(({ done }) => !done) || ((isBegun || isTickedByList) && todos.length > 0 && listedAt > madeAt);
  const open = followsList ? tasksFromTodos(todos) : tasks;
  const isOver = !followsList && plan?.setAside === "worked-through";
  const capacity = capacityOf({ plan: { tasks: isOver ? [] : open } }, null, null, waveSize);
  const since = followsList ? listedAt : isUnticked || !isBegun ? madeAt : moments.length;
  const requestsSince = requestsIn(moments).filter((request) => request.at > since && !isRemark(request)).length;
  const isLeftBehind =
    isUnticked && !followsList && (requestsSince > 0 || commitsIn(moments.slice(madeAt + 1)).length > 0);
  const nextPrompt = moments.findIndex((moment, at) => at > listedAt && moment.kind === "prompt");
  const isListStale = followsList && nextPrompt >= 0 && moments.slice(nextPrompt).some(isTurnFinished);
  const made = moments[madeAt] && planAt(moments[madeAt]);
  return {
    markdown: made && withTicks(made.markdown, tasks),
    tasks,
    todos,
    ticked: [...tasks.filter(({ done }) => done), ...todos.filter(({ status }) => status === "done")].map(
      ({ title }) => title,
    ),
    waves: capacity?.error ? remaining(open).map((task) => [task]) : (capacity?.waves ?? []).map((wave) => wave.tasks),
    origin: followsList ? "todos" : "plan",
    isUnticked: isUnticked && !followsList,
    isOld: !isNamed && (requestsSince >= OLD_AFTER_REQUESTS || isLeftBehind || isListStale),
    // Writing a plan's file may have been the whole task.
    isStartInDoubt: followsList
      ? isOvertaken(moments, listedAt)
      : Boolean(made?.path) && !isBegun && !tasks.some(({ done }) => done),
  };
}
