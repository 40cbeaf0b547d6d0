// Which of the machine's sessions are in use. A file's time is all that is asked of the others.
import { dirname } from "node:path";
import { EVERYWHERE, type HomeFolder } from "../../agents/kit/agent";
import { HOUR } from "../../core/calendar";
import { memoised, unique } from "../../core/collections";
import type { Installation } from "../machine/machine";
import { statOf } from "../platform/files";
import { workspaceOf } from "../platform/workspace";
import type { FoundSession } from "./follower";
import type { SessionRegistry } from "./registry";

const MOST_ACTIVE = 100;
const MOST_DORMANT = 50;

export interface ActiveSessions {
  /** The most recently written first. */
  found: FoundSession[];
  /** How many more there are than can be followed. */
  leftOut: number;
  /** The transcripts that were passed over. */
  older: { path: string; changedAt: number }[];
}

export function activeSessions(registry: SessionRegistry, installed: Installation[], since: number): ActiveSessions {
  const older: ActiveSessions["older"] = [];
  const isOlder = (path: string, changedAt = statOf(path)?.mtimeMs ?? 0): boolean => {
    if (changedAt < since) older.push({ path, changedAt });
    return changedAt < since;
  };
  const active = registry
    .list({ ...EVERYWHERE, skips: isOlder }, installed)
    .filter(({ source, changedAt }) => !isOlder(source.path, changedAt));
  return { found: active.slice(0, MOST_ACTIVE), leftOut: Math.max(0, active.length - MOST_ACTIVE), older };
}

/** Where a session is likely to wake next: the latest of the older transcripts, and the folders that are in use. */
export function likelyPlaces(
  { found, older }: ActiveSessions,
  installed: Installation[],
): { files: string[]; folders: string[] } {
  const files = older
    .toSorted((a, b) => b.changedAt - a.changedAt)
    .slice(0, MOST_DORMANT)
    .map(({ path }) => path);
  const folders = unique([
    ...installed.flatMap(({ agent, home }) => [...agent.roots(home), ...agent.watched(home, workspaceOf([]), [])]),
    ...[...found.map(({ source }) => source.path), ...files].map(dirname),
  ]);
  return { files, folders };
}

/** A session's share of the last hour includes its subagents, of which only those at work in that hour need be read. */
export function withBusySubagents(sessions: FoundSession[], now: number): FoundSession[] {
  const lately = memoised((home: HomeFolder) => withFilesSince(home, now - HOUR));
  return sessions.map((found) => ({
    ...found,
    busySubagents: found.agent.subagents(found.source, lately(found.home)),
  }));
}

function withFilesSince(home: HomeFolder, since: number): HomeFolder {
  const listing = memoised((depth: number) =>
    memoised((folder: string) => home.files(folder, depth).filter((path) => home.changedAt(path) >= since)),
  );
  const files: HomeFolder["files"] = (folder, depth = 0) => listing(depth)(folder);
  return new Proxy(home, {
    get(_, name: keyof HomeFolder) {
      const member = name === "files" ? files : home[name];
      return typeof member === "function" ? member.bind(home) : member;
    },
  });
}
