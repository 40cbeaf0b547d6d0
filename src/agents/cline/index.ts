// Roo Code began as a fork of Cline, and keeps its tasks in the form that Cline used to.
import { basename, dirname, join } from "node:path";
import { ASSUMED_WINDOW } from "../../core/budget/window";
import { familyOf } from "../../core/estimate/family";
import type { Agent, Host, Source } from "../agent";
import { type Json, list, optional, text } from "../json";
import { sessionFormat } from "./session";
import { clineModelFormat, rooModelFormat, taskFormat } from "./task";

const MESSAGES = "ui_messages.json";

const taskFolders = (host: Host, extension: string): string[] =>
  host.editorFolders().map((user) => join(user, "globalStorage", extension, "tasks"));

const taskAt = (folder: string, cwd?: string): Source => ({
  format: "task",
  path: join(folder, MESSAGES),
  session: basename(folder),
  cwd,
});

const isTask = (document: Json | undefined): boolean => list(document).some(({ ts, say }) => ts && say);
const isRoos = (path: string, task: Json | undefined): boolean =>
  path.includes("roo-cline") || list(task).some((entry) => text(entry.text).includes('"apiProtocol"'));

const dataFolder = ({ env, home }: Host): string =>
  env.CLINE_DATA_DIR || join(env.CLINE_DIR || join(home, ".cline"), "data");
const sessionFolder = (host: Host): string => host.env.CLINE_SESSION_DATA_DIR || join(dataFolder(host), "sessions");
const clineTaskFolders = (host: Host): string[] => [
  join(dataFolder(host), "tasks"),
  ...taskFolders(host, "saoudrizwan.claude-dev"),
];

function clineTasks(host: Host): Source[] {
  return clineTaskFolders(host).flatMap((root) => {
    const folders = host.folders(root);
    const index = folders.length ? list(host.json(join(root, "../state/taskHistory.json"))) : [];
    const projects = new Map(
      index.map(({ id, cwdOnTaskInitialization }) => [text(id), optional(cwdOnTaskInitialization)]),
    );
    return folders.map((folder) => taskAt(folder, projects.get(basename(folder))));
  });
}

function clineSessions(host: Host): Source[] {
  return host.folders(sessionFolder(host)).map((folder) => {
    const session = basename(folder);
    const { workspace_root, cwd } = host.json(join(folder, `${session}.json`)) ?? {};
    return {
      format: "session",
      path: join(folder, `${session}.messages.json`),
      session,
      cwd: optional(workspace_root) ?? optional(cwd),
    };
  });
}

function clineSubagents(main: Source, host: Host): Source[] {
  const paths =
    main.format === "session" && basename(dirname(main.path)) === main.session ? host.files(dirname(main.path)) : [];
  return paths
    .filter((path) => path.endsWith(".messages.json") && path !== main.path)
    .map((path) => ({ ...main, path, thread: basename(path, ".messages.json") }));
}

const clineRoots = (host: Host): string[] => [sessionFolder(host), ...clineTaskFolders(host)];

export const cline: Agent = {
  name: "cline",
  label: "Cline",
  typicalFixedPrompt: 11_000,
  omitsToolResults: true,
  formats: { session: sessionFormat, task: taskFormat(false), model: clineModelFormat },
  roots: clineRoots,
  watched: clineRoots,
  subagents: clineSubagents,
  history: (host) => [
    ...clineSessions(host).flatMap((main) => [main, ...clineSubagents(main, host)]),
    ...clineTasks(host),
  ],
  sessions: (host, workspace) =>
    [...clineSessions(host), ...clineTasks(host)].filter(({ cwd }) => workspace.contains(cwd)),
  companions: (main) => [{ ...main, format: "model", path: join(dirname(main.path), "task_metadata.json") }],
  windowRules: ({ model }) => ({
    listed: model.endsWith(":1m") ? 1_000_000 : familyOf(model) === "claude" ? ASSUMED_WINDOW : undefined,
  }),

  recognise(path, [document]) {
    if (document?.sessionId && document.agent && document.messages)
      return { format: "session", path, session: text(document.sessionId) };
    return isTask(document) && !isRoos(path, document) ? { ...taskAt(dirname(path)), path } : undefined;
  },
};

function rooRoots(host: Host): string[] {
  const moved = host
    .editorFolders()
    .flatMap((user) => optional(host.json(join(user, "settings.json"))?.["roo-cline.customStoragePath"]) ?? []);
  return [...moved.map((folder) => join(folder, "tasks")), ...taskFolders(host, "rooveterinaryinc.roo-cline")];
}

const rooTasks = (host: Host): Source[] =>
  rooRoots(host)
    .flatMap((root) => host.folders(root))
    .map((folder) => taskAt(folder, optional(host.json(join(folder, "history_item.json"))?.workspace)));

export const roo: Agent = {
  ...cline,
  name: "roo",
  label: "Roo Code",
  formats: { task: taskFormat(true), model: rooModelFormat },
  roots: rooRoots,
  watched: rooRoots,
  history: rooTasks,
  sessions: (host, workspace) => rooTasks(host).filter(({ cwd }) => workspace.contains(cwd)),
  companions: (main) => [{ ...main, format: "model", path: join(dirname(main.path), "api_conversation_history.json") }],
  recognise: (path, [document]) =>
    isTask(document) && isRoos(path, document) ? { ...taskAt(dirname(path)), path } : undefined,
};
