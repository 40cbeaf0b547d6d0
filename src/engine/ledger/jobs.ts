// Finds the sources with something new, and leaves for later those that cannot bear on the period in question.
import { dirname, sep } from "node:path";
import { signInFolder } from "../../agents/kit/agent";
import { DAY } from "../../core/calendar";
import { groupBy } from "../../core/collections";
import type { Machine } from "../machine/machine";
import { statOf } from "../platform/files";
import { OBSERVED, observedHistory } from "../sources/observations";
import type { Bookmarks } from "./bookmarks";
import type { Job } from "./scan";

interface Found {
  jobs: Job[];
  /** How many sources each agent has. */
  sources: Record<string, number>;
  /** The agents whose sources could not all be listed. */
  unlisted: string[];
}

/** An archive or another machine's clock can put a file's time some hours before its content's. */
const CLOCK_ERROR = DAY;
/** An earlier time is one that some tool has wiped. */
const FIRST_AGENTS = Date.UTC(2023, 0);

export function findJobs(machine: Machine, bookmarks: Bookmarks): Found {
  const unlisted: string[] = [];
  const jobs: Job[] = [];
  const sources: Found["sources"] = {};
  for (const { agent, home } of machine.everywhere()) {
    const { failures } = home;
    const own = machine.isInstalled({ agent, home }) ? agent.history(home) : [];
    if (home.failures > failures) unlisted.push(agent.name);
    const found = own.concat(home === machine.homes[0] ? observedHistory(machine.store, agent.name, home) : []);
    const account = signInFolder({ agent, home });
    sources[agent.name] = (sources[agent.name] ?? 0) + found.length;
    for (const source of found) {
      const pending = bookmarks.pending(agent, source);
      if (pending) jobs.push({ agent: agent.name, account, source, bookmark: pending.bookmark });
    }
  }
  return { jobs, sources, unlisted };
}

/** A session's own total covers its subagents, whose files lie in a folder of its name or beside it, so they stay with it. */
export function splitByAge(
  machine: Machine,
  jobs: Job[],
  since: number,
  forkFolders: string[],
): { jobs: Job[]; deferred: Job[] } {
  const isOld = ({ agent, source }: Job): boolean => {
    // Observations are removed once they are old, so they cannot wait.
    if (source.format === OBSERVED || !machine.agentNamed(agent)?.standsAlone) return false;
    const changedAt = statOf(source.path)?.mtimeMs ?? 0;
    return changedAt > FIRST_AGENTS && changedAt < since - CLOCK_ERROR;
  };
  const sessions = new Set(jobs.map(({ source }) => source.session));
  const sessionOf = ({ source: { session, path } }: Job): string | undefined =>
    session || path.split(sep).find((name) => name && sessions.has(name));
  const changed = jobs.filter((job) => !isOld(job));
  const [active, busy, forked] = [
    new Set(changed.map(sessionOf)),
    new Set(changed.map(folderOf)),
    new Set(forkFolders),
  ];
  const isNeeded = (job: Job): boolean => {
    const session = sessionOf(job);
    return (session ? active.has(session) : busy.has(folderOf(job))) || forked.has(folderOf(job));
  };
  const parts = groupBy(jobs, (job) => (isNeeded(job) ? "needed" : "deferred"));
  return { jobs: parts.get("needed") ?? [], deferred: parts.get("deferred") ?? [] };
}

export const folderOf = ({ source }: Job): string => dirname(source.path);
