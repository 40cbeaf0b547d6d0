// Prepares a handoff for the user to see.
import { basename, isAbsolute, join, relative } from "node:path";
import { dayKey } from "../core/calendar";
import { emptyNotes, takeNotes } from "../core/handoff/notes";
import { learnSecrets, type Material, withoutSecrets } from "../core/handoff/secrets";
import type { Plan } from "../core/plan/task";
import { KnownSecrets } from "../core/privacy/known-secrets";
import { titleOf } from "../core/session/session";
import { entryAt } from "../engine/platform/disk";
import { statOf } from "../engine/platform/files";
import type { Follower } from "../engine/sessions/follower";
import { readSource } from "../engine/sources/read";
import { type HandoffInput, memoryCheckpoint, memoryIndexLine, planDocument, resumePrompt } from "../present/handoff";
import type { Project } from "./scope";

export interface Handoff {
  title: string;
  folder: string;
  /** The folder is Leeway's own in the project, and is kept out of git. */
  ignored: boolean;
  checkpoint: { path: string; text: string };
  /** `text` is set where the plan lives only in the transcript and has to be saved. */
  plan: { path: string; text?: string } | null;
  indexLine: string;
  resumePrompt: string;
  /** Starts a new session of the same agent. */
  command: string | null;
  cwd: string;
}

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
  return withoutSecrets({ session, notes, capacity: project.check({ session, plan }).capacity }, known);
}

export async function prepareHandoff(project: Project, follower: Follower, plan?: Plan): Promise<Handoff> {
  const { session, notes, capacity } = await gatherMaterial(project, follower, plan);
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

  const title = titleOf(session);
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
  const input: HandoffInput = { session, notes, capacity, planPath: planPath && asWritten(planPath), now };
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
  };
}

function freeName(folder: string, stem: string): string {
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? `-${copy}` : ""}.md`);
    if (!statOf(folder)?.isDirectory() || !entryAt(path)) return path;
  }
}
