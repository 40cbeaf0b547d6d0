import { basename, dirname, join, resolve } from "node:path";
import type { Checkout } from "../../core/verdict/overview";
import { readText } from "./files";
import { projectRoot } from "./workspace";

/** From git's own files, since starting git would take longer than all the rest. */
export function checkoutOf(folder: string, home: string): Checkout {
  const root = projectRoot(folder, home);
  const link = firstMatch(join(root, ".git"), /^gitdir: (.+)/);
  const gitFolder = resolve(root, link ?? ".git");
  const branch = firstMatch(join(gitFolder, "HEAD"), /^ref: refs\/heads\/(?!\.invalid)(.+)/);
  if (basename(dirname(gitFolder)) !== "worktrees" || !link) return { project: root, branch };
  const repository = resolve(gitFolder, "../..");
  const project = basename(repository).startsWith(".") ? dirname(repository) : repository;
  return { project, worktree: basename(root), branch };
}

function firstMatch(path: string, pattern: RegExp): string | undefined {
  try {
    return pattern.exec(readText(path))?.[1]?.trim();
  } catch {
    return undefined;
  }
}
