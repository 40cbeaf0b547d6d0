import { basename, dirname, join } from "node:path";
import type { HomeFolder, Source, Workspace } from "../kit/agent";
import type { Json } from "../kit/json";
import { list, optional, text } from "../kit/json";

const MESSAGES = "ui_messages.json";

const taskFolders = (home: HomeFolder, extension: string): string[] =>
  home.editorFolders().map((user) => join(user, "globalStorage", extension, "tasks"));

const taskAt = (folder: string, cwd?: string): Source => ({
  format: "task",
  path: join(folder, MESSAGES),
  session: basename(folder),
  cwd,
});

const isTask = (document: Json | undefined): boolean => list(document).some(({ ts, say }) => ts && say);
const isRoos = (path: string, task: Json | undefined): boolean =>
  path.includes("roo-cline") || list(task).some((entry) => text(entry.text).includes('"apiProtocol"'));

const dataFolder = ({ env, path }: HomeFolder): string =>
  env.CLINE_DATA_DIR || join(env.CLINE_DIR || join(path, ".cline"), "data");
const sessionFolder = (home: HomeFolder): string =>
  home.env.CLINE_SESSION_DATA_DIR || join(dataFolder(home), "sessions");
const clineTaskFolders = (home: HomeFolder): string[] => [
  join(dataFolder(home), "tasks"),
  ...taskFolders(home, "saoudrizwan.claude-dev"),
];

function clineTasks(home: HomeFolder): Source[] {
  return clineTaskFolders(home).flatMap((root) => {
    const folders = home.folders(root);
    const index = folders.length ? list(home.json(join(root, "../state/taskHistory.json"))) : [];
    const projects = new Map(
      index.map(({ id, cwdOnTaskInitialization }) => [text(id), optional(cwdOnTaskInitialization)]),
    );
    return folders.map((folder) => taskAt(folder, projects.get(basename(folder))));
  });
}

function sdkSessions(home: HomeFolder): Source[] {
  return home.folders(sessionFolder(home)).map((folder) => {
    const session = basename(folder);
    const { workspace_root, cwd } = home.json(join(folder, `${session}.json`)) ?? {};
    return {
      format: "session",
      path: join(folder, `${session}.messages.json`),
      session,
      cwd: optional(workspace_root) ?? optional(cwd),
    };
  });
}

export function clineSubagents(main: Source, home: HomeFolder): Source[] {
  const paths =
    main.format === "session" && basename(dirname(main.path)) === main.session ? home.files(dirname(main.path)) : [];
  return paths
    .filter((path) => path.endsWith(".messages.json") && path !== main.path)
    .map((path) => ({ ...main, path, thread: basename(path, ".messages.json") }));
}

export const clineRoots = (home: HomeFolder): string[] => [sessionFolder(home), ...clineTaskFolders(home)];

export const clineSessions = (home: HomeFolder, workspace: Workspace): Source[] =>
  [...sdkSessions(home), ...clineTasks(home)].filter(({ cwd }) => workspace.contains(cwd));

export function recogniseCline(path: string, [document]: Json[]): Source | undefined {
  if (document?.sessionId && document.agent && document.messages)
    return { format: "session", path, session: text(document.sessionId) };
  return isTask(document) && !isRoos(path, document) ? { ...taskAt(dirname(path)), path } : undefined;
}

export function rooRoots(home: HomeFolder): string[] {
  const moved = home
    .editorFolders()
    .flatMap((user) => optional(home.json(join(user, "settings.json"))?.["roo-cline.customStoragePath"]) ?? []);
  return [...moved.map((folder) => join(folder, "tasks")), ...taskFolders(home, "rooveterinaryinc.roo-cline")];
}

export const rooSessions = (home: HomeFolder, workspace: Workspace): Source[] =>
  rooRoots(home)
    .flatMap((root) => home.folders(root))
    .map((folder) => taskAt(folder, optional(home.json(join(folder, "history_item.json"))?.workspace)))
    .filter(({ cwd }) => workspace.contains(cwd));

export const recogniseRoo = (path: string, [document]: Json[]): Source | undefined =>
  isTask(document) && isRoos(path, document) ? { ...taskAt(dirname(path)), path } : undefined;

/** The file beside a task that names its model. */
export const modelSource = (main: Source, name: string): Source => ({
  ...main,
  format: "model",
  path: join(dirname(main.path), name),
});
