import { basename, dirname, join } from "node:path";
import { dayKey } from "../../core/calendar";
import { groupBy } from "../../core/collections";
import type { HomeFolder, OwnFolder, Source, Workspace } from "../kit/agent";
import { amount, type Json, optional, text } from "../kit/json";

export interface Header {
  id: string;
  cwd: string;
  parent?: string;
  /** A review, a memory pass or the like, which no user prompts. */
  internal?: boolean;
  base?: { thread: string; bytes: number };
}

export const configFolder = (home: HomeFolder): string => home.env.CODEX_HOME || join(home.path, ".codex");

export const roots = (home: HomeFolder): string[] =>
  ["sessions", "archived_sessions"].map((name) => join(configFolder(home), name));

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

const rolloutsIn = (home: HomeFolder, folders: string[]): string[] => {
  const paths = new Set(folders.flatMap((folder) => home.files(folder, 3)));
  return [...paths].filter(
    (path) => path.endsWith(".jsonl") || (path.endsWith(".jsonl.zst") && !paths.has(path.slice(0, -4))),
  );
};

export const history = (home: HomeFolder): Source[] =>
  rolloutsIn(home, roots(home)).map((path) => ({ format: "rollout", path, session: "" }));

type Rollout = Header & { path: string };

/** Oldest first: a file's name begins with its time. */
function rollouts(home: HomeFolder, folders: string[], workspace?: Workspace): Rollout[] {
  const isWanted = ({ parent, internal, cwd }: Header): boolean =>
    !workspace || (!parent && !internal && workspace.contains(cwd));
  const found = rolloutsIn(home, folders).flatMap((path) => {
    const header = workspace?.skips?.(path) ? undefined : home.opening(path, headerOf);
    return header && isWanted(header) ? { ...header, path, name: basename(path) } : [];
  });
  return found.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A named file may have been copied out of the agent's folder, along with its relatives. */
const relativesOf = (path: string, home: HomeFolder): Rollout[] =>
  rollouts(home, [/^(.*[\\/]sessions)[\\/]\d{4}[\\/]/.exec(path)?.[1] ?? dirname(path), ...roots(home)]);

/** A fork or a revert copies nothing: it names the part of an earlier file that it goes on from. */
function sourceOf(rollout: Rollout, all: () => Rollout[]): Source {
  const continues: NonNullable<Source["continues"]> = [];
  for (let current: Rollout | undefined = rollout; current?.base && continues.length < 20;) {
    const { base, path }: Rollout = current;
    current = all().findLast(
      (other) => basename(other.path).includes(base?.thread ?? "") && basename(other.path) < basename(path),
    );
    if (current && base) continues.unshift({ path: current.path, bytes: base.bytes });
  }
  return { format: "rollout", path: rollout.path, session: rollout.id, cwd: optional(rollout.cwd), continues };
}

export const namedSource = (path: string, header: Header, home: HomeFolder): Source =>
  sourceOf({ ...header, path }, () => relativesOf(path, home));

export function sessions(home: HomeFolder, workspace: Workspace): Source[] {
  const own = rollouts(home, roots(home), workspace);
  let everything: Rollout[] | undefined;
  const all = (): Rollout[] => {
    everything ??= rollouts(home, roots(home));
    return everything;
  };
  return [...groupBy(own, ({ id }) => id).values()].map((files) => sourceOf(files.at(-1) as Rollout, all));
}

export function subagents(main: Source, home: HomeFolder): Source[] {
  const byParent = groupBy(relativesOf(main.path, home), ({ parent }) => parent ?? "");
  const family = new Map<string, Rollout | undefined>([[main.session, undefined]]);
  for (const id of family.keys()) for (const child of (id && byParent.get(id)) || []) family.set(child.id, child);
  return [...family.values()].flatMap((child) =>
    child ? { format: "rollout", path: child.path, session: main.session, thread: child.id } : [],
  );
}

export const watched = (home: HomeFolder): string[] => [
  join(configFolder(home), "sessions", ...dayKey(Date.now()).split("-")),
];

export const sideSources = ({ session }: Source, home: HomeFolder): Source[] => [
  { format: "titles", path: join(configFolder(home), "session_index.jsonl"), session },
];

export function recognise(path: string, opening: Json[], home: HomeFolder): Source | undefined {
  const header = opening.map(headerOf).find(Boolean);
  if (header) return namedSource(path, header, home);
  return opening.some((record) => record.payload && record.timestamp)
    ? { format: "rollout", path, session: basename(path) }
    : undefined;
}

export const ownFolder: OwnFolder = (folder, disk) =>
  disk.exists(join(folder, "archived_sessions")) ||
  disk.folders(join(folder, "sessions"), (name) => /^\d{4}$/.test(name)).length
    ? { env: { CODEX_HOME: folder } }
    : undefined;
