import type { Workspace } from "../../agents/kit/agent";
import { EVERYWHERE } from "../../agents/kit/agent";
import { MINUTE } from "../../core/calendar";
import { groupBy } from "../../core/collections";
import { inputError } from "../../core/errors";
import type { Onlooker } from "../../core/session/fold";
import { hasContent, lastActiveAt, lastPrompted, sessionKey } from "../../core/session/session";
import type { Machine } from "../machine/machine";
import { statOf } from "../platform/files";
import { workspaceOf } from "../platform/workspace";
import type { Depth, FoundSession } from "./follower";
import { Follower } from "./follower";
import { foundSession, recogniseFile } from "./recognise";

/** Sessions written to this close together run side by side, and the one last prompted is meant. */
const SIDE_BY_SIDE = 5 * MINUTE;
const MOST_OPENED = 100;
const SHORTEST_ID = 4;

/** Every agent's sessions on the machine. A workspace is a filter on them. */
export class SessionRegistry {
  constructor(private readonly machine: Machine) {}

  /** The most recently written first. */
  list(workspace: Workspace, installations = this.machine.installed()): FoundSession[] {
    const found = installations.flatMap((at) =>
      at.agent.sessions(at.home, workspace).map((source) => foundSession(at, source)),
    );
    // Every command loads the saved headers, so those of all the machine's sessions are not added to them.
    if (!workspace.everywhere) this.machine.headers.save();
    found.sort((a, b) => b.changedAt - a.changedAt);
    return [...groupBy(found, ({ key }) => key).values()].map(([latest]) => latest as FoundSession);
  }

  /** Where the session's folder is known, that usually spares a look at all the others. */
  find(key: string, folder?: string): FoundSession | undefined {
    return this.findAll([{ key, folder }]).get(key);
  }

  /** No folder is listed twice for one agent. */
  findAll(wanted: { key: string; folder?: string }[]): Map<string, FoundSession> {
    const found = new Map<string, FoundSession>();
    const installed = this.machine.installed();
    const lookFor = (sessions: typeof wanted, workspace: Workspace): void => {
      const missing = sessions.filter(({ key }) => !found.has(key));
      const owners = installed.filter(({ agent }) =>
        missing.some(({ key }) => key.startsWith(sessionKey(agent.name, ""))),
      );
      for (const session of this.list(workspace, owners)) found.set(session.key, session);
    };
    for (const [folder, sessions] of groupBy(wanted, ({ folder = "" }) => folder))
      if (folder) lookFor(sessions, workspaceOf([folder]));
    lookFor(wanted, EVERYWHERE);
    return found;
  }

  /** The session that the user named, by its file, its id or the start of its id. */
  async recognise(name: string): Promise<FoundSession> {
    const isId = /^[\w:-]+$/.test(name) && !statOf(name);
    const all = isId ? this.list(EVERYWHERE) : [];
    const whole = all.filter(({ key, source }) => key === name || source.session === name);
    const begun = all.filter(({ source }) => name.length >= SHORTEST_ID && source.session.startsWith(name));
    const [found, other] = whole.length ? whole : begun;
    if (other) throw inputError(`More than one session has an id that begins with ${name}`);
    if (isId && !found) throw inputError(`There is no file named ${name}, and no session has that id`);
    return found ?? recogniseFile(this.machine, name);
  }

  /** It has read nothing yet. */
  follow(found: FoundSession, depth: Depth, onlooker?: Onlooker): Follower {
    return new Follower(this.machine, found, depth, onlooker);
  }

  async open(found: FoundSession, depth: Depth): Promise<Follower> {
    const follower = this.follow(found, depth);
    await follower.refresh();
    follower.save();
    return follower;
  }

  async deepen(follower: Follower, depth: Depth): Promise<Follower> {
    return follower.serves(depth) ? follower : this.open(follower.found, depth);
  }

  /** The latest session of the first of these folders that has any. */
  async latest(roots: string[], depth: Depth): Promise<Follower | undefined> {
    for (const root of roots) {
      const candidates: Follower[] = [];
      let lastActive = 0;
      for (const found of this.list(workspaceOf([root])).slice(0, MOST_OPENED)) {
        if (lastActive - found.changedAt > SIDE_BY_SIDE) break;
        const follower = await this.open(found, "quick");
        if (!hasContent(follower.session())) continue;
        candidates.push(follower);
        // A backup, a rename or a new title touches a file whose conversation ended long ago.
        lastActive = Math.max(lastActive, Math.min(found.changedAt, lastActiveAt(follower.session())));
      }
      const latest = lastPrompted(candidates);
      if (latest) return this.deepen(latest, depth);
    }
    return undefined;
  }
}
