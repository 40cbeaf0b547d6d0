import { inputError, NO_SESSION } from "../core/errors";
import type { Plan } from "../core/plan/task";
import { planOfSize } from "../core/plan/task";
import type { Depth, Follower } from "../engine/sessions/follower";
import { readPlan } from "../engine/sessions/plan-file";
import type { Project } from "../engine/sessions/project";
import type { AboutSession, CheckQuestion } from "./contract";

/** Where a question is asked from. It is all that differs between the front ends. */
export interface Scope {
  project: Project;
  /** The session that is meant where none is named. */
  currentSession(depth: Depth): Promise<Follower | undefined>;
  /** Counts what every session on the machine has spent since the last count. A long scan that is waited for briefly goes on alone. */
  updateLedger(patience?: "briefly"): Promise<unknown>;
  /** A plan that the user chose where there is no session to keep it with. */
  chosenPlan?: Plan;
  /** The user has not told the editor that they trust the folders, so no program is run in them. */
  isRestricted?: boolean;
}

export async function sessionIn(
  { project: { sessions }, currentSession }: Scope,
  { transcript, session }: AboutSession,
  depth: Depth,
): Promise<Follower | undefined> {
  if (session !== undefined) {
    const found = sessions.find(session);
    if (!found) throw inputError("The agent has deleted this session’s transcript");
    return sessions.open(found, depth);
  }
  if (transcript === undefined) return currentSession(depth);
  const follower = await sessions.open(await sessions.recognise(transcript), depth);
  if (follower.error) throw inputError(`Cannot read ${transcript}: ${follower.error}`);
  return follower;
}

export async function requiredSession(scope: Scope, about: AboutSession, depth: Depth): Promise<Follower> {
  const follower = await sessionIn(scope, about, depth);
  if (!follower)
    throw Object.assign(inputError(`There is no agent session for ${scope.project.roots[0] ?? "this window"}`), {
      code: NO_SESSION,
    });
  return follower;
}

/** The work to come, where it is not the session's own plan. */
export async function workIn(
  scope: Scope,
  { plan, tasks, transcript, session }: Pick<CheckQuestion, "plan" | "tasks" | keyof AboutSession>,
): Promise<Plan | undefined> {
  if (plan && tasks !== undefined) throw inputError("Give either a plan or a number of tasks, not both");
  if (plan) return readPlan(plan.path, plan.text);
  if (tasks !== undefined) return planOfSize(tasks);
  return transcript === undefined && session === undefined ? scope.chosenPlan : undefined;
}
