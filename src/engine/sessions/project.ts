import type { Workspace } from "../../agents/kit/agent";
import { unique } from "../../core/collections";
import type { Preset } from "../../core/dispatch/vocabulary";
import type { SharedFacts } from "../../core/verdict/check";
import { readHabits } from "../machine/habits";
import type { Machine } from "../machine/machine";
import { readRecentFacts } from "../machine/recent";
import { sessionNamer } from "../machine/titles";
import { TrackerFile } from "../machine/tracker-file";
import { projectRoot, workspaceOf } from "../platform/workspace";
import type { Follower } from "./follower";
import { SessionRegistry } from "./registry";

/** A machine as seen from some folders: those of an editor's window, or the one that a command runs in. */
export class Project {
  readonly sessions: SessionRegistry;
  readonly tracker: TrackerFile;

  constructor(
    readonly machine: Machine,
    readonly roots: string[],
    readonly clock: () => number = Date.now,
  ) {
    this.sessions = new SessionRegistry(machine);
    this.tracker = new TrackerFile(machine, roots);
  }

  /** The folder itself comes first, then the repository that it is in. */
  static at(folder: string, machine: Machine, clock?: () => number): Project {
    return new Project(machine, unique([folder, projectRoot(folder, machine.homes[0].path)]), clock);
  }

  get workspace(): Workspace {
    return workspaceOf(this.roots);
  }

  /** All of it comes from small files, so that a hook can afford it. */
  sharedFacts(): SharedFacts {
    const { store, settings } = this.machine;
    const now = this.clock();
    return {
      now,
      settings,
      tracker: this.tracker.read(now),
      habits: readHabits(store),
      nameSession: sessionNamer(this.machine),
      ...readRecentFacts(store),
    };
  }

  /** The agent definitions that a session can dispatch. */
  presets(follower: Follower | undefined): Preset[] {
    const folders = unique([...(follower?.cwd ? [follower.cwd] : []), ...this.roots]);
    return follower?.found.agent.presets(follower.found.home, folders) ?? [];
  }
}
