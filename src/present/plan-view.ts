// The plan and its waves, as the sidebar shows them.
import type { Capacity, Wave } from "../core/context/capacity";
import type { Context } from "../core/context/context";
import { taskName } from "../core/plan/task";
import { fileName, plural } from "../core/text";
import { range } from "./format";
import { capacityInBrief, planNotes, whyAlone } from "./waves";

export interface PlanView {
  name: string;
  brief: string;
  /** Where the user chose it in place of the session's own, the words for taking that back. */
  drop: string | null;
  /** The agent's own todo list is too small a matter to show unasked. */
  onlyOnRequest: boolean;
  waves: WaveView[];
  /** Says how many waves are left out. */
  more: string | null;
  /** What looks done, and what was not taken for a task. */
  notes: string[];
}

export interface WaveView {
  title: string;
  adds: string;
  newSession: boolean;
  /** The context before and after it, in percent of the window. */
  before: number;
  after: number;
  tasks: { label: string; files: string[] }[];
  remark: string | null;
}

const MOST_WAVES = 40;

export function planView(capacity: Capacity, context: Context | null): PlanView {
  const { path, origin, waves, isTyped, isChosen } = capacity;
  const fullWidth = context?.window ?? Math.max(...waves.map(({ adds }) => adds.high));
  const leftOut = waves.length - MOST_WAVES;
  return {
    name: path ? fileName(path) : isTyped ? "Your task count" : "Plan",
    brief: capacityInBrief(capacity, context),
    drop: isTyped ? "Clear this count" : isChosen ? "Stop using this plan" : null,
    onlyOnRequest: origin === "todos",
    waves: waves.slice(0, MOST_WAVES).map((wave, index) => waveView(wave, index + 1, fullWidth)),
    more: leftOut > 0 ? `${leftOut} more waves follow. The command “leeway waves” lists them all.` : null,
    notes: planNotes(capacity),
  };
}

function waveView({ tasks, adds, contextAfter, newSession }: Wave, number: number, fullWidth: number): WaveView {
  const after = contextAfter ?? adds.mid;
  const alone = tasks[0] && whyAlone(tasks[0]);
  return {
    title: `Wave ${number}`,
    adds: `adds ${range(adds)}`,
    newSession,
    before: (100 * (after - adds.mid)) / fullWidth,
    after: (100 * after) / fullWidth,
    tasks: tasks[0]?.title
      ? tasks.map((task) => ({ label: taskName(task), files: task.files }))
      : [{ label: plural(tasks.length, "task"), files: [] }],
    remark: alone ? `Runs alone, since ${alone}.` : null,
  };
}
