import { dirname } from "node:path";
import { SECOND } from "../../core/calendar";
import { causeOf } from "../../core/errors";
import { rememberHabits } from "../machine/habits";
import { markOpen } from "../machine/open-folders";
import { limitReadingsPath } from "../machine/recent";
import { stampOf, statOf } from "../platform/files";
import { foldersAlone } from "../platform/workspace";
import type { Project } from "../sessions/project";
import { ChosenPlan } from "./chosen-plan";
import { DiscoverySchedule } from "./discovery-schedule";
import { FollowedSessions } from "./followed";
import { HistoryKeeper } from "./history";
import { FolderWatcher } from "./watcher";

/**
 * Shows the present state, given the keys of the sessions that have changed. Returns whether time alone will soon change
 * it: a rate goes stale, a silent turn ends.
 */
export type Publish = (changed: string[]) => { isAgeing: boolean };

/** A window also reads the session on show in full, and says which folders it has open. */
export type Purpose = "window" | "list-only";

const POLL = { busy: 2 * SECOND, quiet: 5 * SECOND, quietAfter: 30 * SECOND };
/** Long enough to merge a burst of writes, short enough not to be seen. */
const BURST = 8;
const SAVE_EVERY = 10 * SECOND;
const UNEXPECTED = "Leeway met an unexpected error";

export class LiveLoop {
  readonly sessions: FollowedSessions;
  readonly history: HistoryKeeper;
  readonly chosenPlan: ChosenPlan;
  #isAgeing = false;
  readonly #watcher = new FolderWatcher((path) => this.#onFileEvent(path));
  #timer?: { handle: NodeJS.Timeout; dueAt: number };
  #running: Promise<void> = Promise.resolve();
  #isStopped = false;
  #mustPublish = true;
  readonly #discovery = new DiscoverySchedule();
  #changedAt = 0;
  #savedAt = 0;
  #outsideStamp = "";

  constructor(
    readonly project: Project,
    private readonly publish: Publish,
    private readonly purpose: Purpose = "window",
  ) {
    this.sessions = new FollowedSessions(project);
    this.chosenPlan = new ChosenPlan(project);
    this.history = new HistoryKeeper(project, () => this.#publishSoon());
  }

  /** Looks for sessions again, and resolves once they are shown. */
  update(): Promise<void> {
    this.#discovery.hint("request");
    this.#mustPublish = true;
    return this.#enqueue();
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer?.handle);
    this.#watcher.watch([]);
    this.history.stop();
  }

  #onFileEvent(path: string): void {
    const source = this.sessions.sourceKindAt(path);
    const isKnown = source !== undefined || this.project.tracker.candidates.includes(path);
    if (!isKnown || source === "query") this.#discovery.hint(isKnown ? "database" : "file");
    this.#wakeIn(isKnown ? BURST : Math.max(BURST, this.#discovery.dueIn()));
  }

  #publishSoon(): void {
    this.#mustPublish = true;
    this.#wakeIn(BURST);
  }

  #wakeIn(delay: number): void {
    const dueAt = Date.now() + delay;
    if (this.#isStopped || (this.#timer && this.#timer.dueAt <= dueAt)) return;
    clearTimeout(this.#timer?.handle);
    const handle = setTimeout(() => {
      this.#timer = undefined;
      void this.#enqueue();
    }, delay);
    this.#timer = { handle, dueAt };
  }

  #enqueue(): Promise<void> {
    this.#running = this.#running.then(async () => {
      if (this.#isStopped) return;
      const { problems, store } = this.project.machine;
      try {
        await this.#pass();
        problems.end(store.folder, UNEXPECTED);
      } catch (error) {
        problems.set(store.folder, `${UNEXPECTED}: ${causeOf(error)}.`);
      }
      const poll = Date.now() - this.#changedAt < POLL.quietAfter ? POLL.busy : POLL.quiet;
      this.#wakeIn(Math.max(BURST, Math.min(poll, this.#discovery.dueIn())));
    });
    return this.#running;
  }

  async #pass(): Promise<void> {
    const { sessions, project } = this;
    const isDiscovering = this.#discovery.dueIn() <= 0;
    if (isDiscovering) this.#discover();
    const changed = await sessions.refresh();
    if (changed.length) this.#changedAt = Date.now();
    if (await this.chosenPlan.refresh(() => sessions.selected)) this.#mustPublish = true;
    const outsideStamp =
      [project.tracker.path, limitReadingsPath(project.machine.store)]
        .map((path) => path && stampOf(statOf(path)))
        .join() +
      sessions.all.length +
      project.machine.problems.list().length;
    // A discovery comes at least once a minute, which keeps the times on show right.
    const isAgeing = this.#isAgeing || project.tracker.isHalfWritten || isDiscovering;
    const mustPublish = changed.length > 0 || this.#mustPublish || isAgeing || outsideStamp !== this.#outsideStamp;
    this.#outsideStamp = outsideStamp;
    if (mustPublish) this.#publish(changed);
    if (mustPublish && this.purpose === "window" && (await sessions.deepenSelected())) {
      this.#discover();
      this.#publish([]);
    }
    if (isDiscovering && this.purpose === "window")
      markOpen(project.machine.store, foldersAlone(project.roots).folders);
    this.history.tick(changed.length > 0);
    if (this.#changedAt >= this.#savedAt && Date.now() - this.#savedAt > SAVE_EVERY) this.#save();
  }

  #discover(): void {
    const hasNewWatch = this.#discovery.run(() =>
      this.#watcher.watch([...this.project.tracker.candidates.map(dirname), ...this.sessions.discover()]),
    );
    // Whatever appeared just before a new watch began raised no event, so that calls for one more look.
    if (hasNewWatch) this.#discovery.hint("file");
  }

  #save(): void {
    const { all } = this.sessions;
    this.#savedAt = Date.now();
    for (const follower of all) follower.save();
    const sessions = all.map((follower) => follower.session());
    rememberHabits(this.project.machine.store, sessions, this.project.clock());
  }

  #publish(changed: string[]): void {
    if (this.#isStopped) return;
    this.#mustPublish = false;
    this.#isAgeing = this.publish(changed).isAgeing;
  }
}
