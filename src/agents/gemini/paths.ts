import { basename, dirname, join } from "node:path";
import type { HomeFolder, Source, Workspace } from "../kit/agent";
import { EVERYWHERE } from "../kit/agent";
import type { Json } from "../kit/json";
import { optional } from "../kit/json";
import { chatFiles, stem } from "../kit/paths";

export const configFolder = (home: HomeFolder): string => join(home.env.GEMINI_CLI_HOME || home.path, ".gemini");

export const roots = (home: HomeFolder): string[] => [
  join(configFolder(home), "tmp"),
  join(home.path, ".cache/.gemini/tmp"),
];

const projectOf = (folder: string, home: HomeFolder): string | undefined =>
  home.text(join(folder, ".project_root"))?.trim();

const sha256 = (path: string): string =>
  process.getBuiltinModule("node:crypto").createHash("sha256").update(path).digest("hex");

/** Older releases name a project's folder by the hash of its path, and keep the path nowhere. */
function chatFolders(home: HomeFolder, workspace: Workspace): { chats: string; cwd?: string }[] {
  const hashedAs = (name: string): string | undefined =>
    /^[\da-f]{64}$/.test(name) ? workspace.folders.find((path) => sha256(path) === name) : undefined;
  return roots(home)
    .flatMap((root) => home.folders(root))
    .map((folder) => ({ chats: join(folder, "chats"), cwd: projectOf(folder, home) || hashedAs(basename(folder)) }))
    .filter(({ cwd }) => workspace.contains(cwd));
}

const formatOf = (path: string): string => (path.endsWith(".json") ? "old-chat" : "chat");

function sourceAt(path: string, cwd: string | undefined, home: HomeFolder): Source {
  const id = path.endsWith(".json") ? undefined : home.opening(path, (header) => optional(header.sessionId));
  return { format: formatOf(path), path, session: id ?? stem(path), cwd };
}

export const sessions = (home: HomeFolder, workspace: Workspace): Source[] =>
  chatFolders(home, workspace).flatMap(({ chats, cwd }) =>
    chatFiles(home, chats).flatMap((path) => (workspace.skips?.(path) ? [] : sourceAt(path, cwd, home))),
  );

const subagentFolder = (main: Source): string => join(dirname(main.path), main.session);

export const subagents = (main: Source, home: HomeFolder): Source[] =>
  chatFiles(home, subagentFolder(main)).map((path) => ({
    format: formatOf(path),
    path,
    session: main.session,
    thread: stem(path),
  }));

export const history = (home: HomeFolder): Source[] =>
  chatFolders(home, EVERYWHERE).flatMap(({ chats, cwd }) =>
    chatFiles(home, chats, 1).map((path) => ({
      format: formatOf(path),
      path,
      cwd,
      session: dirname(path) === chats ? "" : basename(dirname(path)),
    })),
  );

export const watched = (home: HomeFolder, workspace: Workspace, followed: Source[]): string[] => [
  ...roots(home),
  ...chatFolders(home, workspace).map(({ chats }) => chats),
  ...followed.map(subagentFolder),
];

export function recognise(path: string, [header]: Json[], home: HomeFolder): Source | undefined {
  if (!header?.sessionId || !header.projectHash) return undefined;
  return {
    ...sourceAt(path, projectOf(dirname(dirname(path)), home), home),
    format: header.messages ? "old-chat" : "chat",
  };
}
