import { basename, dirname, join } from "node:path";
import type { HomeFolder, Source, Workspace } from "../kit/agent";
import { editorWorkspace } from "../kit/editor-workspaces";
import type { Json } from "../kit/json";
import { text } from "../kit/json";
import { chatFiles, stem } from "../kit/paths";

export const roots = (home: HomeFolder): string[] =>
  home
    .editorFolders()
    .filter((user) => basename(dirname(user)) !== "Cursor")
    .flatMap((user) => [join(user, "workspaceStorage"), join(user, "globalStorage/emptyWindowChatSessions")]);

const sourceAt = (path: string, cwd?: string): Source => ({
  format: path.endsWith(".json") ? "chat" : "patches",
  path,
  session: stem(path),
  cwd,
});

function stores(home: HomeFolder): { chats: string; folders: string[] }[] {
  return roots(home).flatMap((root) => {
    if (!root.endsWith("workspaceStorage")) return { chats: root, folders: [] };
    const used = home.folders(root).filter((storage) => home.exists(join(storage, "chatSessions")));
    return used.map((storage) => ({
      chats: join(storage, "chatSessions"),
      folders: editorWorkspace(home, storage).folders,
    }));
  });
}

const isChat = (root: Json | undefined): boolean =>
  Array.isArray(root?.requests) && Boolean(root.version ?? text(root.responderUsername));

export const watched = (home: HomeFolder, workspace: Workspace): string[] =>
  stores(home).flatMap(({ chats, folders }) => (workspace.everywhere || folders.some(workspace.contains) ? chats : []));

/** A chat in a window with no folder open belongs to no workspace. */
export const sessions = (home: HomeFolder, workspace: Workspace): Source[] =>
  stores(home).flatMap(({ chats, folders }) => {
    const cwd = folders.find(workspace.contains);
    return cwd || workspace.everywhere ? chatFiles(home, chats).map((path) => sourceAt(path, cwd)) : [];
  });

export function recognise(path: string, opening: Json[]): Source | undefined {
  if (opening.some(({ v }) => isChat(v))) return { ...sourceAt(path), format: "patches" };
  return isChat(opening[0]) ? { ...sourceAt(path), format: "chat" } : undefined;
}
