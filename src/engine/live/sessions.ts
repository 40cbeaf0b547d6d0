// The sessions that a window follows, and which of them it shows.
import { dirname } from "node:path";
import type { Format } from "../../agents/kit/agent";
import type { Project } from "../../api/scope";
import { HOUR } from "../../core/calendar";
import { maxBy } from "../../core/collections";
import { hasContent, lastPromptedAt } from "../../core/session/session";
import { type FoundSession, findSessions } from "../sessions/discover";
import { Follower } from "../sessions/follower";
import { formatOf } from "../sources/read";

const FOLLOWED = { always: 8, whileActive: 30, activeFor: HOUR, inFull: 3 };

export class FollowedSessions {
  #followers = new Map<string, Follower>();
  /** Those read in full, the most recently shown last. */
  #shown: string[] = [];
  pinned?: string;
  /** A session from the history, which may belong to another project. */
  guest?: FoundSession;

  constructor(private readonly project: Project) {}

  get all(): Follower[] {
    return [...this.#followers.values()].filter((follower) => follower.exists && hasContent(follower.session()));
  }

  /** The one last prompted, not the one last written to, so that parallel sessions do not make the view flip. */
  get selected(): Follower | undefined {
    const { all } = this;
    return (
      all.find(({ found }) => found.key === this.pinned) ?? maxBy(all, (follower) => lastPromptedAt(follower.session()))
    );
  }

  /** Returns the folders in which to expect changes. */
  discover(): string[] {
    const { machine, workspace } = this.project;
    const activeSince = Date.now() - FOLLOWED.activeFor;
    const installed = machine.installed();
    const wanted = findSessions(machine, workspace, installed).filter(
      ({ key, changedAt }, rank) =>
        key === this.pinned || rank < FOLLOWED.always || (rank < FOLLOWED.whileActive && changedAt > activeSince),
    );
    if (this.guest && this.guest.key === this.pinned) wanted.push(this.guest);
    const earlier = this.#followers;
    this.#followers = new Map(wanted.map((found) => [found.key, this.#follow(found, earlier.get(found.key))]));
    for (const [key, { sources }] of earlier) {
      if (!this.#followers.has(key)) for (const { path } of sources) machine.problems.set(path, undefined);
    }

    const sources = [...this.#followers.values()].flatMap((follower) => follower.sources);
    const watched = installed.flatMap(({ agent, home }) =>
      agent.watched(
        home,
        workspace,
        wanted
          .filter((found) => found.agent === agent)
          .slice(0, FOLLOWED.inFull)
          .map(({ source }) => source),
      ),
    );
    const awaited = machine
      .everywhere()
      .flatMap(({ agent, home }) => agent.roots(home).filter((root) => !home.exists(root)));
    return [...sources.map(({ path }) => dirname(path)), ...watched, ...awaited];
  }

  /** The kind of the followed source at a path, which may be that of a database's write-ahead log. */
  sourceKindAt(path: string): Format["kind"] | undefined {
    for (const { sources, found } of this.#followers.values()) {
      const source = sources.find((each) => path.startsWith(each.path));
      if (source) return formatOf(found.agent, source).kind;
    }
    return undefined;
  }

  async refresh(): Promise<boolean> {
    let changed = false;
    for (const follower of this.#followers.values()) changed = (await follower.refresh()) || changed;
    return changed;
  }

  /** Reads the shown session in full, if that has not been done. Only a few are kept so, to bound memory. */
  async deepenSelected(): Promise<boolean> {
    const found = this.selected?.depth === "full" ? undefined : this.selected?.found;
    if (!found) return false;
    const follower = await this.project.open(found, "full");
    this.#followers.set(found.key, follower);
    this.#shown = [...this.#shown.filter((key) => key !== found.key), found.key];
    const demoted =
      this.#shown.length > FOLLOWED.inFull ? this.#followers.get(this.#shown.shift() as string) : undefined;
    demoted?.saveCheckpoint();
    if (demoted) this.#followers.set(demoted.found.key, await this.project.open(demoted.found, "quick"));
    return true;
  }

  #follow(found: FoundSession, follower: Follower | undefined): Follower {
    if (follower?.found.source.path !== found.source.path) return new Follower(this.project.machine, found, "quick");
    follower.found = found;
    follower.listSources();
    return follower;
  }
}
