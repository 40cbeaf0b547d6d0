import { MINUTE } from "../core/calendar";
import type { Capacity, Work } from "../core/context/capacity";
import { contextOf, warnsOnAssumedWindow } from "../core/context/context";
import { inputError } from "../core/errors";
import { ageOf, hasOwnLimits } from "../core/limits/limits";
import { lastAnswerAt } from "../core/session/session";
import { emptySignalCounts } from "../core/session/signal-counts";
import { runCheck } from "../core/verdict/check";
import { rememberHabits } from "../engine/machine/habits";
import { recordChoice } from "../engine/sources/observations";
import { summariseSession } from "../present/check";
import type { Actions, CheckAnswer, CheckQuestion, Queries } from "./contract";
import type { Scope } from "./scope";
import { requiredSession, sessionIn, workIn } from "./scope";

export async function checkSession(scope: Scope, question: CheckQuestion): Promise<CheckAnswer> {
  const { project } = scope;
  const plan = await workIn(scope, question);
  const follower = await sessionIn(scope, question, "exact");
  let session = follower?.session();
  const signals = question.signals && { ...emptySignalCounts(), ...question.signals };
  let shared = project.sharedFacts();
  const isStale = ageOf(shared.recentUse, shared.now) > MINUTE;
  // The scan may find a recent session that disproves the window.
  const isInDoubt = session && warnsOnAssumedWindow(contextOf(session, shared.settings));
  const needsScan = hasOwnLimits(shared.settings) || (isStale && isInDoubt);
  // Since this session's last answer, another may have come closer to the subscription's limit.
  const mayHaveNews = isStale && session?.agent.subscribedModels && shared.now - lastAnswerAt(session) > MINUTE;
  let check = runCheck({ session, plan, signals }, shared);
  // Only the ledger knows which session spends most.
  const needsSpender = isStale && check.budget.limits.some(({ pace, owner }) => pace && owner.kind === "subscription");
  if ((needsScan || mayHaveNews || needsSpender) && !question.skipLedger) {
    await scope.updateLedger(needsScan ? undefined : "briefly");
    shared = project.sharedFacts();
    session = follower?.session();
    check = runCheck({ session, plan, signals }, shared);
  }
  if (session) rememberHabits(project.machine.store, [session], shared.now, shared.habits);
  return { check, session: session ? summariseSession(session, check) : null };
}

export async function setTasksLeft(scope: Scope, change: Parameters<Actions["setTasksLeft"]>[0]): Promise<void> {
  const { agent, source } = (await requiredSession(scope, change, "quick")).found;
  const { machine, clock } = scope.project;
  recordChoice(machine.store, agent.name, source.session, { kind: "tasks-left", count: change.tasks }, clock());
}

export async function wavesOf(scope: Scope, question: Parameters<Queries["waves"]>[0]): Promise<Capacity> {
  const follower = await scope.currentSession("exact");
  const session = follower?.session();
  const named = await workIn(scope, question);
  const shared = scope.project.sharedFacts();
  const settings = { ...shared.settings, waveSize: question.size ?? shared.settings.waveSize };
  const capacityOf = (work: Work): Capacity | null => runCheck(work, { ...shared, settings }).capacity;
  // A typed count names no task, so it is shown only where nothing else does.
  const uncounted = session && {
    ...session,
    sideVitals: session.sideVitals.map((side) => ({ ...side, tasksLeft: undefined })),
  };
  // A plan that does not count as the work to come can still be looked at.
  const capacity = capacityOf({ session: uncounted, plan: named }) ?? capacityOf({ session, plan: session?.plan });
  if (!capacity) throw inputError("The session here has no plan with unfinished tasks. Name a Markdown plan");
  if (capacity.error) throw inputError(capacity.error);
  return capacity;
}
