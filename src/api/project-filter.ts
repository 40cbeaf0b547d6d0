import { resolve } from "node:path";
import { unique } from "../core/collections";
import { inputError } from "../core/errors";
import { listed } from "../core/text";
import { knownRepositories } from "../engine/machine/worktrees";
import { statOf } from "../engine/platform/files";
import { workspaceOf } from "../engine/platform/workspace";
import type { Project } from "../engine/sessions/project";

/** What belongs to the project that the user named: to its folder, those below it, and its worktrees. */
export function inProject<T extends { project: string }>(all: T[], typed: string | undefined, here: Project): T[] {
  if (typed === undefined) return all;
  const repositories = knownRepositories(here.machine.store);
  const projects = unique([...all.map(({ project }) => project), ...repositories.values()]);
  const workspace = workspaceOf([folderNamed(typed, projects, here.roots[0] ?? ".")]);
  return all.filter(({ project }) => workspace.contains(project) || workspace.contains(repositories.get(project)));
}

const withSlashes = (path: string): string => `/${path.split(/[\\/]/).filter(Boolean).join("/")}`;

function folderNamed(typed: string, projects: string[], from: string): string {
  if (!typed) throw inputError("The project’s name is empty");
  if (projects.includes(typed)) return typed;
  const folder = resolve(from, typed);
  const isPath = /^(\.\.?([\\/]|$)|[\\/]|[a-z]:)/i.test(typed);
  const named = isPath ? [] : projects.filter((project) => withSlashes(project).endsWith(withSlashes(typed)));
  if (named.length > 1) throw inputError(`"${typed}" names ${listed(named.sort())}. Give more of the path`);
  if (!named.length && !isPath && !statOf(folder))
    throw inputError(`No project is named "${typed}". "leeway usage --by project" lists them`);
  return named[0] ?? folder;
}
