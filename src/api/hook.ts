// The two questions that agents ask by themselves, many times a minute.

import type { HookCall, HookReply } from "../agents/kit/link";
import type { Action } from "../core/events";
import { fingerprint, hash } from "../core/hash";
import type { Plan } from "../core/plan/task";
import { planIn } from "../core/plan/tracking";
import type { Session } from "../core/session/session";
import { hasContent } from "../core/session/session";
import { runCheck } from "../core/verdict/check";
import { alertNotice, fillKey } from "../core/verdict/notices";
import type { LastWarning } from "../core/verdict/warnings";
import { isLargePlan, nextWarning } from "../core/verdict/warnings";
import { recountIfDue } from "../engine/machine/recount";
import { tasksIfReadable } from "../engine/sessions/annotate";
import type { Project } from "../engine/sessions/project";
import { advisory, secretQuestion } from "../present/advisory";
import { alertText } from "../present/notices";
import { agentStatusLine } from "../present/status-line";
import type { Received } from "./agent-call";
import { identifyCall, sessionOfCall } from "./agent-call";

export interface AgentAnswer {
  /** What to print, which for a hook is nearly always nothing. */
  output: string;
  /** A session was read, so this call did all that a usual one does. */
  hadSession: boolean;
}

export async function answerStatusLine(here: Project, input: string): Promise<AgentAnswer> {
  const received = identifyCall(here, input, ({ agent, home }, payload) => agent.link?.readStatusLine?.(payload, home));
  const session = await sessionOfCall(received);
  await recountIfDue(received.project.machine, session, received.project.clock())?.waitBriefly();
  const hadSession = session !== undefined && hasContent(session);
  const check = runCheck({ session }, received.project.sharedFacts());
  return { output: `${agentStatusLine(check, hadSession)}\n`, hadSession };
}

export async function answerHook(here: Project, input: string): Promise<AgentAnswer> {
  const received = identifyCall(here, input, ({ agent, home }, payload) => agent.link?.hooks?.read(payload, home));
  const { project, at, call } = received;
  const { reaches } = call;
  const reply: HookReply = { question: await questionAbout(received) };
  const needsSession = !reply.question && (reaches.agent || reaches.user || call.observed.length > 0);
  const session = needsSession ? await sessionOfCall(received) : undefined;
  const hadSession = session !== undefined && hasContent(session);
  // The agent waits for a hook, so the count serves the next call.
  if (hadSession) recountIfDue(project.machine, session, project.clock());
  if (hadSession && reaches.agent) reply.toAgent = await newsFor(project, session, call);
  if (hadSession && reaches.user) reply.toUser = alertFor(project, session);
  const hasReply = Object.values(reply).some(Boolean);
  return { output: hasReply ? `${JSON.stringify(at.agent.link?.hooks?.answer(reply, call))}\n` : "", hadSession };
}

async function questionAbout({
  project,
  at,
  call: { action, session },
}: Received<HookCall>): Promise<string | undefined> {
  if (action?.type !== "dispatch") return undefined;
  const kinds = await (await import("../core/privacy/scan")).kindsOfSureSecrets(action.brief);
  if (!kinds.length) return undefined;
  if (!at.agent.link?.hooks?.holdsInsteadOfAsking) return secretQuestion(kinds, false);
  const isFirstTime = project.machine.store.isFirst(`held ${session} ${hash(action.brief)}`);
  return isFirstTime ? secretQuestion(kinds, true) : undefined;
}

async function newsFor(project: Project, session: Session, { action, turn }: HookCall): Promise<string | undefined> {
  const { store } = project.machine;
  const plan = await largePlanIn(action);
  const check = runCheck({ session, plan }, project.sharedFacts());
  const fill = fillKey(session);
  const cacheName = `warned-${fingerprint(session.key)}`;
  const last = store.readCache<LastWarning>(cacheName);
  const next = nextWarning(last, fill, check);
  const isWorse = next.round > (last?.round ?? 0);
  const isChanged = last ? next.verdict !== last.verdict || next.fill !== last.fill : false;
  if (isWorse || isChanged) store.writeCache(cacheName, next);

  // Hooks run side by side, so each occasion to speak is claimed first.
  const claim = (occasion: string): boolean => store.isFirst(`hook ${fill} ${occasion}`);
  const thisTurn = turn || session.vitals.lastPromptAt;
  const occasions: string[] = [];
  if (isWorse) occasions.push(`${next.verdict} ${next.round}`);
  if (plan) occasions.push(`plan ${thisTurn} ${plan.tasks.length}`);
  if (action?.type === "dispatch") {
    const isFirstSubagent = claim(`first subagent ${thisTurn}`);
    if (!isFirstSubagent) occasions.push(`wave ${thisTurn}`);
  }
  return occasions.map(claim).includes(true) ? advisory(check) : undefined;
}

async function largePlanIn(action: Action | undefined): Promise<Plan | undefined> {
  const markdown = action && planIn(action)?.markdown;
  const tasks = markdown ? await tasksIfReadable(markdown) : [];
  return isLargePlan(tasks) ? { tasks } : undefined;
}

function alertFor({ machine }: Project, session: Session): string | undefined {
  const notice = alertNotice(session, machine.settings, 0);
  if (!notice?.alert) return undefined;
  return machine.store.isFirst(notice.key) ? `Leeway · ${alertText(notice.alert, session)}` : undefined;
}
