import { dirname, join } from "node:path";
import type { HomeFolder, OwnFolder, Source, Workspace } from "../kit/agent";
import { type Json, optional, text, time } from "../kit/json";
import { plainJson } from "../kit/settings-text";

export interface Header {
  id: string;
  cwd: string;
  startedAt: number;
  /** The file that this one was forked from. */
  parent?: string;
  isSubagent?: boolean;
}

/** `name` is "pi" or "selesai", here and below. */
const variable = (name: string, home: HomeFolder, suffix: string): string | undefined =>
  home.env[`${name.toUpperCase()}_CODING_AGENT_${suffix}`];

export const configFolder = (name: string, home: HomeFolder): string =>
  variable(name, home, "DIR") || join(home.path, `.${name}`, "agent");

export function roots(name: string, home: HomeFolder): string[] {
  const config = configFolder(name, home);
  const moved =
    variable(name, home, "SESSION_DIR") ||
    text(home.settings(join(config, "settings.json"), plainJson)?.sessionDir).replace(/^~/, home.path);
  return [...(moved ? [moved] : []), join(config, "sessions")];
}

export function headerOf({ type, id, cwd, timestamp, parentSession, branchedFrom }: Json): Header | undefined {
  if (text(type) !== "session") return undefined;
  return { id: text(id), cwd: text(cwd), startedAt: time(timestamp), parent: optional(parentSession ?? branchedFrom) };
}

export const namesSubagent = ({ type, name }: Json): boolean =>
  text(type) === "session_info" && text(name).startsWith("subagent-");

/** Equal for a file and for a mention of it, wherever the home folder has moved since. */
export const threadOf = (path: string): string => path.split(/[\\/]/).slice(-3).join("/");

/** A session's file is named for its id, and so is the folder of its subagents. */
export const sessionIn = (path: string): string | undefined => /\dZ_([^\\/.]+)/.exec(path)?.[1];

/** A forked subagent looks like a user's fork until its first entry of its own. */
function openingOf(path: string, home: HomeFolder): Header | undefined {
  let header: Header | undefined;
  const pick = (entry: Json): Header | undefined => {
    header ??= headerOf(entry);
    if (!header?.parent) return header;
    if (time(entry.timestamp) < header.startedAt) return undefined;
    return namesSubagent(entry) ? { ...header, isSubagent: true } : entry.message && header;
  };
  return home.opening(path, pick, Number.POSITIVE_INFINITY);
}

const sessionFiles = (home: HomeFolder, folder: string, depth = 0): string[] =>
  home.files(folder, depth).filter((path) => path.endsWith(".jsonl") && !path.endsWith("_transcript.jsonl"));

/** A root that the user chose holds its sessions directly. */
export function projectFolders(name: string, home: HomeFolder, workspace: Workspace): string[] {
  const prefixes = workspace.folders.map((folder) =>
    `--${folder.replace(/^[\\/]/, "").replace(/[\\/:]/g, "-")}`.toLowerCase(),
  );
  // Any other folder in a root holds the subagents of a session beside it.
  if (workspace.everywhere) prefixes.push("--");
  const isWanted = (folder: string): boolean => prefixes.some((prefix) => folder.toLowerCase().startsWith(prefix));
  const parents = roots(name, home);
  return [...parents, ...parents.flatMap((root) => home.folders(root, isWanted))];
}

export function sessions(name: string, home: HomeFolder, workspace: Workspace): Source[] {
  return projectFolders(name, home, workspace)
    .flatMap((folder) => sessionFiles(home, folder))
    .flatMap((path) => {
      const header = workspace.skips?.(path) ? undefined : openingOf(path, home);
      return header && !header.isSubagent && workspace.contains(header.cwd) ? mainSource(path, header) : [];
    });
}

const mainSource = (path: string, { id, cwd }: Header): Source => ({
  format: "session",
  path,
  session: id,
  cwd: optional(cwd),
});

export const history = (name: string, home: HomeFolder): Source[] =>
  roots(name, home)
    .flatMap((root) => sessionFiles(home, root, 6))
    .map((path) => ({ format: "session", path, session: "" }));

export function recognise(name: string, path: string, [first]: Json[]): Source | undefined {
  const header = first && headerOf(first);
  const writer = /[\\/]\.selesai[\\/]/.test(path) ? "selesai" : "pi";
  return header && writer === name ? mainSource(path, header) : undefined;
}

export function subagents(main: Source, home: HomeFolder): Source[] {
  const forked = sessionFiles(home, dirname(main.path)).filter((path) => {
    const header = openingOf(path, home);
    return header?.isSubagent && sessionIn(header.parent ?? "") === main.session;
  });
  const fresh = sessionFiles(home, main.path.replace(/\.jsonl$/, ""), 4);
  return [...fresh, ...forked].map((path) => ({
    format: "session",
    path,
    session: main.session,
    thread: threadOf(path),
  }));
}

/** The two write the same files, so only a folder's name can make it Selesai's. */
export const ownFolder =
  (name: string): OwnFolder =>
  (folder, disk) => {
    const config = [folder, join(folder, "agent")].find(
      (each) => disk.folders(join(each, "sessions"), (project) => project.startsWith("--")).length,
    );
    const owner = /selesai/i.test(folder) ? "selesai" : "pi";
    return config && owner === name ? { env: { [`${name.toUpperCase()}_CODING_AGENT_DIR`]: config } } : undefined;
  };
