import { basename, join, resolve } from "node:path";
import { maxBy } from "../../core/collections";
import type { HomeFolder, OwnFolder, Source, Workspace } from "../kit/agent";
import type { Json } from "../kit/json";
import type { SessionRow } from "./tables";
import { listSessions } from "./tables";

export const LABEL = "OpenCode";

const dataFolder = (home: HomeFolder): string =>
  join(home.env.XDG_DATA_HOME || join(home.path, ".local/share"), "opencode");
export const configFolder = (home: HomeFolder): string =>
  join(home.env.XDG_CONFIG_HOME || join(home.path, ".config"), "opencode");

const databases = (home: HomeFolder): string[] =>
  home.env.OPENCODE_DB
    ? [resolve(dataFolder(home), home.env.OPENCODE_DB)]
    : home.files(dataFolder(home)).filter((path) => /^opencode(-.+)?\.db$/.test(basename(path)));

type Listed = Source & Pick<SessionRow, "parent">;

function listed(home: HomeFolder, paths = databases(home)): Listed[] {
  return paths.flatMap((path) => home.query(path, LABEL, listSessions)?.map((row) => ({ ...row, path })) ?? []);
}

export const roots = (home: HomeFolder): string[] => [
  ...(home.env.OPENCODE_DB ? databases(home) : []),
  dataFolder(home),
];

/** OpenCode takes its old JSON files into the database when it makes one. Until then, one file stands for them all. */
export function history(home: HomeFolder): Source[] {
  if (databases(home).length) return listed(home);
  const latest = maxBy(home.files(join(dataFolder(home), "storage/session"), 1), (path) => home.changedAt(path));
  return latest ? [{ format: "files", path: latest, session: "" }] : [];
}

export const sessions = (home: HomeFolder, workspace: Workspace): Source[] =>
  listed(home).filter(({ parent, cwd }) => !parent && workspace.contains(cwd));

export const watched = (home: HomeFolder): string[] => [dataFolder(home)];

export const recognise = (path: string, _: Json[], home: HomeFolder): Source | undefined =>
  path.endsWith(".db") ? listed(home, [path]).find(({ parent }) => !parent) : undefined;

export function subagents(main: Source, home: HomeFolder): Source[] {
  const all = listed(home, [main.path]);
  const family = new Set([main.session]);
  for (const id of family) for (const { session, parent } of all) if (parent === id) family.add(session);
  return all
    .filter(({ session }) => session !== main.session && family.has(session))
    .map((child) => ({ ...child, thread: child.session }));
}

export const ownFolder: OwnFolder = (folder, disk) =>
  disk.exists(join(folder, "opencode.db")) ? { env: { OPENCODE_DB: join(folder, "opencode.db") } } : undefined;
