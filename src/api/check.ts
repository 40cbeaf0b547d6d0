import type { Capacity } from "../core/context/capacity";
import { inputError } from "../core/errors";
import { hasOwnLimits } from "../core/limits/limits";
import { emptySignalCounts } from "../core/session/signal-counts";
import { runCheck } from "../core/verdict/check";
import { readPlan } from "../engine/sessions/plan-file";
import { summariseSession } from "../present/check";
import type { CheckAnswer, CheckQuestion, Queries } from "./contract";
import type { Scope } from "./scope";
import { sessionIn, workIn } from "./scope";

export async function checkSession(scope: Scope, question: CheckQuestion): Promise<CheckAnswer> {
  const { project } = scope;
  const plan = await workIn(scope, question);
  const session = (await sessionIn(scope, question, "exact"))?.session();
  const signals = question.signals && { ...emptySignalCounts(), ...question.signals };
  if (hasOwnLimits(project.machine.settings) && !question.skipLedger) await scope.updateLedger();
  const shared = project.sharedFacts();
  const check = runCheck({ session, plan, signals }, shared);
  return { check, session: session ? summariseSession(session, check) : null };
}

export async function wavesOf(scope: Scope, question: Parameters<Queries["waves"]>[0]): Promise<Capacity> {
  const follower = await scope.currentSession("exact");
  const session = follower?.session();
  const named = await workIn(scope, question);
  const lastRead = named || session?.plan ? undefined : follower?.lastPlanPath;
  const plan = lastRead ? await readPlan(lastRead) : named;
  const shared = scope.project.sharedFacts();
  const settings = { ...shared.settings, waveSize: question.size ?? shared.settings.waveSize };
  const { capacity } = runCheck({ session, plan }, { ...shared, settings });
  if (!capacity) throw inputError("The session here has no plan with unfinished tasks. Name a Markdown plan");
  if (capacity.error) throw inputError(capacity.error);
  return capacity;
}
