import { basename, dirname, join } from "node:path";
import type { HomeFolder, Source, Workspace } from "../kit/agent";
import { optional } from "../kit/json";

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
export function chatFolders(home: HomeFolder, workspace: Workspace): string[] {
  const belongs = (folder: string): boolean =>
    /^[\da-f]{64}$/.test(basename(folder)) && !projectOf(folder, home)
      ? workspace.folders.some((path) => sha256(path) === basename(folder))
      : workspace.contains(projectOf(folder, home));
  return roots(home)
    .flatMap((root) => home.folders(root))
    .filter(belongs)
    .map((folder) => join(folder, "chats"));
}

/** Resuming an old chat copies it to a log of the same name, which then stands for both. */
function chatsIn(folder: string, home: HomeFolder, depth = 0): string[] {
  const paths = new Set(home.files(folder, depth));
  return [...paths].filter((path) => path.endsWith(".jsonl") || (path.endsWith(".json") && !paths.has(`${path}l`)));
}

const formatOf = (path: string): string => (path.endsWith(".json") ? "old-chat" : "chat");
const stem = (path: string): string => basename(path).replace(/\.jsonl?$/, "");

export function sourceAt(path: string, home: HomeFolder): Source {
  const id = path.endsWith(".json") ? undefined : home.opening(path, (header) => optional(header.sessionId));
  return { format: formatOf(path), path, session: id ?? stem(path), cwd: projectOf(dirname(dirname(path)), home) };
}

export const sessions = (home: HomeFolder, workspace: Workspace): Source[] =>
  chatFolders(home, workspace)
    .flatMap((folder) => chatsIn(folder, home))
    .map((path) => sourceAt(path, home));

export const subagentFolder = (main: Source): string => join(dirname(main.path), main.session);

export const subagents = (main: Source, home: HomeFolder): Source[] =>
  chatsIn(subagentFolder(main), home).map((path) => ({
    format: formatOf(path),
    path,
    session: main.session,
    thread: stem(path),
  }));

export function history(home: HomeFolder): Source[] {
  return roots(home)
    .flatMap((root) => home.folders(root))
    .flatMap((folder) => {
      const [cwd, chats] = [projectOf(folder, home), join(folder, "chats")];
      return chatsIn(chats, home, 1).map((path) => ({
        format: formatOf(path),
        path,
        cwd,
        session: dirname(path) === chats ? "" : basename(dirname(path)),
      }));
    });
}
