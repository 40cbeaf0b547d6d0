// The two questions that agents ask by themselves, many times a minute.

import type { HookCall, HookReply } from "../agents/kit/link";
import type { Action } from "../core/events";
import { fingerprint, hash } from "../core/hash";
import type { Plan } from "../core/plan/task";
import { planIn } from "../core/plan/tracking";
import type { Session } from "../core/session/session";
import { hasContent } from "../core/session/session";
import { type Check, runCheck } from "../core/verdict/check";
import { alertNotice, contextNotice, fillKey } from "../core/verdict/notices";
import type { LastWarning } from "../core/verdict/warnings";
import { coldPromptOccasions, isLargePlan, nextWarning } from "../core/verdict/warnings";
import { rememberHabits } from "../engine/machine/habits";
import type { Machine } from "../engine/machine/machine";
import { recountIfDue } from "../engine/machine/recount";
import { planIfReadable } from "../engine/sessions/annotate";
import type { Project } from "../engine/sessions/project";
import { advisory, coldPromptWarning, secretQuestion } from "../present/advisory";
import { alertText, contextNoticeText } from "../present/notices";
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
  const printed = (reply: HookReply): string =>
    Object.values(reply).some(Boolean) ? `${JSON.stringify(at.agent.link?.hooks?.answer(reply, call))}\n` : "";
  if (call.moment === "start")
    return { output: printed((await import("./resuming")).replyAtStart(project, call)), hadSession: false };

  const reply: HookReply = { question: await questionAbout(received) };
  const needsSession = !reply.question && (reaches.agent || reaches.user || call.observed.length > 0);
  const session = needsSession ? await sessionOfCall(received) : undefined;
  const hadSession = session !== undefined && hasContent(session);
  // The agent waits for a hook, so the count serves the next call.
  if (hadSession) recountIfDue(project.machine, session, project.clock());
  if (hadSession) Object.assign(reply, await replyAbout(received, session));
  return { output: printed(reply), hadSession };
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

async function replyAbout(received: Received<HookCall>, session: Session): Promise<HookReply> {
  const { project, call } = received;
  const { reaches, moment, action } = call;
  if (!reaches.agent && !reaches.user) return {};
  const { machine } = project;
  const plan = await largePlanIn(action);
  const shared = project.sharedFacts();
  const check = runCheck({ session, plan, isBetweenTurns: moment !== undefined }, shared);
  if (moment === "turn-end") rememberHabits(machine.store, [session], shared.now, shared.habits);
  const cold = reaches.user && moment === "prompt" ? await coldWarningFor(received, session, check) : undefined;
  if (cold && machine.settings.holdColdPrompts) return { heldBecause: cold };
  // A prompt that is sent renews the cache and so may change the move. The agent hears of that at the next call.
  const tellsAgent = reaches.agent && !(moment === "prompt" && check.reasons.some(({ code }) => code === "cold-cache"));
  const toUser = reaches.user
    ? [cold, moment === "turn-end" && moveFor(machine, session, check), alertFor(machine, session)]
    : [];
  return {
    toAgent: tellsAgent ? newsFor(machine, session, check, plan, call) : undefined,
    toUser: toUser.filter(Boolean).join("\n") || undefined,
  };
}

async function coldWarningFor(
  { project: { machine }, at, call }: Received<HookCall>,
  session: Session,
  check: Check,
): Promise<string | undefined> {
  const { store, settings } = machine;
  const isHeld = settings.holdColdPrompts;
  const areNew = coldPromptOccasions(check, fillKey(session), isHeld).map((occasion) => store.isFirst(occasion));
  if (!check.cost || !areNew.length || areNew.includes(false)) return undefined;
  const hook = (await import("./resuming")).startHookOf(machine, at.agent, session.vitals.cwd ?? call.cwd);
  return coldPromptWarning(check, check.cost, { isHeld, canClear: hook === "ready" });
}

/** It shares its key with the editor's notification, so the user hears of it once. */
function moveFor({ store, settings }: Machine, session: Session, check: Check): string | undefined {
  const notice = check.newSession && !session.partial ? contextNotice(session, check, settings) : undefined;
  if (!notice || !("reason" in notice.about) || !store.isFirst(notice.key)) return undefined;
  return `Leeway: ${contextNoticeText(notice.about.reason, check)}`;
}

function newsFor(
  { store }: Machine,
  session: Session,
  check: Check,
  plan: Plan | undefined,
  { action, turn }: HookCall,
): string | undefined {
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
  const tasks = markdown ? (await planIfReadable(markdown)).tasks : [];
  return isLargePlan(tasks) ? { tasks } : undefined;
}

function alertFor({ store, settings }: Machine, session: Session): string | undefined {
  const notice = alertNotice(session, settings, 0);
  if (!notice || !("alert" in notice.about) || !store.isFirst(notice.key)) return undefined;
  return `Leeway · ${alertText(notice.about.alert, session)}`;
}
