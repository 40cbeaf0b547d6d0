import { basename, dirname, join } from "node:path";
import type { Database, HomeFolder, Source, Workspace } from "../kit/agent";
import { editorWorkspace, localPath } from "../kit/editor-workspaces";
import { amount, type Json, list, text } from "../kit/json";
import { chatRow, valueAt } from "./chat";

export const LABEL = "Cursor";

export const configFolder = (home: HomeFolder): string => join(home.path, ".cursor");

const userFolders = (home: HomeFolder): string[] =>
  home.editorFolders().filter((user) => /^cursor/i.test(basename(dirname(user))));
const chatDatabase = (user: string): string => join(user, "globalStorage/state.vscdb");

export const roots = (home: HomeFolder): string[] => [
  join(configFolder(home), "projects"),
  ...userFolders(home).map(chatDatabase),
];

/** A folder's name cannot be turned back into a path, so only the workspace's own folders are tried. */
export const transcriptFolders = (home: HomeFolder, workspace: Workspace): { folder: string; cwd: string }[] =>
  workspace.folders.map((cwd) => {
    const name = cwd.replace(/^\/|(?<=^[a-z]):/i, "").replace(/[^A-Za-z0-9]/g, "-");
    return { cwd, folder: join(configFolder(home), "projects", name, "agent-transcripts") };
  });

const stem = (path: string): string => basename(path).replace(/\.\w+$/, "");

/** A chat with a transcript is read from that, and the database gives only its meter. */
export function sessions(home: HomeFolder, workspace: Workspace): Source[] {
  const found = new Map(
    userFolders(home)
      .flatMap((user) => storedChats(home, user, workspace))
      .map((chat) => [chat.session, chat]),
  );
  for (const { folder, cwd } of transcriptFolders(home, workspace)) {
    const paths = home.files(folder, 1);
    for (const [extension, format] of [
      [".txt", "text"],
      [".jsonl", "transcript"],
    ] as const) {
      for (const path of paths.filter((each) => each.endsWith(extension)))
        found.set(stem(path), { format, path, cwd, session: stem(path) });
    }
  }
  return [...found.values()];
}

/** The list of chats has moved twice: from each workspace's database, to one key of the global one, to a table. */
function storedChats(home: HomeFolder, user: string, workspace: Workspace): Source[] {
  const path = chatDatabase(user);
  const stores = home
    .folders(join(user, "workspaceStorage"))
    .map((storage) => editorWorkspace(home, storage))
    .filter(({ folders }) => folders.some(workspace.contains));
  const folderOf = (id: unknown): string | undefined =>
    stores.find((store) => store.id === id)?.folders.find(workspace.contains);

  const older = stores.flatMap(({ storage, id }) =>
    (home.query(join(storage, "state.vscdb"), LABEL, listedChats) ?? []).map((header) => ({
      header,
      cwd: folderOf(id),
    })),
  );
  const paths = new Map<string, string | undefined>();
  const newer = (home.query(path, LABEL, (database) => [...listedChats(database), ...tabledChats(database)]) ?? []).map(
    (header) => {
      const { id = header.workspaceId, uri } = header.workspaceIdentifier ?? {};
      const address = text(uri?.external);
      if (!paths.has(address)) paths.set(address, localPath(address, home));
      return { header, cwd: folderOf(id) ?? paths.get(address) };
    },
  );
  return [...older, ...newer]
    .filter(
      ({ header, cwd }) => workspace.contains(cwd) && !header.isSubagent && !header.subagentInfo && !header.isArchived,
    )
    .map(({ header, cwd }) => ({
      format: "chat",
      path,
      cwd,
      session: text(header.composerId),
      changedAt: amount(header.lastUpdatedAt ?? header.createdAt),
    }));
}

const listedChats = (database: Database): Json[] =>
  (database.columns("ItemTable").length ? ["composer.composerData", "composer.composerHeaders"] : []).flatMap((key) =>
    list(valueAt(database, "ItemTable", key)?.allComposers),
  );

function tabledChats(database: Database): Json[] {
  const wanted = /^(composerId|workspaceId|createdAt|lastUpdatedAt|isArchived|isSubagent)$/;
  const columns = database.columns("composerHeaders").filter((name) => wanted.test(name));
  return columns.length ? [...database.rows(`SELECT ${columns.join()} FROM composerHeaders`)] : [];
}

export function companions({ session, format }: Source, home: HomeFolder): Source[] {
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
