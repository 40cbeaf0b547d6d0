// Decides what a hook call answers, which is nearly always nothing.
import type { HookCall, HookReply } from "../agents/kit/link";
import type { Action } from "../core/events";
import { fingerprint, hash } from "../core/hash";
import { type Plan, unfinished } from "../core/plan/task";
import { isPlanPath } from "../core/plan/tracking";
import { hasContent, type Session } from "../core/session/session";
import { alertNotice, fillKey, MOMENTS } from "../core/verdict/notices";
import type { Installation } from "../engine/machine/machine";
import { parsePlanIfPossible } from "../engine/sessions/settle";
import { advisory, afterTelling, secretQuestion, type Told } from "../present/advisory";
import { receiveVisit } from "./agent-call";
import type { Project } from "./scope";

export async function replyToHook(project: Project, at: Installation, call: HookCall): Promise<HookReply> {
  const question = await questionAbout(project, call, Boolean(at.agent.link?.hooks?.holdsInsteadOfAsking));
  const { agent, user } = call.reaches;
  if (question || !(agent || user || call.observed.length)) return { question };

  const { session, isExact } = await receiveVisit(project, at, call);
  if (!session || !hasContent(session)) return {};
  return {
    toAgent: agent ? await newsFor(project, session, call) : undefined,
    // From the head and tail of a log alone, the tokens processed so far are not known.
    toUser: user && isExact ? alertFor(project, session) : undefined,
  };
}

async function questionAbout(
  { machine }: Project,
  { action, session }: HookCall,
  isHeld: boolean,
): Promise<string | undefined> {
  if (action?.type !== "dispatch") return undefined;
  const kinds = await (await import("../core/privacy/scan")).kindsOfSureSecrets(action.brief);
  if (!kinds.length || (isHeld && !machine.store.isFirst(`held ${session} ${hash(action.brief)}`))) return undefined;
  return secretQuestion(kinds, isHeld);
}

async function newsFor(project: Project, session: Session, { action, turn }: HookCall): Promise<string | undefined> {
  const { store } = project.machine;
  const plan = await largePlanIn(action);
  const check = project.check({ session, plan });

  const cacheName = `told-${fingerprint(session.key)}`;
  const before = store.readCache<Told>(cacheName);
  const after = afterTelling(before, fillKey(session), check);
  if (after.verdict !== (before?.verdict ?? "go") || after.round !== (before?.round ?? 0))
    store.writeCache(cacheName, after);

  // Hooks run side by side, so whatever is said is claimed first.
  const claim = (what: string): boolean => store.isFirst(`hook ${fillKey(session)} ${what}`);
  const thisTurn = turn || session.transcript.conversation.lastPromptAt;
  const isWorse = after.round > (before?.round ?? 0) && claim(`${after.verdict} ${after.round}`);
  const isWave = action?.type === "dispatch" && !claim(`first subagent ${thisTurn}`) && claim(`wave ${thisTurn}`);
  return isWorse || isWave || (plan && claim(`plan ${thisTurn} ${plan.tasks.length}`)) ? advisory(check) : undefined;
}

async function largePlanIn(action: Action | undefined): Promise<Plan | undefined> {
  const markdown =
    action?.type === "propose-plan"
      ? action.markdown
      : action?.type === "edit" && action.paths.some(isPlanPath) && action.content;
  const tasks = markdown ? await parsePlanIfPossible(markdown) : [];
  return unfinished(tasks).length >= MOMENTS.tasks ? { tasks } : undefined;
}

function alertFor({ machine }: Project, session: Session): string | undefined {
  const notice = alertNotice(session, machine.settings, 0);
  return notice && machine.store.isFirst(notice.key) ? `Leeway · ${notice.text}` : undefined;
}
