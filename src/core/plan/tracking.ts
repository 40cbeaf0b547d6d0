// Which plan a session is working from, and how far it has come.

import { type Call, projectPath } from "../activity/items";
import { planInPrompt } from "../activity/prompts";
import { pushBounded } from "../collections";
import type { Action, SessionEvent, TodoItem } from "../events";
import type { Plan } from "./task";

export interface SessionPlan {
  /** Absent for a plan that lives only in the transcript. */
  path?: string;
  /** Absent for a plan that is known only by its path. */
  content?: Plan;
  /** A prompt gave it in full, to be carried out. */
  isOrdered?: boolean;
  editedSince: string[];
  /** A subagent was given work, whose edits the transcript does not show. */
  delegated?: boolean;
  /** A check has passed or a commit was made since work on it began. */
  checked?: boolean;
  /** The agent finished its own task list after work on the plan began. */
  todosFinished?: boolean;
  /** A turn has ended since work on it began. It stays set, so that progress never goes back. */
  turnEnded?: boolean;
}

export interface PlanTracking {
  /** Written by the session, accepted in plan mode, or given to it to carry out. */
  own?: SessionPlan;
  /** The last other plan that it read, which may be mere background. */
  read?: SessionPlan;
  /** The latest prompt asks for work on a plan that it does not name. */
  isAskedFor?: boolean;
  /** Waits for the result of its call, which may refuse it. */
  proposed?: SessionPlan & { call: string };
}

/** A review of a plan is not one, and nor is a checkpoint that is named after it. */
const PLAN_NAME =
  /^(?!handoff-)(?:.{0,200}[_.-])?(?:plans?|tasks|todo|roadmap)[_.-](?!(?:verification|review|report|audit)\.)/i;

export function isPlanPath(path: string): boolean {
  const parts = path.split(/[\\/]/);
  const name = parts.at(-1) ?? "";
  const isInPlans = parts.length > 2 && parts.at(-2)?.toLowerCase() === "plans";
  return /.\.md$/i.test(name) && (isInPlans || PLAN_NAME.test(name));
}

const NUMBERED_TASK = /^#{2,4} Task \d|^- \[[ xX]\] T\d{3}/m;

/** A guess that needs no parsing. */
export const looksLikePlan = (path: string, markdown: string): boolean =>
  isPlanPath(path) || NUMBERED_TASK.test(markdown);

/** The plan that a call proposes, or writes to a file. */
export function planIn(action: Action): { path?: string; markdown: string } | undefined {
  if (action.type === "propose-plan") return action.markdown ? { markdown: action.markdown } : undefined;
  if (action.type !== "edit" || action.content === undefined) return undefined;
  const path = action.paths.find(isPlanPath);
  return path ? { path, markdown: action.content } : undefined;
}

/** The plan that an event holds in full. A queued prompt is passed over, since a resumed reading lacks its words. */
export function planTextIn(event: SessionEvent): string | undefined {
  if (event.thread) return undefined;
  if (event.kind === "call") return planIn(event.action)?.markdown;
  return event.kind === "prompt" && !event.measures ? planInPrompt(event.typed) : undefined;
}

const ASKS_FOR_WORK =
  /\b(?:implement|execute|carry (?:out|on)|continue|resume|follow|finish|start|work (?:on|through)|do|run)\b/i;
const ASKS_FOR_LESS = /\b(?:review|verify|audit|critique|explain|write|create|draft|update|don['’]t|do not)\b/i;
const MENTIONS_PLAN = /\b(?:the|this|that|our|my) (?:\w+ )?plan\b/i;
const PROMPT_OPENING = 1000;

/** Whether a prompt sets the agent to work on a plan, and the plan's path if it gives one. */
function planRequestIn(typed: string): { path?: string } | undefined {
  const opening = typed.slice(0, PROMPT_OPENING);
  if (!/plan|\.md/i.test(opening)) return undefined;
  const path = opening.match(/[^\s"'`@<>()[\]]+\.md\b/gi)?.find((each) => isPlanPath(`./${each}`));
  const at = path ? opening.indexOf(path) : opening.search(MENTIONS_PLAN);
  if (at < 0) return undefined;
  const words = (text: string): string => text.replace(/\S+\.md\b/gi, "");
  const clause =
    words(opening.slice(0, at))
      .split(/[.!?]\s|\n/)
      .at(-1) ?? "";
  return ASKS_FOR_WORK.test(words(opening)) && !ASKS_FOR_LESS.test(clause) ? { path } : undefined;
}

/** An event that holds a plan comes with it, as `plan`. */
export function trackPlans(
  plans: PlanTracking,
  event: SessionEvent & { plan?: Plan },
  { call, todos, cwd }: { call?: Call; todos: TodoItem[]; cwd?: string },
): void {
  for (const plan of [plans.own, plans.read]) if (plan) trackWork(plan, event, call, todos);
  const { proposed } = plans;
  if (event.kind === "prompt") {
    const request = event.plan || event.measures ? undefined : planRequestIn(event.typed);
    plans.isAskedFor = request && !request.path;
    if (event.plan?.tasks.length) plans.own = { content: event.plan, isOrdered: true, editedSince: [] };
    if (request?.path) notePath(plans, "own", projectPath(request.path, cwd));
  } else if (event.kind === "call") {
    const { action, id, plan } = event;
    const path = planIn(action)?.path;
    if (plan) plans.proposed = { call: id, path: path && projectPath(path, cwd), content: plan, editedSince: [] };
    if (action.type === "read" && isPlanPath(action.path))
      notePath(plans, plans.isAskedFor && !plans.own ? "own" : "read", projectPath(action.path, cwd));
  } else if (event.kind === "result" && proposed?.call === event.id) {
    plans.proposed = undefined;
    if (!event.failed) Object.assign(plans, { own: proposed, read: undefined });
  }
}

/** A plan that is already known keeps its progress. */
function notePath(plans: PlanTracking, role: "own" | "read", path: string): void {
  if (plans.own?.path === path) return;
  const plan = plans.read?.path === path ? plans.read : { path, editedSince: [] };
  plans.read = undefined;
  plans[role] = plan;
}

function trackWork(plan: SessionPlan, event: SessionEvent, answered: Call | undefined, todos: TodoItem[]): void {
  const hasBegun = plan.editedSince.length > 0 || plan.delegated;
  if (event.kind === "result" && answered && !event.failed) {
    const edited = answered.type === "edit" ? (answered.paths ?? []) : [];
    for (const path of edited)
      if (!isPlanPath(`./${path}`) && !plan.editedSince.includes(path)) pushBounded(plan.editedSince, path, 500);
    if (answered.type === "dispatch" && !answered.exploring) plan.delegated = true;
    if (answered.purpose && hasBegun) plan.checked = true;
  } else if (event.kind === "turn-end" || event.kind === "prompt") {
    if (hasBegun) plan.turnEnded = true;
  } else if (event.kind === "todos" || event.kind === "todo") {
    if (hasBegun && todos.every(({ status }) => status === "done")) plan.todosFinished = true;
  }
}
