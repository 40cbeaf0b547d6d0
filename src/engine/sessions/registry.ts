import type { Workspace } from "../../agents/kit/agent";
import { EVERYWHERE } from "../../agents/kit/agent";
import { MINUTE } from "../../core/calendar";
import { groupBy } from "../../core/collections";
import { hasContent, lastPrompted, sessionKey } from "../../core/session/session";
import type { Machine } from "../machine/machine";
import { workspaceOf } from "../platform/workspace";
import type { Depth, FoundSession } from "./follower";
import { Follower } from "./follower";
import { foundSession, recogniseFile } from "./recognise";

/** Sessions written to this close together run side by side, and the one last prompted is meant. */
const SIDE_BY_SIDE = { within: 5 * MINUTE, most: 6 };

/** Every agent's sessions on the machine. A workspace is a filter on them. */
export class SessionRegistry {
  constructor(private readonly machine: Machine) {}

  /** The most recently written first. */
  list(workspace: Workspace, installations = this.machine.installed()): FoundSession[] {
    const found = installations.flatMap((at) =>
      at.agent.sessions(at.home, workspace).map((source) => foundSession(at, source)),
    );
    this.machine.headers.save();
    found.sort((a, b) => b.changedAt - a.changedAt);
    return [...groupBy(found, ({ key }) => key).values()].map(([latest]) => latest as FoundSession);
  }

  /** Where the session's folder is known, that spares a look at all the others. */
  find(key: string, folder?: string): FoundSession | undefined {
    const installations = this.machine.installed().filter(({ agent }) => key.startsWith(sessionKey(agent.name, "")));
    const lookIn = (workspace: Workspace): FoundSession | undefined =>
      this.list(workspace, installations).find((found) => found.key === key);
    return lookIn(folder ? workspaceOf([folder]) : EVERYWHERE);
  }

  /** The session in a file that the user named. */
  recognise(path: string): Promise<FoundSession> {
    return recogniseFile(this.machine, path);
  }

  /** It has read nothing yet. */
  follow(found: FoundSession, depth: Depth): Follower {
    return new Follower(this.machine, found, depth);
  }

  async open(found: FoundSession, depth: Depth): Promise<Follower> {
    const follower = this.follow(found, depth);
    await follower.refresh();
    follower.saveVitals();
    return follower;
  }

  async deepen(follower: Follower, depth: Depth): Promise<Follower> {
    return follower.serves(depth) ? follower : this.open(follower.found, depth);
  }

  /** The latest session of the first of these folders that has any. */
  async latest(roots: string[], depth: Depth): Promise<Follower | undefined> {
    for (const root of roots) {
      const candidates: Follower[] = [];
      for (const found of this.list(workspaceOf([root]))) {
        const newest = candidates[0]?.found.changedAt ?? 0;
        if (newest - found.changedAt > SIDE_BY_SIDE.within || candidates.length === SIDE_BY_SIDE.most) break;
        const follower = await this.open(found, "quick");
        if (hasContent(follower.session())) candidates.push(follower);
      }
      const latest = lastPrompted(candidates);
      if (latest) return this.deepen(latest, depth);
    }
    return undefined;
  }
}
