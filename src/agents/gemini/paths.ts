import { basename, dirname, join } from "node:path";
import type { Host, Source, Workspace } from "../agent";
import { optional } from "../json";

export const configFolder = (host: Host): string => join(host.env.GEMINI_CLI_HOME || host.home, ".gemini");

export const roots = (host: Host): string[] => [join(configFolder(host), "tmp"), join(host.home, ".cache/.gemini/tmp")];

const projectOf = (folder: string, host: Host): string | undefined => host.text(join(folder, ".project_root"))?.trim();

const sha256 = (path: string): string =>
  process.getBuiltinModule("node:crypto").createHash("sha256").update(path).digest("hex");

/** Older releases name a project's folder by the hash of its path, and keep the path nowhere. */
export function chatFolders(host: Host, workspace: Workspace): string[] {
  const belongs = (folder: string): boolean =>
    /^[\da-f]{64}$/.test(basename(folder)) && !projectOf(folder, host)
      ? workspace.folders.some((path) => sha256(path) === basename(folder))
      : workspace.contains(projectOf(folder, host));
  return roots(host)
    .flatMap((root) => host.folders(root))
    .filter(belongs)
    .map((folder) => join(folder, "chats"));
}

/** Resuming an old chat copies it to a log of the same name, which then stands for both. */
function chatsIn(folder: string, host: Host, depth = 0): string[] {
  const paths = new Set(host.files(folder, depth));
  return [...paths].filter((path) => path.endsWith(".jsonl") || (path.endsWith(".json") && !paths.has(`${path}l`)));
}

const formatOf = (path: string): string => (path.endsWith(".json") ? "old-chat" : "chat");
const stem = (path: string): string => basename(path).replace(/\.jsonl?$/, "");

export function sourceAt(path: string, host: Host): Source {
  const id = path.endsWith(".json") ? undefined : host.opening(path, (header) => optional(header.sessionId));
  return { format: formatOf(path), path, session: id ?? stem(path), cwd: projectOf(dirname(dirname(path)), host) };
}

export const sessions = (host: Host, workspace: Workspace): Source[] =>
  chatFolders(host, workspace)
    .flatMap((folder) => chatsIn(folder, host))
    .map((path) => sourceAt(path, host));

export const subagentFolder = (main: Source): string => join(dirname(main.path), main.session);

export const subagents = (main: Source, host: Host): Source[] =>
  chatsIn(subagentFolder(main), host).map((path) => ({
    format: formatOf(path),
    path,
    session: main.session,
    thread: stem(path),
  }));

export function history(host: Host): Source[] {
  return roots(host)
    .flatMap((root) => host.folders(root))
    .flatMap((folder) => {
      const [cwd, chats] = [projectOf(folder, host), join(folder, "chats")];
      return chatsIn(chats, host, 1).map((path) => ({
        format: formatOf(path),
        path,
        cwd,
        session: dirname(path) === chats ? "" : basename(dirname(path)),
      }));
    });
}
