// What a handoff says is left to do: in the checkpoint, in the resume prompt and in a saved plan.

import { planInPrompt, promptName } from "../core/activity/prompts";
import type { Notes } from "../core/handoff/notes";
import { type Task, taskName } from "../core/plan/task";
import { listed } from "../core/text";
import { commandAndSince } from "./handoff-checks";
import { abridged, bullets, code, type Fit, LABELS, line, paragraphs, SECTIONS } from "./handoff-words";

type Planned = Notes & { planPath?: string };

/** Items with the words that say where they come from. */
interface Group {
  label: string;
  items: string[];
}

const LONGEST_ITEM = 240;
const LONGEST_NAME = 120;
const describeWave = (tasks: Task[]): string => tasks.map(taskName).join("; ");

const hasReported = ({ reply, isReplyOlder, callsAfterReply }: Notes["stop"]): boolean =>
  Boolean(reply) && !isReplyOlder && !callsAfterReply;

function plannedWork({ plan, stop }: Notes): Group {
  const { sources } = LABELS;
  if (plan.origin === "todos") {
    const open = plan.todos.filter(({ status }) => status !== "done");
    const items = open.map(({ title, status }) => (status === "active" ? `${title} (in progress)` : title));
    return { label: plan.isOld ? sources.oldTodo : plan.isStartInDoubt ? sources.staleTodo : sources.todo, items };
  }
  const items = plan.waves.map((tasks, at) => `${tasks.length > 1 ? `Wave ${at + 1}: ` : ""}${describeWave(tasks)}`);
  if (plan.isStartInDoubt) return { label: "The plan lists these. Writing it may have been the whole task:", items };
  if (!plan.isUnticked) return { label: "Open in the plan:", items };
  const label = hasReported(stop)
    ? "The plan has no ticks. These name a file with no edit in the log, and may be done, dropped or open:"
    : "The plan was worked on without ticks, so check whether these are done:";
  // Once the agent has reported, only a file that it did not edit suggests that a task is left.
  const isLeft = (at: number): boolean =>
    !hasReported(stop) || Boolean(plan.waves[at]?.some(({ files }) => files.length));
  return { label, items: plan.isOld ? [] : items.filter((_, at) => isLeft(at)) };
}

export function nextGroups(notes: Notes): Group[] {
  const { sources } = LABELS;
  const failures = notes.checks.filter(({ isOpen }) => isOpen).slice(-3);
  const groups = [
    { label: sources.queued, items: notes.queued },
    { label: sources.reply, items: notes.remaining.reply },
    { label: "Failed when last run:", items: failures.map(commandAndSince) },
    plannedWork(notes),
    { label: sources.summary, items: notes.remaining.summary },
    { label: sources.checkpoint, items: notes.remaining.checkpoint },
  ];
  return groups
    .filter(({ items }) => items.length)
    .map(({ label, items }) => ({ label, items: items.map((item) => line(item, LONGEST_ITEM)) }));
}

export function nextSection(notes: Planned, fit: Fit): string {
  const { question, planPath, plan } = notes;
  const isBehind = plan.isOld || (plan.isUnticked && hasReported(notes.stop));
  const most = Math.max(3, fit(8));
  const looksDone =
    plan.origin === "plan" && plan.tasks.length > 1 ? plan.tasks.filter((task) => task.looksDone && !task.done) : [];
  return paragraphs(
    ...nextGroups(notes).map(({ label, items }) => {
      const shown = items.slice(0, most).map((item) => line(item, Math.max(100, fit(LONGEST_ITEM))));
      return `${label}\n${bullets(...shown, items.length > most && `(${items.length - most} more)`)}`;
    }),
    question &&
      `The last reply asks the user, who has not answered: ${abridged(question, Math.max(200, fit(360)), 0.5)}`,
    looksDone.length &&
      `These look done, since every file that they name was edited: ${line(describeWave(looksDone), fit(300))}`,
    planPath && `${LABELS.plan} ${code(planPath)}.${isBehind ? " It may be out of date." : ""}`,
  );
}

function firstWave({ plan, stop }: Notes): string | undefined {
  const [tasks = []] = plan.waves;
  if (
    !tasks.length ||
    plan.isOld ||
    plan.isStartInDoubt ||
    (plan.isUnticked && tasks.some(({ files }) => !files.length))
  )
    return undefined;
  const named = listed(
    tasks.map(
      ({ label, number, title }) => `${/^\D/.test(label ?? "") ? label : `task ${label ?? number}`} (${title})`,
    ),
  );
  const start = plan.isUnticked ? "Check what is done already, and otherwise start" : "Start";
  // The turn was under way, so some of that work may be done.
  if (plan.origin === "todos" && !hasReported(stop)) return undefined;
  if (plan.origin === "todos") return `${start} with “${tasks[0]?.title}”.`;
  return tasks.length > 1
    ? `${start} with the first wave: ${named}. They share no files, so run them in parallel with subagents.`
    : `${start} with ${named}.`;
}

export function resumePrompt(notes: Planned, checkpointPath: string): string {
  const { task, goal, title, planPath, stop, checks, question, queued } = notes;
  const asks = "The last reply asks me a question, so get my answer before you act on it.";
  const goOn =
    stop.how === "user"
      ? "I stopped the last turn, so ask me before you repeat what it was doing."
      : `Then go on from “${SECTIONS.stop}”. If nothing is left to do, wait for my next request.`;
  return [
    task && goal
      ? `Continue where we left off, after “${planInPrompt(task) ? promptName(task) : line(task, LONGEST_NAME)}”.`
      : `Continue “${title}”.`,
    `First read the checkpoint in ${checkpointPath}${planPath ? ` and the plan in ${planPath}` : ""}.`,
    checks.some(({ isOpen }) => isOpen) && "It names a check that failed when last run.",
    queued.length
      ? `Then do what I had queued, under “${SECTIONS.next}”.`
      : question
        ? asks
        : (firstWave(notes) ?? goOn),
  ]
    .filter(Boolean)
    .join(" ");
}

/** For a plan that lives only in the transcript. The waves are quoted, so that they are not read as further tasks. */
export function planDocument({ title, plan }: Notes): string | undefined {
  const { markdown, tasks, todos, waves, origin, isUnticked } = plan;
  const hasOpenList = origin === "todos" && waves.length > 0;
  const hasOpenPlan = markdown && (origin === "plan" || hasOpenList || !(todos.length || tasks.length));
  if (!hasOpenPlan && !hasOpenList) return undefined;
  const boxes = todos.map(({ title, status }) => `[${status === "done" ? "x" : " "}] ${title}`);
  const quotedLines = (items: string[]): string => items.map((item) => `> ${item}`).join("\n>\n");
  const remaining = waves.map((wave, at) => `Wave ${at + 1}: ${describeWave(wave)}`);
  const progress = hasOpenList
    ? markdown && `# The agent’s task list\n\n${quotedLines(boxes)}`
    : waves.length && !isUnticked && `# Remaining waves\n\n${quotedLines(remaining)}`;
  return `${paragraphs(markdown?.trim() ?? `# ${title}\n\n${bullets(...boxes)}`, progress)}\n`;
}
