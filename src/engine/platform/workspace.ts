import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Workspace } from "../../agents/kit/agent";
import { unique } from "../../core/collections";
import { readText, realPath, statOf } from "./files";

export function comparable(path: string): string {
  const normal = `${path.normalize("NFC").replaceAll("\\", "/").replace(/\/$/, "")}/`;
  return process.platform === "linux" && !/^[a-z]:/i.test(normal) ? normal : normal.toLowerCase();
}

/** The given folders as agents may have spelled them, everything below them, and their git worktrees. */
export const workspaceOf = (roots: string[]): Workspace =>
  foldersAlone(roots.flatMap((root) => [root, ...worktreesOf(root)]));

/** The same without the worktrees. */
export function foldersAlone(roots: string[]): Workspace {
  const folders = unique(roots.flatMap((folder) => [folder, realPath(folder)]));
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
