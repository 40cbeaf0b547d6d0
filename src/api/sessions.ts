// The session list, put together once for the command line and for every view of the editor.

import { memoised } from "../core/collections";
import { hasOwnLimits } from "../core/limits/limits";
import { hasContent } from "../core/session/session";
import { runCheck, type SharedFacts } from "../core/verdict/check";
import {
  dismissalKey,
  gravestFirst,
  LISTED_FOR,
  type Standing,
  stateOf,
  troubleOf,
  withNewsOf,
} from "../core/verdict/overview";
import { checkoutOf } from "../engine/platform/checkout";
import { activeSessions, withBusySubagents } from "../engine/sessions/active";
import type { Depth, Follower, FoundSession } from "../engine/sessions/follower";
import { Project } from "../engine/sessions/project";
import { Roster } from "../engine/sessions/roster";
import { type SessionList, type SessionRow, sessionList } from "../present/sessions";
import type { AboutSession } from "./contract";
import { requiredSession, type Scope } from "./scope";

interface Comparison {
  shared: SharedFacts;
  /** Those that were found as the workspace's, though their own logs may name no folder. */
  own?: Follower[];
}

/** Each session is judged as it would be from its own folder. The gravest comes first. */
export function standingsOf(project: Project, followers: Follower[], { shared, own }: Comparison): Standing[] {
  const { machine, workspace } = project;
  const read = followers
    .map((follower) => ({ follower, session: follower.session() }))
    .filter(({ session }) => hasContent(session));
  const news = withNewsOf(
    read.map(({ session }) => session),
    shared,
  );
  const checkoutAt = memoised((folder: string) => checkoutOf(folder, machine.homes[0].path));
  const trackerAt = memoised((folder: string) => Project.at(folder, machine.aside).tracker.read(shared.now));
  const standings = read.map(({ follower, session }): Standing => {
    const folder = follower.cwd;
    const isHere = own?.includes(follower) || workspace.contains(folder);
    const tracker = isHere || !folder ? shared.tracker : trackerAt(folder);
    const check = runCheck({ session }, { ...news, tracker });
    const state = stateOf(session, check);
    const trouble = troubleOf(check, state);
    const isDismissed = trouble && machine.store.isClaimed(dismissalKey(session));
    const checkout = folder ? checkoutAt(folder) : undefined;
    return { session, check, folder, checkout, isHere, state, trouble: isDismissed ? undefined : trouble };
  });
  return standings.sort(gravestFirst);
}

async function standingsOfFound(project: Project, found: FoundSession[], depth: Depth): Promise<Standing[]> {
  const followers: Follower[] = [];
  for (const each of found) followers.push(await project.sessions.open(each, depth));
  return standingsOf(project, followers, { shared: project.sharedFacts() });
}

export async function listSessions({ project, updateLedger }: Scope): Promise<SessionList> {
  const { machine, sessions, clock } = project;
  if (hasOwnLimits(machine.settings)) await updateLedger();
  const { found, leftOut } = activeSessions(sessions, machine.installed(), clock() - LISTED_FOR);
  return sessionList(await standingsOfFound(project, withBusySubagents(found, clock()), "exact"), { leftOut });
}

/** The sessions that need action, but for the one that was asked about. */
export async function troubleBeside({ machine, roots, clock }: Project, key?: string): Promise<SessionRow[]> {
  const roster = new Roster(machine.aside, clock());
  const suspects = roster.suspects().filter((found) => found.key !== key);
  const standings = suspects.length
    ? await standingsOfFound(new Project(machine.aside, roots, clock), suspects, "quick")
    : [];
  const troubled = standings.filter(({ trouble }) => trouble);
  const unsettled = standings.filter(({ trouble, session }) => trouble || session.partial);
  roster.clear(
    suspects.flatMap((found) => (unsettled.some(({ session }) => session.key === found.key) ? [] : found.key)),
  );
  return sessionList(troubled).sessions;
}

export async function dismissSession(scope: Scope, about: AboutSession): Promise<void> {
  const follower = await requiredSession(scope, about, "exact");
  scope.project.machine.store.claim(dismissalKey(follower.session()));
}
