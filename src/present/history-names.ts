// What periods and groups are called, in the tab and on the command line.
import { dayKey } from "../core/calendar";
import { groupBy } from "../core/collections";
import { type PastSession, pastSessions, type Transcript } from "../core/usage/past-sessions";
import type { Period, PeriodName } from "../core/usage/period";
import type { Account } from "../core/usage/tally";
import { type Filter, type Grouping, UNKNOWN } from "../core/usage/usage-report";
import { capitalise, dotted, sessionTitle } from "./format";

export const periodLabel = (name: PeriodName): string =>
  name === "all" ? "All time" : capitalise(name.replace("-", " "));

export function daysText({ since, until }: Period): string {
  if (since && until) return since === until ? since : `${since} to ${until}`;
  return since ? `Since ${since}` : until ? `Until ${until}` : periodLabel("all");
}

export const pastTitle = ({ path, title }: Transcript): string => (path ? sessionTitle(title) : "No transcript");

export interface GroupName {
  label: string;
  /** In full: a project's path, or a session's id. */
  name: string;
  /** A second line, which tells sessions apart. */
  detail: string | null;
}

/** What `known` says of the group need not be said again. */
export type GroupNamer = (grouping: Grouping, key: string, known?: Filter["within"]) => GroupName;

/** `transcriptOf` gives nothing while a title has yet to be read. */
export function groupNamer(
  accounts: Account[],
  agentLabel: (agent: string) => string,
  transcriptOf: (session: PastSession) => Transcript | undefined,
): GroupNamer {
  const projectName = projectNamer(accounts.map(({ project }) => project));
  const labels: Partial<Record<Grouping, (key: string) => string>> = {
    week: (key) => `Week of ${key}`,
    project: projectName,
    agent: agentLabel,
  };
  let sessions: Map<string, PastSession> | undefined;
  return (grouping, name, known = {}) => {
    if (grouping === "session") sessions ??= pastSessions(accounts);
    const session = grouping === "session" ? sessions?.get(name) : undefined;
    if (!session)
      return {
        name,
        label: name === UNKNOWN ? `Unknown ${grouping}` : (labels[grouping]?.(name) ?? name),
        detail: null,
      };
    const transcript = transcriptOf(session);
    return {
      name,
      label: transcript ? pastTitle(transcript) : "Reading its title…",
      detail: dotted([
        !known.project && projectName(session.project),
        !known.agent && agentLabel(session.agent),
        dayKey(session.lastUsedAt),
      ]),
    };
  };
}

/** Names each project by as much of its path's end as no other has. `--project` takes such a name. */
export function projectNamer(projects: Iterable<string>): (project: string) => string {
  const names = new Map<string, string>();
  let unnamed = [...new Set(projects)].map((path) => ({ path, parts: path.split(/[\\/]/).filter(Boolean) }));
  for (let depth = 1; unnamed.length; depth++) {
    const alike = groupBy(unnamed, ({ parts }) => parts.slice(-depth).join("/"));
    unnamed = [...alike.values()].flatMap((group) =>
      group.filter(({ path, parts }) => {
        const length = Math.max(depth, tellingLength(parts));
        if (group.length > 1) return depth < parts.length;
        names.set(path, parts.slice(-length).join("/"));
        return false;
      }),
    );
  }
  return (project) => names.get(project) || project;
}

/** A worktree such as `shop/.worktrees/2` says little without its repository. */
function tellingLength(parts: string[]): number {
  const hidden = parts.findLastIndex((part) => part.startsWith("."));
  return hidden > 0 ? parts.length - hidden + 1 : 1;
}
