// Which of the machine's sessions are in use. A file's time is all that is asked of the others.
import { dirname } from "node:path";
import { EVERYWHERE, type HomeFolder } from "../../agents/kit/agent";
import { HOUR } from "../../core/calendar";
import { memoised, unique } from "../../core/collections";
import type { Installation } from "../machine/machine";
import { workspaceOf } from "../platform/workspace";
import type { FoundSession } from "./follower";
import type { SessionRegistry } from "./registry";

export const MOST_ACTIVE = 100;
const MOST_DORMANT = 50;

export interface ActiveSessions {
  /** The most recently written first. */
  found: FoundSession[];
  /** How many more there are than can be followed. */
  leftOut: number;
  /** The latest of the older transcripts, which are the likeliest to be resumed. */
  dormant: string[];
  /** Where the next session is likely to appear. */
  folders: string[];
}

export function activeSessions(registry: SessionRegistry, installed: Installation[], since: number): ActiveSessions {
  const older: [path: string, changedAt: number][] = [];
  const changedAt = memoised((path: string) => (installed[0] as Installation).home.changedAt(path));
  const skips = (path: string): boolean => changedAt(path) < since && older.push([path, changedAt(path)]) > 0;
  const all = registry.list({ ...EVERYWHERE, skips }, installed);
  for (const { source, changedAt } of all) if (changedAt < since) older.push([source.path, changedAt]);
  const active = all.filter((found) => found.changedAt >= since);
  const found = active.slice(0, MOST_ACTIVE);
  const dormant = older
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_DORMANT)
    .map(([path]) => path);
  const folders = unique([
    ...installed.flatMap(({ agent, home }) => [...agent.roots(home), ...agent.watched(home, workspaceOf([]), [])]),
    ...[...found.map(({ source }) => source.path), ...dormant].map(dirname),
  ]);
  return { found, leftOut: active.length - found.length, dormant, folders };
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
