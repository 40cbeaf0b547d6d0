// Several sessions can share one folder, and even one server, so each request is traced back to its own.
import { setTimeout as sleep } from "node:timers/promises";
import type { Json } from "../agents/kit/json";
import type { Caller } from "../agents/kit/link";
import type { Call } from "../core/activity/items";
import { inputError } from "../core/errors";
import { isWorking } from "../core/session/activity";
import { realPath } from "../engine/platform/files";
import { comparable } from "../engine/platform/workspace";
import type { Depth, Follower, FoundSession } from "../engine/sessions/follower";
import type { Project } from "../engine/sessions/project";

const MOST_CANDIDATES = 12;
/** A call reaches the transcript a moment after it reaches the server. */
const WAITS_MS = [0, 100, 300];

/** `meta` is an MCP request's metadata, and `named` the id that the call itself gave. */
export async function callingSession(
  project: Project,
  { meta, named }: { meta?: unknown; named?: string },
  depth: Depth,
): Promise<Follower | undefined> {
  const { machine, sessions } = project;
  const callers = machine.agents.map(({ link }) => link?.callerOf?.(meta as Json | undefined, machine.homes[0]));
  const hint = (name: keyof Caller): string | undefined => callers.map((caller) => caller?.[name]).find(Boolean);
  const here = await sessionsOf(project, [named, hint("session"), hint("startedBy")]);
  const withId = (id: string | undefined): FoundSession | undefined => here.find(({ source }) => source.session === id);
  const declared = withId(named ?? hint("session"));
  if (named && !declared) throw inputError("There is no session with that id in this folder");
  if (declared) return sessions.open(declared, depth);

  const candidates = await Promise.all(here.slice(0, MOST_CANDIDATES).map((found) => sessions.open(found, "quick")));
  const awaiting = (matches: (call: Call) => boolean): FoundSession | undefined =>
    candidates.find((follower) => {
      const { activity, awaitedCalls } = follower.session().vitals;
      return awaitedCalls.some(matches) && (!activity.lastEventAt || isWorking(activity, project.clock()));
    })?.found;
  for (const wait of hint("call") && candidates.length > 1 ? WAITS_MS : []) {
    await sleep(wait);
    for (const follower of candidates) await follower.refresh();
    const caller = awaiting(({ id }) => id === hint("call"));
    if (caller) return sessions.open(caller, depth);
  }
  const likeliest = withId(hint("startedBy")) ?? awaiting(({ tool = "" }) => /leeway/i.test(tool));
  if (!isInHomeFolder(project) && !likeliest) return sessions.latest(project.roots, depth);
  const meant = likeliest ?? here[0];
  return meant && sessions.open(meant, depth);
}

const isHome = ({ machine }: Project, folder = ""): boolean =>
  Boolean(folder) && comparable(realPath(folder)) === comparable(realPath(machine.homes[0].path));
const isInHomeFolder = (project: Project): boolean => isHome(project, project.roots[0]);

/** Every project lies below the home folder, so a server that was started there serves only the sessions that were too. */
async function sessionsOf(project: Project, meant: (string | undefined)[]): Promise<FoundSession[]> {
  const all = project.sessions.list(project.workspace);
  if (!isInHomeFolder(project)) return all;
  const likely = all.filter(({ source }, place) => place < MOST_CANDIDATES || meant.includes(source.session));
  const recent = await Promise.all(likely.map((found) => project.sessions.open(found, "quick")));
  return recent.filter(({ cwd }) => isHome(project, cwd)).map(({ found }) => found);
}
