import { basename, dirname, join } from "node:path";
import { dayKey } from "../../core/calendar";
import { groupBy } from "../../core/collections";
import type { Host, Source, Workspace } from "../agent";
import { amount, type Json, optional, text } from "../json";

export interface Header {
  id: string;
  cwd: string;
  parent?: string;
  /** A review, a memory pass or the like, which no user prompts. */
  internal?: boolean;
  base?: { thread: string; bytes: number };
}

export const configFolder = (host: Host): string => host.env.CODEX_HOME || join(host.home, ".codex");

export const roots = (host: Host): string[] =>
  ["sessions", "archived_sessions"].map((name) => join(configFolder(host), name));

export function headerOf({ type, payload }: Json): Header | undefined {
  if (text(type) !== "session_meta") return undefined;
  const base = payload?.history_base;
  return {
    id: text(payload?.id),
    cwd: text(payload?.cwd),
    parent: optional(payload?.parent_thread_id ?? payload?.source?.subagent?.thread_spawn?.parent_thread_id),
    internal: payload?.source?.subagent || payload?.source?.internal ? true : undefined,
    base: base ? { thread: text(base.thread_id), bytes: amount(base.end_byte_offset) } : undefined,
  };
}

const rolloutsIn = (host: Host, folders: string[]): string[] => {
  const paths = new Set(folders.flatMap((folder) => host.files(folder, 3)));
  return [...paths].filter(
    (path) => path.endsWith(".jsonl") || (path.endsWith(".jsonl.zst") && !paths.has(path.slice(0, -4))),
  );
};

export const history = (host: Host): Source[] =>
  rolloutsIn(host, roots(host)).map((path) => ({ format: "rollout", path, session: "" }));

type Rollout = Header & { path: string };

/** Oldest first: a file's name begins with its time. */
function rollouts(host: Host, folders: string[], isWanted = (_: Header): boolean => true): Rollout[] {
  const found = rolloutsIn(host, folders).flatMap((path) => {
    const header = host.opening(path, headerOf);
    return header && isWanted(header) ? { ...header, path, name: basename(path) } : [];
  });
  return found.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A named file may have been copied out of the agent's folder, along with its relatives. */
const relativesOf = (path: string, host: Host): Rollout[] =>
  rollouts(host, [/^(.*[\\/]sessions)[\\/]\d{4}[\\/]/.exec(path)?.[1] ?? dirname(path), ...roots(host)]);

/** A fork or a revert copies nothing: it names the part of an earlier file that it goes on from. */
function sourceOf(rollout: Rollout, all: () => Rollout[]): Source {
  const continues: NonNullable<Source["continues"]> = [];
  for (let current: Rollout | undefined = rollout; current?.base && continues.length < 20; ) {
    const { base, path }: Rollout = current;
    current = all().findLast(
      (other) => basename(other.path).includes(base?.thread ?? "") && basename(other.path) < basename(path),
    );
    if (current && base) continues.unshift({ path: current.path, bytes: base.bytes });
  }
  return { format: "rollout", path: rollout.path, session: rollout.id, continues };
}

export const namedSource = (path: string, header: Header, host: Host): Source =>
  sourceOf({ ...header, path }, () => relativesOf(path, host));

export function sessions(host: Host, workspace: Workspace): Source[] {
  const own = rollouts(
    host,
    roots(host),
    ({ parent, internal, cwd }) => !parent && !internal && workspace.contains(cwd),
  );
  let everything: Rollout[] | undefined;
  const all = (): Rollout[] => {
    everything ??= rollouts(host, roots(host));
    return everything;
  };
  return [...groupBy(own, ({ id }) => id).values()].map((files) => sourceOf(files.at(-1) as Rollout, all));
}

export function subagents(main: Source, host: Host): Source[] {
  const byParent = groupBy(relativesOf(main.path, host), ({ parent }) => parent ?? "");
  const family = new Map<string, Rollout | undefined>([[main.session, undefined]]);
  for (const id of family.keys()) for (const child of (id && byParent.get(id)) || []) family.set(child.id, child);
  return [...family.values()].flatMap((child) =>
    child ? { format: "rollout", path: child.path, session: main.session, thread: child.id } : [],
  );
}

export const todaysFolder = (host: Host): string =>
  join(configFolder(host), "sessions", ...dayKey(Date.now()).split("-"));
