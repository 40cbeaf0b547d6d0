// The sessions that a window follows: the machine's active ones, and its workspace's latest.
import { dirname } from "node:path";
import type { Format } from "../../agents/kit/agent";
import { hasContent } from "../../core/session/session";
import { LISTED_FOR } from "../../core/verdict/overview";
import { workspaceOf } from "../platform/workspace";
import { activeSessions, likelyPlaces, withBusySubagents } from "../sessions/active";
import type { Depth, Follower, FoundSession } from "../sessions/follower";
import type { Project } from "../sessions/project";
import { SessionRegistry } from "../sessions/registry";
import { formatOf } from "../sources/read";
import { Selection } from "./selection";

const FOLLOWED = { always: 8, inFull: 3, withSubagentFolders: 20 };

export class FollowedSessions {
  /** Those that have anything in them, as of the last change. */
  all: Follower[] = [];
  /** How many active sessions are past what can be followed. */
  leftOut = 0;
  readonly selection = new Selection();
  /** What is wrong with another workspace's files is not this window's problem. */
  readonly #elsewhere: SessionRegistry;
  #followers = new Map<string, Follower>();
  /** Those read in full, the most recently shown last. */
  #inFull: string[] = [];
  /** The keys of those that belong to the workspace. */
  #own = new Set<string>();
  #hasDiscovered = false;

  constructor(private readonly project: Project) {
    this.#elsewhere = new SessionRegistry(project.machine.aside);
  }

  get selected(): Follower | undefined {
    return this.selection.among(this.all, this.own);
  }

  get own(): Follower[] {
    return this.all.filter(({ found }) => this.#own.has(found.key));
  }

  /** Returns the folders in which to expect changes, those that matter most first. */
  discover(): string[] {
    const { machine, workspace, sessions, clock } = this.project;
    const installed = machine.installed();
    const here = sessions.list(workspace, installed);
    const active = activeSessions(this.#elsewhere, machine.aside.installed(), clock() - LISTED_FOR);
    const activeKeys = new Set(active.found.map(({ key }) => key));
    const { keys: held } = this.selection;
    const own = here.filter(({ key }, rank) => rank < FOLLOWED.always || activeKeys.has(key) || held.includes(key));
    this.#own = new Set(own.map(({ key }) => key));
    this.leftOut = active.leftOut;
    this.#hasDiscovered = true;
    const others = [
      ...active.found,
      ...held.filter((key) => !activeKeys.has(key) && !this.#own.has(key)).flatMap((key) => this.#find(key) ?? []),
    ].filter(({ key }) => !this.#own.has(key));
    const wanted = withBusySubagents([...own, ...others], clock());

    const earlier = this.#followers;
    this.#followers = new Map(wanted.map((found) => [found.key, this.#follow(found, earlier.get(found.key))]));
    for (const [key, { sources }] of earlier) {
      if (!this.#followers.has(key)) for (const { path } of sources) machine.problems.set(path, undefined);
    }

    const foldersOf = (followers: Follower[]): string[] =>
      followers.flatMap(({ sources }) => sources.map(({ path }) => dirname(path)));
    const followers = [...this.#followers.values()];
    const awaited = machine
      .everywhere()
      .flatMap(({ agent, home }) => agent.roots(home).filter((root) => !home.exists(root)));
    return [
      ...foldersOf(followers.slice(0, own.length)),
      ...installed.flatMap(({ agent, home }) => agent.watched(home, workspace, [])),
      ...awaited,
      ...foldersOf(followers.slice(own.length)),
      ...wanted
        .slice(0, FOLLOWED.withSubagentFolders)
        .flatMap(({ agent, home, source }) => agent.watched(home, workspaceOf([]), [source])),
      ...likelyPlaces(active, installed).folders,
    ];
  }

  /** The kind of the followed source at a path, which may be that of a database's write-ahead log. */
  sourceKindAt(path: string): Format["kind"] | undefined {
    for (const { sources, found } of this.#followers.values()) {
      const source = sources.find((each) => path.startsWith(each.path));
      if (source) return formatOf(found.agent, source).kind;
    }
    return undefined;
  }

  /** Returns the keys of those that changed. Only the first after a discovery also looks at those whose files did not. */
  async refresh(): Promise<string[]> {
    const isThorough = this.#hasDiscovered;
    this.#hasDiscovered = false;
    const changed: string[] = [];
    for (const [key, follower] of this.#followers)
      if ((isThorough || follower.hasNews) && (await follower.refresh())) changed.push(key);
    if (isThorough || changed.length) this.#takeStock();
    return changed;
  }

  /** Reads the shown session in full, if that has not been done. Only a few are kept so, to bound memory. */
  async deepenSelected(): Promise<boolean> {
    const { selected } = this;
    if (!selected || selected.depth === "full") return false;
    const { key } = selected.found;
    await this.#reopen(selected, "full");
    this.#inFull = [...this.#inFull.filter((each) => each !== key), key];
    const demoted =
      this.#inFull.length > FOLLOWED.inFull ? this.#followers.get(this.#inFull.shift() as string) : undefined;
    demoted?.save();
    if (demoted) await this.#reopen(demoted, "quick");
    this.#takeStock();
    return true;
  }

  #takeStock(): void {
    this.all = [...this.#followers.values()].filter((follower) => follower.exists && hasContent(follower.session()));
  }

  async #reopen({ found }: Follower, depth: Depth): Promise<void> {
    this.#followers.set(found.key, await this.#registryOf(found).open(found, depth));
  }

  #registryOf({ key }: FoundSession): SessionRegistry {
    return this.#own.has(key) ? this.project.sessions : this.#elsewhere;
  }

  /** A session that is gone is let go, or each look would search the whole machine for it. */
  #find(key: string): FoundSession | undefined {
    const found = this.#followers.get(key)?.found ?? this.#elsewhere.find(key);
    if (!found) this.selection.release(key);
    return found;
  }

  #follow(found: FoundSession, follower: Follower | undefined): Follower {
    if (follower?.found.source.path !== found.source.path) return this.#registryOf(found).follow(found, "quick");
    follower.found = found;
    follower.listSources();
    return follower;
  }
}
