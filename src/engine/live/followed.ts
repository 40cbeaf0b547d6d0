// The sessions that a window follows, and which of them it shows.
import { dirname } from "node:path";
import type { Format } from "../../agents/kit/agent";
import { HOUR } from "../../core/calendar";
import { hasContent, lastPrompted } from "../../core/session/session";
import type { Follower, FoundSession } from "../sessions/follower";
import type { Project } from "../sessions/project";
import { formatOf } from "../sources/read";

const FOLLOWED = { always: 8, whileActive: 30, activeFor: HOUR, inFull: 3 };

export class FollowedSessions {
  #followers = new Map<string, Follower>();
  /** Those read in full, the most recently shown last. */
  #shown: string[] = [];
  /** The keys of those that belong to the workspace. A pinned one need not. */
  #own = new Set<string>();
  #pinned?: { key: string; found?: FoundSession };

  constructor(private readonly project: Project) {}

  get all(): Follower[] {
    return [...this.#followers.values()].filter((follower) => follower.exists && hasContent(follower.session()));
  }

  get pinned(): string | undefined {
    return this.#pinned?.key;
  }

  get selected(): Follower | undefined {
    const { all } = this;
    return all.find(({ found }) => found.key === this.pinned) ?? lastPrompted(all.filter((each) => this.isOwn(each)));
  }

  isOwn({ found }: Follower): boolean {
    return this.#own.has(found.key);
  }

  /** Any session of the machine can be pinned, but one from another workspace must come `found`. */
  pin(key: string | undefined, found?: FoundSession): void {
    this.#pinned = key === undefined ? undefined : { key, found: found ?? this.#followers.get(key)?.found };
  }

  /** Returns the folders in which to expect changes. */
  discover(): string[] {
    const { machine, workspace, sessions } = this.project;
    const activeSince = Date.now() - FOLLOWED.activeFor;
    const installed = machine.installed();
    const wanted = sessions
      .list(workspace, installed)
      .filter(
        ({ key, changedAt }, rank) =>
          key === this.pinned || rank < FOLLOWED.always || (rank < FOLLOWED.whileActive && changedAt > activeSince),
      );
    this.#own = new Set(wanted.map(({ key }) => key));
    if (this.#pinned?.found && !this.#own.has(this.#pinned.key)) wanted.push(this.#pinned.found);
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
    const changes: boolean[] = [];
    for (const follower of this.#followers.values()) changes.push(await follower.refresh());
    return changes.includes(true);
  }

  /** Reads the shown session in full, if that has not been done. Only a few are kept so, to bound memory. */
  async deepenSelected(): Promise<boolean> {
    const found = this.selected?.depth === "full" ? undefined : this.selected?.found;
    if (!found) return false;
    const follower = await this.project.sessions.open(found, "full");
    this.#followers.set(found.key, follower);
    this.#shown = [...this.#shown.filter((key) => key !== found.key), found.key];
    const demoted =
      this.#shown.length > FOLLOWED.inFull ? this.#followers.get(this.#shown.shift() as string) : undefined;
    demoted?.saveVitals();
    if (demoted) this.#followers.set(demoted.found.key, await this.project.sessions.open(demoted.found, "quick"));
    return true;
  }

  #follow(found: FoundSession, follower: Follower | undefined): Follower {
    if (follower?.found.source.path !== found.source.path) return this.project.sessions.follow(found, "quick");
    follower.found = found;
    follower.listSources();
    return follower;
  }
}
