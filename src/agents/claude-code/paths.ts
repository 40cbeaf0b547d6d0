import { basename, dirname, join } from "node:path";
import type { HomeFolder, OwnFolder, Source, Workspace } from "../kit/agent";
import { isTrue, type Json, optional, text } from "../kit/json";

const LONGEST_FOLDER_NAME = 200;
/** Below an organisation, an account and sometimes an agent. */
const TASK_DEPTH = 4;
const MODEL_CALLS = "calls.jsonl.record";

export const configFolder = (home: HomeFolder): string => home.env.CLAUDE_CONFIG_DIR || join(home.path, ".claude");

export const stateFile = (home: HomeFolder): string => join(home.env.CLAUDE_CONFIG_DIR || home.path, ".claude.json");

const ownRoots = (home: HomeFolder): string[] => [
  join(configFolder(home), "projects"),
  join(home.path, ".config/claude/projects"),
];

/** All platforms' places are tried, because an extra folder can be another system's home. */
const coworkRoots = ({ path, env }: HomeFolder): string[] =>
  [
    join(path, "Library/Application Support"),
    env.APPDATA || join(path, "AppData/Roaming"),
    join(env.LOCALAPPDATA || join(path, "AppData/Local"), "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming"),
    env.XDG_CONFIG_HOME || join(path, ".config"),
  ].map((parent) => join(parent, "Claude/local-agent-mode-sessions"));

export const roots = (home: HomeFolder): string[] => [...ownRoots(home), ...coworkRoots(home)];

/** Claude Desktop gives each Cowork task a configuration folder of its own. The audit log beside it is a poorer copy. */
function coworkProjects(home: HomeFolder): string[] {
  const tasksIn = (folder: string, depth: number): string[] => {
    if (basename(folder).startsWith("local_")) return [join(folder, ".claude/projects")];
    return depth ? home.folders(folder).flatMap((each) => tasksIn(each, depth - 1)) : [];
  };
  return coworkRoots(home).flatMap((root) => tasksIn(root, TASK_DEPTH));
}

const allRoots = (home: HomeFolder): string[] => [...ownRoots(home), ...coworkProjects(home)];

export const ownFolder: OwnFolder = (folder, disk) =>
  disk.folders(join(folder, "projects"), (name) => /^(-|[A-Z]--)/i.test(name)).length
    ? { env: { CLAUDE_CONFIG_DIR: folder } }
    : undefined;

/** Lower case, because a Windows drive letter comes in both. */
const folderName = (path: string): string =>
  path
    .replace(/[^A-Za-z0-9]/g, "-")
    .slice(0, LONGEST_FOLDER_NAME)
    .toLowerCase();

/** A record's `cwd` follows the agent's `cd`. The project is the part of it that the transcript's folder is named for. */
export function launchFolder(cwd: string, transcript: string): string {
  return namesakeOf(transcript, cwd) ?? cwd;
}

/** Nothing if the transcript is filed under some other project, as it is after `/cd`. */
export function namesakeOf(transcript: string, cwd: string): string | undefined {
  const folders = transcript.toLowerCase().split(/[\\/]/);
  if (cwd && folders.includes(folderName(cwd))) return cwd;
  // Longer parts of it all have the name that was just tried.
  for (let path = cwd.slice(0, LONGEST_FOLDER_NAME); /[\\/]/.test(path); path = path.replace(/[\\/][^\\/]*$/, "")) {
    if (path && folders.includes(folderName(path))) return path;
  }
  return undefined;
}

function projectFolders(home: HomeFolder, workspace: Workspace): string[] {
  if (workspace.everywhere) return allRoots(home).flatMap((root) => home.folders(root));
  const names = workspace.folders
    .flatMap((folder) => [folder.normalize("NFC"), folder.normalize("NFD")])
    .map(folderName);
  const fixedName = home.env.CLAUDE_CODE_PROJECT_DIR_NAME;
  const pattern = new RegExp(`^(?:${names.join("|") || "$"})`, "i");
  return ownRoots(home).flatMap((root) => home.folders(root, (name) => name === fixedName || pattern.test(name)));
}

const isSubagentLog = (path: string): boolean => /[\\/]agent-[^\\/]+\.jsonl$/.test(path);

const origin = (record: Json): { cwd: string; session?: string } | undefined => {
  const cwd = optional(record.cwd);
  return cwd ? { cwd, session: optional(record.sessionId) } : undefined;
};

export const mainSource = (path: string): Source => ({ format: "transcript", path, session: basename(path, ".jsonl") });

/** Different paths can share a folder name, so each transcript's own `cwd` decides. */
export function sessions(home: HomeFolder, workspace: Workspace): Source[] {
  return projectFolders(home, workspace)
    .flatMap((folder) => home.files(folder))
    .filter((path) => path.endsWith(".jsonl") && !isSubagentLog(path) && !workspace.skips?.(path))
    .flatMap((path) => {
      const first = home.opening(path, origin)?.cwd;
      const cwd = first && (namesakeOf(path, first) ?? movedTo(path, home) ?? first);
      return cwd && workspace.contains(cwd) ? { ...mainSource(path), cwd } : [];
    });
}

const movedTo = (path: string, home: HomeFolder): string | undefined =>
  home.env.CLAUDE_CODE_PROJECT_DIR_NAME
    ? undefined
    : home.ending(path, ({ cwd, relocatedCwd }) => namesakeOf(path, text(relocatedCwd ?? cwd)));

const subagentFolder = (main: Source): string => join(dirname(main.path), main.session, "subagents");

function subagentSource(path: string, session: string): Source | undefined {
  const thread = basename(path).replace(/^agent-|\.jsonl$|\.meta\.json$/g, "");
  if (isSubagentLog(path)) return { format: "subagent", path, session, thread };
  if (path.endsWith(".meta.json")) return { format: "launch", path, session, thread };
  return path.endsWith(MODEL_CALLS) ? { format: "subagent", path, session } : undefined;
}

export function subagents(main: Source, home: HomeFolder): Source[] {
  const beside = home
    .files(dirname(main.path))
    .filter((path) => isSubagentLog(path) && home.opening(path, origin)?.session === main.session);
  return [...home.files(subagentFolder(main), 3), ...beside].flatMap(
    (path) => subagentSource(path, main.session) ?? [],
  );
}

export function history(home: HomeFolder): Source[] {
  return allRoots(home)
    .flatMap((root) => home.files(root, 6))
    .flatMap((path) => {
      if (isSubagentLog(path) || path.endsWith(MODEL_CALLS)) return { format: "subagent", path, session: "" };
      return path.endsWith(".jsonl") && !path.endsWith("journal.jsonl") ? mainSource(path) : [];
    });
}

export const watched = (home: HomeFolder, workspace: Workspace, followed: Source[]): string[] => [
  ...ownRoots(home),
  ...projectFolders(home, workspace),
  ...followed.map(subagentFolder),
];

export const memoryFolder = (main: Source): string => join(dirname(main.path), "memory");

export function recognise(path: string, opening: Json[]): Source | undefined {
  const turns = opening.filter((record) => /^(user|assistant)$/.test(text(record.type)) && record.message);
  const bookkeeping = /^(summary|file-history-snapshot|queue-operation|api-request.*|permission-mode|progress)$/;
  if (!turns.length && !opening.some((record) => bookkeeping.test(text(record.type)))) return undefined;
  const isSubagent = turns.length > 0 && turns.every((record) => isTrue(record.isSidechain));
  return { ...mainSource(path), ...(isSubagent && { format: "subagent" }) };
}
