import { dirname } from "node:path";
import type { HomeFolder, Source, Workspace } from "../kit/agent";
import { type Json, optional, text, time } from "../kit/json";

export interface Header {
  id: string;
  cwd: string;
  startedAt: number;
  /** The file that this one was forked from. */
  parent?: string;
  isSubagent?: boolean;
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

export const sessionFiles = (home: HomeFolder, folder: string, depth = 0): string[] =>
  home.files(folder, depth).filter((path) => path.endsWith(".jsonl") && !path.endsWith("_transcript.jsonl"));

/** A root that the user chose holds its sessions directly. */
export function projectFolders(home: HomeFolder, workspace: Workspace, roots: string[]): string[] {
  const names = workspace.folders.map((folder) =>
    `--${folder.replace(/^[\\/]/, "").replace(/[\\/:]/g, "-")}`.toLowerCase(),
  );
  const isWanted = (folder: string): boolean => names.some((name) => folder.toLowerCase().startsWith(name));
  return [...roots, ...roots.flatMap((root) => home.folders(root, isWanted))];
}

export function sessions(home: HomeFolder, workspace: Workspace, roots: string[]): Source[] {
  return projectFolders(home, workspace, roots)
    .flatMap((folder) => sessionFiles(home, folder))
    .flatMap((path) => {
      const header = openingOf(path, home);
      return header && !header.isSubagent && workspace.contains(header.cwd)
        ? { format: "session", path, session: header.id }
        : [];
    });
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
