import { basename, dirname, join } from "node:path";
import type { HomeFolder, OwnFolder, Source, Workspace } from "../kit/agent";
import type { Json } from "../kit/json";
import { optional, text } from "../kit/json";

export const configFolder = (home: HomeFolder): string => home.env.COPILOT_HOME || join(home.path, ".copilot");
export const roots = (home: HomeFolder): string[] => [join(configFolder(home), "session-state")];

const sourceAt = (path: string): Source => ({
  format: "events",
  path,
  session: basename(path) === "events.jsonl" ? basename(dirname(path)) : basename(path, ".jsonl"),
});

export const history = (home: HomeFolder): Source[] =>
  roots(home)
    .flatMap((root) => [...home.files(root), ...home.folders(root).map((folder) => join(folder, "events.jsonl"))])
    .filter((path) => path.endsWith(".jsonl") && home.exists(path))
    .map(sourceAt);

export const sessions = (home: HomeFolder, workspace: Workspace): Source[] =>
  history(home).flatMap((source) => {
    if (workspace.skips?.(source.path)) return [];
    const cwd = optional(home.opening(source.path, ({ data }) => text(data?.context?.cwd)));
    return workspace.contains(cwd) ? { ...source, cwd } : [];
  });

const STORE = "session-store.db";

export const storeBeside = (log: string): string =>
  join(dirname(log), basename(log) === "events.jsonl" ? "../.." : "..", STORE);

export const sideSources = ({ session }: Source, home: HomeFolder): Source[] => [
  { format: "store", path: join(configFolder(home), STORE), session },
];

export const recognise = (path: string, opening: Json[]): Source | undefined =>
  opening.some(({ type, data }) => data && /^(session|user|assistant)\.\w+$/.test(text(type)))
    ? sourceAt(path)
    : undefined;

export const ownFolder: OwnFolder = (folder, disk) =>
  disk.exists(join(folder, "session-state")) ? { env: { COPILOT_HOME: folder } } : undefined;
