// Several sessions can share one folder, and even one server, so each request is traced back to its own.
import { setTimeout as sleep } from "node:timers/promises";
import { AGENTS } from "../agents";
import type { Json } from "../agents/kit/json";
import type { Caller } from "../agents/kit/link";
import type { Project } from "../api/scope";
import type { Call } from "../core/activity/items";
import { inputError } from "../core/errors";
import { isWorking } from "../core/session/session";
import { findSessions } from "../engine/sessions/discover";
import type { Follower } from "../engine/sessions/follower";

const MOST_CANDIDATES = 12;
/** A call reaches the transcript a moment after it reaches the server. */
const WAITS_MS = [0, 100, 300];

export async function callingSession(
  project: Project,
  meta: Json | undefined,
  named?: string,
): Promise<Follower | undefined> {
  const callers = AGENTS.map(({ link }) => link?.callerOf?.(meta, project.machine.homes[0]));
  const hint = (name: keyof Caller): string | undefined => callers.map((caller) => caller?.[name]).find(Boolean);
  const sessions = findSessions(project.machine, project.workspace);
  const withId = async (id: string | undefined): Promise<Follower | undefined> => {
    const found = sessions.find(({ source }) => source.session === id);
    return found && project.open(found, "exact");
  };

  const declared = await withId(named ?? hint("session"));
  if (named && !declared) throw inputError("There is no session with that id in this folder");
  if (declared) return declared;

  const candidates = await Promise.all(sessions.slice(0, MOST_CANDIDATES).map((found) => project.open(found, "quick")));
  const awaiting = (matches: (call: Call) => boolean): string | undefined =>
    candidates.find((follower) => {
      const { main, conversation } = follower.session().transcript;
      return conversation.awaitedCalls.some(matches) && (!main.lastEventAt || isWorking(main, project.clock()));
    })?.found.source.session;

  for (const wait of hint("call") && candidates.length > 1 ? WAITS_MS : []) {
    await sleep(wait);
    for (const follower of candidates) await follower.refresh();
    const id = awaiting((call) => call.id === hint("call"));
    if (id) return withId(id);
  }
  return (
    (await withId(hint("startedBy"))) ??
    (await withId(awaiting(({ subject }) => /leeway|CallMcpTool/i.test(subject)))) ??
    project.latestSession("exact")
  );
}
