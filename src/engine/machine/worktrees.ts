// Which repository each worktree belonged to. Git forgets that when one is removed, and its spend stays.
import { type Json, text } from "../../agents/kit/json";
import { checkoutOf } from "../platform/checkout";
import type { Store } from "../platform/store";

const pathIn = (store: Store): string => store.path("worktrees.json");

/** By the folder that a session ran in. */
export const knownRepositories = (store: Store): Map<string, string> =>
  new Map(
    Object.entries<Json>(store.readJson(pathIn(store)) ?? {}).map(([folder, repository]) => [folder, text(repository)]),
  );

export function rememberWorktrees(store: Store, folders: Set<string>, home: string): void {
  const found = [...folders].flatMap((folder) => {
    const { project, worktree } = folder ? checkoutOf(folder, home) : { project: "", worktree: undefined };
    return worktree ? [[folder, project] as const] : [];
  });
  const known = found.length ? knownRepositories(store) : new Map();
  if (found.some(([folder, repository]) => known.get(folder) !== repository))
    store.writeDisposable(pathIn(store), Object.fromEntries([...known, ...found]));
}
