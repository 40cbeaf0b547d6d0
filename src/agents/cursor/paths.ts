import { basename, dirname, join } from "node:path";
import type { HomeFolder, Source, Workspace } from "../kit/agent";
import { type Json, list, optional, text } from "../kit/json";
import { stem } from "../kit/paths";
import { chatRow } from "./chat";
import { chatDatabase, editorWorkspaces, LABEL, storedChats } from "./chat-list";

export const configFolder = (home: HomeFolder): string => join(home.path, ".cursor");

const userFolders = (home: HomeFolder): string[] =>
  home.editorFolders().filter((user) => /^cursor/i.test(basename(dirname(user))));

export const roots = (home: HomeFolder): string[] => [
  join(configFolder(home), "projects"),
  ...userFolders(home).map(chatDatabase),
];

const projectName = (cwd: string): string => (cwd.match(/[A-Za-z0-9]+/g) ?? []).join("-");

interface Project {
  folder: string;
  cwd?: string;
}

const trustedPath = (home: HomeFolder, folder: string): string | undefined =>
  optional(home.json(join(folder, ".workspace-trusted"))?.workspacePath);

/** A folder's name cannot be turned back into a path, so it is matched with the paths that the editor or the CLI noted. */
function allProjects(home: HomeFolder): Project[] {
  const opened = userFolders(home)
    .flatMap((user) => editorWorkspaces(home, user))
    .flatMap(({ folders }) => folders);
  const paths = new Map(opened.map((cwd) => [projectName(cwd), cwd]));
  return home.folders(join(configFolder(home), "projects")).map((folder) => ({
    folder,
    cwd: paths.get(basename(folder)) ?? trustedPath(home, folder),
  }));
}

function transcriptFolders(home: HomeFolder, workspace: Workspace): Project[] {
  const projects = workspace.everywhere
    ? allProjects(home)
    : workspace.folders.map((cwd) => ({ cwd, folder: join(configFolder(home), "projects", projectName(cwd)) }));
  return projects.map(({ cwd, folder }) => ({ cwd, folder: join(folder, "agent-transcripts") }));
}

export const watched = (home: HomeFolder, workspace: Workspace): string[] =>
  transcriptFolders(home, workspace).map(({ folder }) => folder);

/** A chat with a transcript is read from that, and the database gives only its meter. */
export function sessions(home: HomeFolder, workspace: Workspace): Source[] {
  const found = new Map(
    userFolders(home)
      .flatMap((user) => storedChats(home, user, workspace))
      .map((chat) => [chat.session, chat]),
  );
  for (const { folder, cwd } of transcriptFolders(home, workspace)) {
    // Projects whose names differ only outside ASCII share a folder, and then only the database tells their chats apart.
    const isOwn = workspace.contains(trustedPath(home, dirname(folder)) ?? cwd);
    const paths = home.files(folder, 1).filter((path) => isOwn || found.has(stem(path)));
    for (const [extension, format] of [
      [".txt", "text"],
      [".jsonl", "transcript"],
    ] as const) {
      for (const path of paths.filter((each) => each.endsWith(extension))) {
        const session = stem(path);
        found.set(session, { format, path, session, cwd: found.get(session)?.cwd ?? cwd });
      }
    }
  }
  return [...found.values()];
}

export function sideSources({ session, format }: Source, home: HomeFolder): Source[] {
  if (format === "export") return [];
  const { CURSOR_CONFIG_DIR, XDG_CONFIG_HOME } = home.env;
  const cliFolders = [CURSOR_CONFIG_DIR, XDG_CONFIG_HOME && join(XDG_CONFIG_HOME, "cursor"), configFolder(home)];
  const stores = cliFolders
    .flatMap((folder) => (folder ? home.folders(join(folder, "chats")) : []))
    .map((project) => join(project, session, "store.db"));
  return [
    ...userFolders(home).map((user) => ({ format: "meter", path: chatDatabase(user), session })),
    ...stores.filter((path) => home.exists(path)).map((path) => ({ format: "cli-meter", path, session })),
  ];
}

export function subagents(main: Source, home: HomeFolder): Source[] {
  if (main.format === "chat") {
    const ids = list(
      home.query(main.path, LABEL, (database) => chatRow(database, main.session))?.subagentComposerIds,
    ).map(text);
    return ids.map((id) => ({ ...main, session: id, thread: id }));
  }
  const folder =
    basename(dirname(main.path)) === main.session ? dirname(main.path) : join(dirname(main.path), main.session);
  return home
    .files(join(folder, "subagents"))
    .map((path) => ({ format: "transcript", path, session: main.session, thread: stem(path) }));
}

export function recognise(path: string, opening: Json[], home: HomeFolder): Source | undefined {
  const source = { path, session: stem(path) };
  if (opening.some(({ role, message, type }) => role && message && !type)) return { ...source, format: "transcript" };
  if (text(opening[0]?.data?.composerId) && list(opening[0]?.bubbles).length) return { ...source, format: "export" };
  return path.endsWith(".txt") && /^\s*user:/.test(home.text(path) ?? "") ? { ...source, format: "text" } : undefined;
}
