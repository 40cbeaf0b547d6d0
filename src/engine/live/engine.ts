// The loop that keeps a window's Snapshot current.
import { hostname } from "node:os";
import { dirname } from "node:path";
import type { Project } from "../../api/scope";
import { MINUTE, SECOND } from "../../core/calendar";
import { causeOf } from "../../core/errors";
import { lastPromptedAt, type Session } from "../../core/session/session";
import type { Check } from "../../core/verdict/check";
import { alertNotice, type Notice, verdictNotice } from "../../core/verdict/notices";
import { capacityInBrief } from "../../present/figures";
import {
  metersOf,
  type Snapshot,
  statusText,
  summariseSession,
  usedWithoutLimit,
  viewSession,
} from "../../present/snapshot";
import { reportSections } from "../../present/why";
import { limitReadingsPath, rememberGrowth } from "../machine/recent";
import { stampOf, statOf } from "../platform/files";
import type { ChosenPlan } from "./chosen-plan";
import { DiscoverySchedule } from "./discovery-schedule";
import { HistoryKeeper } from "./history";
import { FollowedSessions } from "./sessions";
import { FolderWatcher } from "./watcher";

export interface EngineListener {
  snapshot(snapshot: Snapshot): void;
  notice(notice: Notice): void;
}

const POLL = { busy: 2 * SECOND, quiet: 5 * SECOND, quietAfter: 30 * SECOND };
/** Long enough to merge a burst of writes, short enough not to be seen. */
const BURST = 8;
const SAVE_EVERY = 10 * SECOND;

export class Engine {
  readonly sessions: FollowedSessions;
  readonly history: HistoryKeeper;
  latest?: Snapshot;
  plan?: ChosenPlan;
  readonly #watcher = new FolderWatcher((path) => this.#onFileEvent(path));
  readonly #startedAt: number;
  readonly #noticed = new Set<string>();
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
    private readonly listener: EngineListener,
    private readonly isDemo = false,
  ) {
    this.sessions = new FollowedSessions(project);
    this.history = new HistoryKeeper(project, () => this.#publishSoon());
    this.#startedAt = project.clock();
  }

  /** Looks for sessions again, and resolves once the Snapshot is current. */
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
      } catch (error) {
        problems.set(store.folder, `Leeway met an unexpected error: ${causeOf(error)}.`);
      }
      const poll = Date.now() - this.#changedAt < POLL.quietAfter ? POLL.busy : POLL.quiet;
      this.#wakeIn(Math.max(BURST, Math.min(poll, this.#discovery.dueIn())));
    });
    return this.#running;
  }

  async #pass(): Promise<void> {
    const { sessions, latest, project } = this;
    if (this.#discovery.dueIn() <= 0) this.#discover();
    const changed = await sessions.refresh();
    if (changed) this.#changedAt = Date.now();
    if (await this.plan?.refresh()) this.#mustPublish = true;
    const outsideStamp =
      [project.tracker.path, limitReadingsPath(project.machine.store)]
        .map((path) => path && stampOf(statOf(path)))
        .join() +
      sessions.all.length +
      project.machine.problems.list().length;
    // While an agent works, time alone changes what is shown: a rate goes stale, a silent turn ends.
    const isAgeing =
      latest?.sessions.some(({ working }) => working) ||
      project.tracker.isHalfWritten ||
      latest?.session?.throughput.live.length ||
      project.clock() - (latest?.now ?? 0) > MINUTE;
    if (changed || this.#mustPublish || isAgeing || outsideStamp !== this.#outsideStamp) this.#publish();
    this.#outsideStamp = outsideStamp;
    if (await sessions.deepenSelected()) {
      this.#discover();
      this.#publish();
    }
    this.history.tick(changed);
    if (Date.now() - this.#savedAt > SAVE_EVERY) this.#save();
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
    const saved = all.filter((follower) => follower.saveCheckpoint());
    if (saved.length)
      rememberGrowth(
        this.project.machine.store,
        all.map((follower) => follower.session()),
        this.project.clock(),
      );
  }

  #publish(): void {
    if (this.#isStopped) return;
    const { project, sessions, history } = this;
    const { machine } = project;
    const now = project.clock();
    const ask = project.checker();
    const { selected } = sessions;
    const checked = sessions.all.map((follower) => {
      const session = follower.session();
      const check = ask({ session, plan: follower === selected ? this.plan?.current : undefined });
      return { follower, session, check, summary: summariseSession(session, check, now) };
    });
    const shown = checked.find(({ follower }) => follower === selected);
    const check = shown?.check ?? ask({ plan: this.plan?.current });
    const report = shown?.follower.depth === "full" ? project.report(shown.follower, shown.session, check) : undefined;
    const problems = [
      ...new Map([...history.problems, ...machine.problems.list()].map((problem) => [problem.path, problem])).values(),
    ];
    const { verdict, headline, advice, reasons } = check;
    const text = statusText(check, report?.throughput);
    const looked = machine.everywhere().flatMap(({ agent, home }) => {
      const places = shown
        ? []
        : agent.roots(home).map((path) => ({ agent: agent.label, path, exists: home.exists(path) }));
      return places.find(({ exists }) => exists) ?? places.slice(0, 1);
    });

    this.#mustPublish = false;
    this.latest = {
      now,
      status: {
        text,
        verdict,
        headline,
        advice,
        reasons,
        meters: metersOf(check, now),
        session: shown?.summary ?? null,
        alerts: report?.alerts.length ?? null,
        problems: problems.length,
        demo: this.isDemo,
      },
      check,
      why: reportSections(check, now),
      chosenPlan: this.plan?.path ?? null,
      planInBrief: check.capacity && capacityInBrief(check.capacity, check.context),
      used: usedWithoutLimit(check),
      sessions: checked
        .sort((a, b) => lastPromptedAt(b.session) - lastPromptedAt(a.session))
        .map(({ summary }) => summary),
      pinned: shown !== undefined && shown.session.key === sessions.pinned,
      session: shown && report ? viewSession(shown.session, report, check) : null,
      history: history.view,
      historyLimits: { day: machine.settings["budget.daily"], week: machine.settings["budget.weekly"] },
      scanning: history.scanning,
      problems,
      looked: { machine: hostname(), workspace: project.roots, places: looked },
    };
    this.listener.snapshot(this.latest);
    for (const each of checked) this.#notify(each.session, each.check, now);
  }

  #notify(session: Session, check: Check, now: number): void {
    const { settings } = this.project.machine;
    if (session.key === this.sessions.guest?.key) return;
    for (const notice of [
      verdictNotice(session, check, settings, now),
      alertNotice(session, settings, this.#startedAt),
    ]) {
      if (!notice || this.#noticed.has(notice.key)) continue;
      this.#noticed.add(notice.key);
      this.listener.notice(notice);
    }
  }
}
