// Prepares a handoff for the user to see.
import { basename, isAbsolute, join, relative, resolve } from "node:path";
import { promptName } from "../core/activity/prompts";
import { dayKey } from "../core/calendar";
import { type Carried, checkpointNamedIn } from "../core/handoff/carried";
import { lastRuns } from "../core/handoff/checks";
import { commitsIn } from "../core/handoff/commits";
import type { Handoff } from "../core/handoff/handoff";
import type { Material } from "../core/handoff/notes";
import { isInHand, planNotes } from "../core/handoff/plan-notes";
import { openingOf, requestsIn } from "../core/handoff/requests";
import { notesWithoutSecrets } from "../core/handoff/secrets";
import type { Moment, Story } from "../core/handoff/story";
import { KnownSecrets } from "../core/privacy/known-secrets";
import { lacksToolResults, type Session, titleOf } from "../core/session/session";
import { dismissalKey } from "../core/verdict/overview";
import { freeName } from "../engine/handoff/names";
import { readStory } from "../engine/handoff/story";
import { readWorkingTree } from "../engine/handoff/working-tree";
import { readText, statOf } from "../engine/platform/files";
import { sessionTitle } from "../present/format";
import { type HandoffInput, handoffFacts, memoryCheckpoint, memoryIndexLine } from "../present/handoff";
import { planDocument, resumePrompt } from "../present/handoff-next";
import { readCheckpoint } from "../present/handoff-reading";
import type { Queries } from "./contract";
import type { Scope } from "./scope";
import { requiredSession, workIn } from "./scope";

/** The checkpoint that a session began with: as it was given or read, or else as it is in the file that was named. */
function carriedInto(moments: Moment[], cwd: string): Carried | undefined {
  const texts = openingOf(moments);
  const given = texts.map(readCheckpoint).find(Boolean);
  const named = texts.map(checkpointNamedIn).find(Boolean);
  const path = named && resolve(cwd, named);
  return given ?? (path && statOf(path)?.isFile() ? readCheckpoint(readText(path)) : undefined);
}

/** The session's own title will not do if it was taken from a resume prompt, or from a prompt that was taken back. */
function titleFor(session: Session, { moments, undone }: Story, carried: Carried | undefined): string {
  const requests = requestsIn(moments);
  const [first] = requests;
  const firstUndone = undone.find(({ kind }) => kind === "prompt");
  const isResumed = carried ?? checkpointNamedIn(first?.text ?? "");
  const isSpoilt = isResumed || (firstUndone && firstUndone.time < (moments[first?.at ?? 0]?.time ?? Infinity));
  if (!isSpoilt || session.vitals.title?.byUser) return sessionTitle(titleOf(session));
  const names = requests.map(({ text }) =>
    promptName(checkpointNamedIn(text) ? (/“(.*?)”/.exec(text)?.[1] ?? "") : text),
  );
  return sessionTitle(carried?.title ?? names.find(Boolean));
}

const fileStem = (title: string): string =>
  title
    .toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.slice(0, 5)
    .join("-")
    .slice(0, 50) ?? "session";

export async function prepareHandoff(scope: Scope, question: Parameters<Queries["handoff"]>[0]): Promise<Handoff> {
  const { project } = scope;
  const { settings, homes } = project.machine;
  const follower = await requiredSession(scope, question, "exact");
  const { agent, source } = follower.found;
  const session = follower.session();
  const ownFolder =
    follower.cwd && project.workspace.contains(follower.cwd) && statOf(follower.cwd) ? follower.cwd : undefined;
  const cwd = ownFolder ?? project.roots[0] ?? process.cwd();
  const tree = ownFolder && !scope.isRestricted ? await readWorkingTree(ownFolder, homes[0].env) : undefined;

  const named = await workIn(scope, question);
  const known = new KnownSecrets();
  const story = readStory(follower.found, known);
  const { moments } = story;
  const carried = carriedInto(moments, cwd);
  const plan = named ?? (session.plan && isInHand(session.plan, moments, story.undone) ? session.plan : undefined);
  const material: Material = {
    title: titleFor(session, story, carried),
    cwd: follower.cwd,
    moments,
    queued: story.queued,
    logsResults: !lacksToolResults(session),
    checks: lastRuns(moments, carried?.checks ?? [], follower.cwd),
    commits: commitsIn(moments, follower.cwd),
    plan: planNotes(moments, plan, Boolean(named ?? plan?.isChosen), settings.waveSize),
    tree,
    carried,
    agentNotes: question.notes,
  };
  const notes = await notesWithoutSecrets(material, known);

  const { title } = notes;
  const now = project.clock();
  const memory = settings["handoff.location"] === "agent-memory" ? agent.memoryFolder?.(source) : undefined;
  const folder = memory ?? join(cwd, ".leeway");
  const asWritten = (path: string): string => {
    const local = relative(cwd, path);
    return local.startsWith("..") || isAbsolute(local) ? path : local.replaceAll("\\", "/");
  };
  const stem = `${dayKey(now)}-${fileStem(title)}`;
  const planFile = plan ? plan.path : carried?.planPath && resolve(cwd, carried.planPath);
  const onDisk = planFile && statOf(planFile) ? planFile : undefined;
  const planText = onDisk ? undefined : planDocument(notes);
  const planPath = onDisk || (planText && freeName(folder, `plan-${stem}`, question.reserved));
  const input: HandoffInput = {
    ...notes,
    agentLabel: agent.label,
    planPath: planPath && asWritten(planPath),
    transcript: source.path,
    now,
  };
  const checkpointPath = freeName(folder, `handoff-${stem}`, question.reserved);
  return {
    title,
    folder,
    ignored: !memory,
    checkpoint: { path: checkpointPath, text: memoryCheckpoint(input) },
    plan: planPath ? { path: planPath, text: planText } : null,
    facts: handoffFacts(input),
    indexLine: memoryIndexLine(title, basename(checkpointPath), now),
    resumePrompt: resumePrompt(input, asWritten(checkpointPath)),
    agent: follower.found.home === project.machine.homes[0] ? agent.name : null,
    command: agent.command ?? null,
    cwd,
    isFromElsewhere: (follower.cwd ? !ownFolder : question.transcript !== undefined) || undefined,
    dismissal: dismissalKey(follower.session()),
  };
}
