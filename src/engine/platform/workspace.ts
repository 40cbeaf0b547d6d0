import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Workspace } from "../../agents/kit/agent";
import { unique } from "../../core/collections";
import { pathKey, withoutLongPrefix } from "../../core/paths";
import { readText, realPath, statOf } from "./files";
import { system } from "./system";

export const comparable = (path: string): string => pathKey(path, system().ignoresCase);

/** The given folders as agents may have spelled them, everything below them, and their git worktrees. */
export const workspaceOf = (roots: string[]): Workspace =>
  foldersAlone(roots.flatMap((root) => [root, ...worktreesOf(root)]));

/** The same without the worktrees. */
export function foldersAlone(roots: string[]): Workspace {
  const folders = unique(roots.flatMap((folder) => [folder, realPath(folder)]).map(withoutLongPrefix));
  const prefixes = folders.map(comparable);
  const answers = new Map<string | undefined, boolean>();
  return {
    folders,
    contains(path) {
      if (path && !answers.has(path))
        answers.set(
          path,
          prefixes.some((prefix) => comparable(path).startsWith(prefix)),
        );
      return answers.get(path) ?? false;
    },
  };
}

function worktreesOf(root: string): string[] {
  const registry = join(root, ".git/worktrees");
  try {
    if (!statOf(registry)) return [];
    return readdirSync(registry).map((name) =>
      dirname(resolve(registry, name, readText(join(registry, name, "gitdir")).trim())),
    );
  } catch {
    return [];
  }
}

/** The repository that a folder is in, or else the folder. A repository in the home folder holds dotfiles, not a project. */
export function projectRoot(folder: string, home: string): string {
  for (let path = folder; path !== home && path !== dirname(path); path = dirname(path)) {
    if (statOf(join(path, ".git"))) return path;
  }
  return folder;
}
