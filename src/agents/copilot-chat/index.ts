import { basename, dirname, join } from "node:path";
import type { Agent, HomeFolder, Source } from "../kit/agent";
import { editorWorkspace } from "../kit/editor-workspaces";
import { type Json, text } from "../kit/json";
import { replay } from "./patches";
import { readChat } from "./reader";

const roots = (home: HomeFolder): string[] =>
  home
    .editorFolders()
    .filter((user) => basename(dirname(user)) !== "Cursor")
    .flatMap((user) => [join(user, "workspaceStorage"), join(user, "globalStorage/emptyWindowChatSessions")]);

const sourceAt = (path: string, cwd?: string): Source => ({
  format: path.endsWith(".json") ? "chat" : "patches",
  path,
  session: basename(path).replace(/\.jsonl?$/, ""),
  cwd,
});

/** A chat that was saved in the older form and then went on has both files. */
function chatsIn(home: HomeFolder, folder: string, cwd?: string): Source[] {
  const paths = new Set(home.files(folder));
  return [...paths]
    .filter((path) => /\.jsonl?$/.test(path) && !paths.has(`${path}l`))
    .map((path) => sourceAt(path, cwd));
}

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

export const copilotChat: Agent = {
  name: "copilot-chat",
  label: "Copilot Chat",
  typicalFixedPrompt: 15_000,
  formats: {
    chat: { kind: "document", read: readChat },
    patches: { kind: "journal", read: (patches, reading) => readChat(replay(patches), reading) },
  },
  roots,
  history: (home) => stores(home).flatMap(({ chats, folders }) => chatsIn(home, chats, folders[0])),
  watched: (home, workspace) =>
    stores(home).flatMap(({ chats, folders }) => (folders.some(workspace.contains) ? chats : [])),

  sessions: (home, workspace) =>
    stores(home).flatMap(({ chats, folders }) => {
      const cwd = folders.find(workspace.contains);
      return cwd ? chatsIn(home, chats, cwd) : [];
    }),

  recognise(path, opening) {
    if (opening.some(({ v }) => isChat(v))) return { ...sourceAt(path), format: "patches" };
    return isChat(opening[0]) ? { ...sourceAt(path), format: "chat" } : undefined;
  },

  // Copilot gives a model a smaller window than its maker does, so no catalog applies.
  windowRules: () => ({ assumed: 128_000 }),
};
