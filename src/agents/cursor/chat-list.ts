// The chats that the editor's databases list.
import { join } from "node:path";
import type { Database, HomeFolder, Source, Workspace } from "../kit/agent";
import type { EditorWorkspace } from "../kit/editor-workspaces";
import { editorWorkspace, localPath } from "../kit/editor-workspaces";
import type { Json } from "../kit/json";
import { amount, list, text } from "../kit/json";
import { valueAt } from "./chat";

export const LABEL = "Cursor";

export const chatDatabase = (user: string): string => join(user, "globalStorage/state.vscdb");

export const editorWorkspaces = (home: HomeFolder, user: string): EditorWorkspace[] =>
  home.folders(join(user, "workspaceStorage")).map((storage) => editorWorkspace(home, storage));

/** The list of chats has moved twice: from each workspace's database, to one key of the global one, to a table. */
export function storedChats(home: HomeFolder, user: string, workspace: Workspace): Source[] {
  const path = chatDatabase(user);
  const stores = editorWorkspaces(home, user).filter(
    ({ folders }) => workspace.everywhere || folders.some(workspace.contains),
  );
  const storesById = new Map<unknown, EditorWorkspace>(stores.map((store) => [store.id, store]));
  const folderOf = (id: unknown): string | undefined => storesById.get(id)?.folders.find(workspace.contains);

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
