// Prepares a handoff for the user to see.

import { basename, isAbsolute, join, relative } from "node:path";
import { dayKey } from "../core/calendar";
import type { Handoff } from "../core/handoff/handoff";
import { emptyNotes, takeNotes } from "../core/handoff/notes";
import { learnSecrets, type Material, withoutSecrets } from "../core/handoff/secrets";
import type { Plan } from "../core/plan/task";
import { KnownSecrets } from "../core/privacy/known-secrets";
import { titleOf } from "../core/session/session";
import { runCheck } from "../core/verdict/check";
import { dismissalKey } from "../core/verdict/overview";
import { entryAt } from "../engine/platform/disk";
import { statOf } from "../engine/platform/files";
import type { Follower } from "../engine/sessions/follower";
import { readLatestSteps } from "../engine/sessions/latest-steps";
import type { Project } from "../engine/sessions/project";
import { readSource } from "../engine/sources/read";
import { sessionTitle } from "../present/format";
import { type HandoffInput, memoryCheckpoint, memoryIndexLine, planDocument, resumePrompt } from "../present/handoff";
import { stepName } from "../present/steps";
import type { Queries } from "./contract";
import type { Scope } from "./scope";
import { requiredSession, workIn } from "./scope";

async function gatherMaterial(project: Project, follower: Follower, plan?: Plan): Promise<Material> {
  const { found } = follower;
  const known = new KnownSecrets();
  let notes = emptyNotes();
  readSource(found.agent, found.source, undefined, {
    usageOnly: false,
    reset: () => {
      notes = emptyNotes();
    },
    event: (event) => {
      takeNotes(notes, event);
      learnSecrets(known, event);
    },
  });
  takeNotes(notes, { kind: "turn-end", time: 0 });
  const session = follower.session();
  const { todos, cwd } = session.vitals;
  const finished = [
    ...(session.plan?.tasks ?? []).filter(({ done }) => done),
    ...todos.filter(({ status }) => status === "done"),
  ];
  const steps = finished.length ? [] : await readLatestSteps(found.agent, found.source, cwd);
  const material: Material = {
    title: sessionTitle(titleOf(session)),
    agentLabel: session.agent.label,
    cwd,
    done: [...finished.map(({ title }) => title), ...steps.filter(({ edits }) => edits).map(stepName)],
    todos,
    notes,
    capacity: runCheck({ session, plan }, project.sharedFacts()).capacity,
  };
  return withoutSecrets(material, known);
}

export async function prepareHandoff(scope: Scope, question: Parameters<Queries["handoff"]>[0]): Promise<Handoff> {
  const { project } = scope;
  const follower = await requiredSession(scope, question, "exact");
  const material = await gatherMaterial(project, follower, await workIn(scope, question));
  const { title, notes, capacity } = material;
  const now = project.clock();
  const { agent, source } = follower.found;
  const cwd =
    follower.cwd && project.workspace.contains(follower.cwd) && statOf(follower.cwd)
      ? follower.cwd
      : (project.roots[0] ?? process.cwd());
  const memory =
    project.machine.settings["handoff.location"] === "agent-memory" ? agent.memoryFolder?.(source) : undefined;
  const folder = memory ?? join(cwd, ".leeway");
  const asWritten = (path: string): string => {
    const local = relative(cwd, path);
    return local.startsWith("..") || isAbsolute(local) ? path : local.replaceAll("\\", "/");
  };

  const stem = `${dayKey(now)}-${
    title
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.slice(0, 5)
      .join("-")
      .slice(0, 50) ?? "session"
  }`;
  const isOnDisk = capacity?.path !== undefined && statOf(capacity.path) !== undefined;
  const planPath = isOnDisk ? capacity.path : capacity?.tasks ? freeName(folder, `plan-${stem}`) : undefined;
  const input: HandoffInput = { ...material, planPath: planPath && asWritten(planPath), now };
  const checkpointPath = freeName(folder, `handoff-${stem}`);
  return {
    title,
    folder,
    ignored: !memory,
    checkpoint: { path: checkpointPath, text: memoryCheckpoint(input) },
    plan: planPath
      ? {
          path: planPath,
          text: isOnDisk
            ? undefined
            : planDocument(capacity?.origin === "plan" ? notes.planMarkdown : undefined, input),
        }
      : null,
    indexLine: memoryIndexLine(title, basename(checkpointPath), now),
    resumePrompt: resumePrompt(input, asWritten(checkpointPath)),
    command: agent.command ?? null,
    cwd,
    dismissal: dismissalKey(follower.session()),
  };
}

function freeName(folder: string, stem: string): string {
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? `-${copy}` : ""}.md`);
    if (!statOf(folder)?.isDirectory() || !entryAt(path)) return path;
  }
}
